"""A TripleA game from the device, its territories, and a form for very many kinds of unit."""

import zipfile

from playwright.sync_api import expect

import battleodds_allies as allies

from ...allies.triplea.games import WITH_A_BOMB
from ..audits import assert_accessible, assert_fits_a_phone
from ..host import ROOT
from ..tools import assert_shows
from .test_house_rules import choose
from .tools import assert_fights, unfold

GAME = ROOT / "examples/border_war.xml"


def fill(visitor, army, button, text=None, territory=None):
    visitor.field("The army to fill in").select_option(label=army)
    if territory:
        visitor.field("Territory, as the game starts").select_option(territory)
    if text:
        visitor.field("The force, in words").fill(text)
    visitor.button(button).press("Enter")


def test_a_game_is_chosen_from_its_map_and_stays_on_the_device(visitor, tmp_path):
    with zipfile.ZipFile(tmp_path / "war.zip", "w") as archive:
        for name in ("border_war", "other"):
            archive.write(GAME, f"map/games/{name}.xml")
        archive.writestr("map/relief.png", bytes(6_000_000))  # more than a browser would store
    visitor.on_phone()
    visitor.open("#game=allies&a.infantry=9&d.infantry=1")
    unfold(visitor, "House rules")
    choose(visitor, tmp_path / "war.zip")
    visitor.page.get_by_role("button", name="border_war").click()
    visitor.page.wait_for_url("**ruleset=house-**")
    visitor.page.reload()

    unfold(visitor, "Pick a territory")
    fill(visitor, "Attacker", "Replace", territory="Highmark")
    expect(visitor.field("Attacker: infantry")).to_have_value("4")
    fill(visitor, "Defender", "Replace", territory="Low Fields")
    expect(visitor.field("Defender: infantry")).to_have_value("3")
    fill(visitor, "Defender", "Add to them", text="Marsh : 1 flag, 1 bomber and 1 Mech.Inf")
    expect(visitor.field("Defender: bomber")).to_have_value("1")
    forces = "@Highmark", "@Low Fields, bomber, 1 mech inf"
    assert_fights(visitor, *forces, ruleset=GAME)
    assert_accessible(visitor.page)

    visitor.button("Set an order for the defender").click()
    shown = visitor.page.locator(".order span").all_inner_texts()
    assert_fights(visitor, *forces, ruleset=GAME, defender_order=shown)
    visitor.button("Forget border_war.xml").click()


def test_a_unit_that_is_not_modelled_is_left_out_in_plain_view(visitor, tmp_path):
    (file := tmp_path / "odd.xml").write_text(WITH_A_BOMB)
    visitor.open("#game=allies")
    unfold(visitor, "House rules")
    choose(visitor, file)
    unfold(visitor, "Pick a territory")
    fill(visitor, "Attacker", "Replace", text="@Nowhere")
    expect(visitor.page.get_by_role("alert")).to_contain_text("Nowhere")
    fill(visitor, "Defender", "Replace", territory="Hill")  # the refused text is not part of it
    expect(visitor.field("Defender: pike")).to_have_value("3")
    expect(visitor.pinned()).to_contain_text("Defender: filled in, without bomb.")
    fill(visitor, "Attacker", "Replace", text="4 pikes")
    expect(visitor.field("Attacker: pike")).to_have_value("4")
    assert_fights(visitor, "4 pikes", "3 pikes", ruleset=file)
    expect(visitor.pinned()).to_contain_text("Left out, as not modelled: bomb (defender).")
    visitor.button("Remove").click()
    expect(visitor.pinned()).not_to_contain_text("Left out")
    visitor.button("Forget odd.xml").click()


def test_a_force_is_pasted_in_any_edition(visitor):
    visitor.open("#game=allies&a.bomber=1&d.infantry=3")
    unfold(visitor, "Paste a force")
    fill(visitor, "Attacker", "Replace", text="2 inf, 1 zeppelin")
    expect(visitor.page.get_by_role("alert")).to_contain_text("zeppelin")
    fill(visitor, "Attacker", "Replace", text="2 inf, art")
    expect(visitor.field("Attacker: artillery")).to_have_value("1")
    assert_fights(visitor, "2 inf, art", "3 inf")
    visitor.button("Undo").click()
    assert_fights(visitor, "bomber", "3 inf")
    visitor.page.locator("summary", has_text="Paste a force").click()


def test_with_a_hundred_kinds_only_those_in_use_are_listed(visitor, tmp_path):
    names = [f"{first}{second}_guard" for first in "bcdfghjklm" for second in "aeiouyrstw"]
    units = "".join(f'[units.{name}]\nbased_on = "tank"\n' for name in names)
    (file := tmp_path / "many.toml").write_text(f'extends = "1942"\n{units}')
    visitor.on_phone()
    visitor.open("#game=allies&a.infantry=2&d.infantry=3&p-aim=budget&p-budget=6")
    unfold(visitor, "House rules")
    choose(visitor, file)
    visitor.field("Attacker and Defender: another kind of unit").select_option("ka_guard")
    visitor.field("Attacker: ka guard").fill("2")
    assert_fights(visitor, "2 inf, 2 ka_guard", "3 inf", ruleset=file)
    assert visitor.page.locator(".stepper").count() < 20

    visitor.field("What may be bought: another kind of unit").select_option("infantry")
    visitor.button("Find the best buy").click()
    best = allies.purchase("2 inf, 2 ka_guard", "3 inf", budget=6, units=["inf"], ruleset=file)
    assert_shows(visitor.values(), {"buy_6": best.chance})
    assert_fits_a_phone(visitor.page)
    visitor.button("Forget many.toml").click()
