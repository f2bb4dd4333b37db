"""The form asks the battle that the player means, and the headline answers it."""

import pytest
from playwright.sync_api import expect

import battleodds_allies as allies

from ..audits import assert_accessible, assert_fits_a_phone
from .tools import assert_fights, enter, unfold


def test_bombarding_ships_do_not_change_sides(visitor):
    visitor.on_phone()
    visitor.open(
        "#game=allies&a.infantry=4&a.tank=1&d.infantry=4&d.artillery=1&b.battleship=2&b.cruiser=1"
    )
    visitor.button("Swap sides").click()
    assert_fights(visitor, "4 inf, 1 art", "4 inf, 1 tank")
    expect(visitor.page.get_by_text("without the bombarding ships")).to_be_in_viewport()
    visitor.button("Undo").click()
    assert_fights(visitor, "4 inf, 1 tank", "4 inf, 1 art", bombard="2 bb, 1 ca")


def test_submarines_take_their_orders_with_them(visitor):
    visitor.open("#game=allies&sea=1&sa.cruiser=2&sd.submarine=2&sd.cruiser=1&defender_submerge=1")
    visitor.button("Swap sides").click()
    assert_fights(visitor, "2 sub, 1 ca", "2 ca", attacker_submerge=True)


def test_the_arrows_move_only_the_units_that_are_there(visitor):
    visitor.open("#game=allies&a.infantry=6&a.tank=3&d.infantry=5&d.bomber=1")
    visitor.button("Defender loses bomber sooner").click()
    enter(visitor, "Defender", artillery=1, tank=2)
    forces = "6 inf, 3 tank", "5 inf, 1 art, 2 tank"
    assert_fights(visitor, forces[0], f"{forces[1]}, 1 bomber", defender_order="bomber")
    enter(visitor, "Defender", bomber="")
    assert_fights(visitor, *forces)
    expect(visitor.page.get_by_text("edited")).to_have_count(0)


def test_a_unit_that_an_edition_brings_takes_its_usual_place(visitor):
    visitor.open("#game=allies&ruleset=1941&a.tank=4&a.fighter=1&d.infantry=3&d.tank=2&d.aa_gun=1")
    visitor.button("Defender loses tank sooner").click()
    visitor.field("Edition").select_option("1942")
    assert_fights(visitor, "4 tank, 1 ftr", "3 inf, 2 tank, 1 aa", defender_order="aa, tank")


def test_an_edited_order_is_marked_and_can_be_reset(visitor):
    visitor.open("#game=allies&a.infantry=3&a.tank=2&d.infantry=4&a.order=tank")
    enter(visitor, "Defender", infantry=5)
    assert_fights(visitor, "3 inf, 2 tank", "5 inf", attacker_order="tank")
    expect(visitor.pinned()).to_contain_text("Order of loss edited for the attacker")
    visitor.button("Reset the attacker’s order").click()
    assert_fights(visitor, "3 inf, 2 tank", "5 inf")
    expect(visitor.page.get_by_text("edited")).to_have_count(0)


def test_clear_leaves_only_the_rules_of_the_game(visitor):
    visitor.open(
        "#game=allies&ruleset=1940&low_luck=all&a.infantry=4&d.bomber=1&d.infantry=1&b.cruiser=1"
        "&landed_units=3&d.order=bomber&keep_land_unit=1&retreat=retreat_at&retreat_at=3"
    )
    visitor.button("Clear").click()
    visitor.page.wait_for_url("**#game=allies&ruleset=1940&low_luck=all")


def test_the_units_that_land_step_down_from_all(visitor):
    visitor.open("#game=allies&a.infantry=3&a.tank=1&a.fighter=1&d.infantry=4&b.battleship=4")
    landed = visitor.field("By sea: infantry")
    expect(landed).to_have_attribute("placeholder", "all 3")
    for button, value in (("More", ""), ("Fewer", "2"), ("More", "")):
        visitor.button(f"{button}: By sea: infantry").click()
        expect(landed).to_have_value(value)


def test_units_that_an_edition_leaves_out_are_noticed_on_screen(visitor):
    visitor.on_phone()
    visitor.open("#game=allies&a.infantry=3&a.artillery=1&d.infantry=4")
    visitor.field("Edition").select_option("1941")
    expect(visitor.page.get_by_text("artillery (attacker)")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (
            "a.infantry=1&a.fighter=3&a.bomber=1&d.infantry=4",
            ["Attacker captures10.24%", "Wins without capturing83.51%"],
        ),
        ("a.tank=1&d.tank=1&retreat=rounds", ["Attacker retreats25.00%"]),
        ("a.infantry=10&d.infantry=40", ["Attacker captures<0.01%", "Defender wins>99.99%"]),
    ],
)
def test_the_capture_is_pinned_and_the_other_endings_are_labelled(visitor, link, said):
    visitor.values(f"#game=allies&{link}")
    for words in said:
        expect(visitor.pinned()).to_contain_text(words)


def test_a_swap_takes_technologies_along_and_leaves_the_plans_behind(visitor):
    visitor.open(
        "#game=allies&ruleset=1940&a.fighter=2&a.tank=2&d.fighter=1&d.bomber=2&d.tank=1"
        "&d-tech=heavy_bombers&landing=1&l.tank=1&a-next=waves&a2.tank=1&na.tank=1&p.tank=0"
    )
    visitor.button("Swap sides").click()
    forces = "1 ftr, 2 bomber, 1 tank", "2 ftr, 2 tank"
    assert_fights(visitor, *forces, ruleset="1940", attacker_tech="heavy_bombers")
    expect(visitor.pinned()).to_contain_text(
        "the landing, the battles that were to follow, the position"
    )


@pytest.mark.parametrize(
    ("rules", "battle"),
    [
        (
            "",
            "a-tech=radar&a-next=counter&c.tank=1&c-retreat=strafe&h.tank=1&l.tank=1&p-aim=budget",
        ),
        ("&sea=1", "sa-next=waves&sa-waves=3&sa3.cruiser=1&stranded_lost=1&snd.cruiser=1"),
        ("&battle=invasion", "isa.transport=2&ia-loads=2&it1-transports=1&it2.tank=1&id.tank=1"),
        ("&battle=raid", "ra.bomber=1&rd-tech=radar&cap=3&no_anti_air=1"),
    ],
)
def test_clear_empties_every_field_of_the_battle_in_view(visitor, rules, battle):
    visitor.open(f"#game=allies{rules}&{battle}")
    visitor.button("Clear").click()
    visitor.page.wait_for_url(f"**#game=allies{rules}")


def test_land_and_sea_have_their_own_retreat_rules(visitor):
    visitor.open("#game=allies&sea=1&sa.cruiser=2&sd.cruiser=2")
    visitor.open("#game=allies&a.tank=3&d.tank=3&retreat=rounds&rounds=1")
    visitor.field("Sea").check()
    assert_fights(visitor, "2 ca", "2 ca")
    visitor.button("Clear").click()
    visitor.field("Land").check()
    assert_fights(visitor, "3 tank", "3 tank", rounds=1)


@pytest.mark.parametrize(
    ("link", "button"),
    [
        ("a.tank=3&d.infantry=2", "Clear"),
        ("a.tank=3&d.infantry=2&b.cruiser=1", "Swap sides"),
        ("a.tank=1&d.tank=4&a-next=waves&a-waves=4&a2.tank=2&a3.tank=3&a4.tank=4", "Remove wave 2"),
        (
            "battle=invasion&isa.transport=3&ia-loads=3&it1.tank=1&it2.infantry=1&it3.infantry=2"
            "&id.tank=1",
            "Remove load 1",
        ),
        ("a.tank=3&a.infantry=2&d.tank=3&a.order=tank", "Reset the attacker’s order"),
    ],
    ids=lambda text: text[:12],
)
def test_a_double_tap_acts_once_and_undo_brings_all_back(visitor, link, button):
    visitor.on_phone()
    before = visitor.values(f"#game=allies&{link}")
    visitor.double_tap(visitor.button(button))
    assert visitor.values() != before
    visitor.button("Undo").press("Enter")
    assert visitor.values() == before


def test_one_undo_follows_another(visitor):
    before = visitor.values(
        "#game=allies&a.tank=1&d.tank=4&a-next=waves&a-waves=4&a2.tank=2&a3.tank=3&a4.tank=4"
    )
    for button in ("Remove wave 2", "Remove wave 2", "Clear", "Clear", "Undo", "Undo", "Undo"):
        visitor.button(button).press("Enter")
    assert visitor.values() == before


def test_a_technology_that_is_left_out_outlasts_the_ticking_of_another(visitor):
    visitor.open("#game=allies&ruleset=revised&a.bomber=2&d.tank=2&a-tech=radar")
    unfold(visitor, "Technologies")
    visitor.page.get_by_role("group", name="Attacker").get_by_label("Heavy bombers").check()
    visitor.page.wait_for_url("**a-tech=heavy_bombers,radar")


def test_a_technology_that_an_edition_lacks_is_left_out_and_noticed(visitor):
    visitor.open("#game=allies&ruleset=1940&a.fighter=2&a.tank=1&d.infantry=3")
    unfold(visitor, "Technologies")
    visitor.page.get_by_role("group", name="Attacker").get_by_label("Jet fighters").check()
    assert_fights(visitor, "2 ftr, tank", "3 inf", ruleset="1940", attacker_tech="jet_fighters")
    visitor.field("Edition").select_option("1942")
    assert_fights(visitor, "2 ftr, tank", "3 inf")
    expect(visitor.pinned()).to_contain_text("jet fighters (attacker)")
    visitor.button("Remove").click()
    expect(visitor.pinned()).not_to_contain_text("Left out")


def test_a_landing_outlasts_the_ships_that_an_edition_leaves_out(visitor):
    visitor.open("#game=allies&a.infantry=2&a.fighter=2&d.infantry=3&b.cruiser=1&retreat=rounds")
    visitor.field("Edition").select_option("1941")
    assert_fights(visitor, "2 inf, 2 ftr", "3 inf", ruleset="1941", landed="2 inf", rounds=1)


def test_retreat_rules_are_ticked_together_and_summarised(visitor):
    visitor.open("#game=allies&a.infantry=5&a.fighter=2&d.infantry=6&retreat=retreat_air_only")
    visitor.field("When the chance falls too low").check()
    visitor.field("Least chance to press on with").fill("30")
    assert_fights(visitor, "5 inf, 2 ftr", "6 inf", retreat_air_only=True, retreat_below=0.3)
    rule = visitor.page.get_by_role("region", name="When to retreat", exact=True)
    expect(rule).to_contain_text("retreat if a line fits")


def test_long_fleets_are_listed_across_the_width_of_a_phone(visitor):
    visitor.on_phone()
    visitor.values(
        "#game=allies&sea=1&sa.submarine=2&sa.cruiser=1&sa.fighter=1&sa.battleship=1"
        "&sd.destroyer=2&sd.carrier=1&sd.battleship=1&retreat=best_retreat"
    )
    result = allies.battle("2 sub, ca, ftr, bb", "2 dd, carrier, bb", best_retreat=True)
    lists = {
        "When to retreat": [
            str(line).replace(": r", " R") for line in result.retreat_summary.lines
        ],
        "Likeliest survivors": [f"{outcome.chance:.2%}" for outcome in result.outcomes[:8]],
    }
    for title, texts in lists.items():
        lines = visitor.page.get_by_role("region", name=title).get_by_role("listitem")
        expect(lines).to_contain_text(texts, use_inner_text=True)
        assert max(line.bounding_box()["height"] for line in lines.all()) < 100


@pytest.mark.parametrize(
    "link",
    [
        "ruleset=1940&a.infantry=12&a.tank=2&a.fighter=1&d.infantry=9&b.cruiser=1&a-tech=radar"
        "&retreat=best_retreat,strafe&a.order=infantry,tank,10:infantry&a-next=counter&c.tank=2"
        "&na.tank=1&p.tank=0",
        "battle=invasion&isa.transport=2&ia-loads=2&it1.tank=1&id.tank=1",
    ],
    ids=["land", "invasion"],
)
def test_the_unfolded_form_is_accessible_and_fits_a_phone(visitor, link):
    visitor.on_phone()
    visitor.values(f"#game=allies&{link}")
    unfold(visitor, "House rules")
    assert_accessible(visitor.page)
    assert_fits_a_phone(visitor.page)


def test_a_later_wave_is_called_by_its_number(visitor):
    visitor.open(
        "#game=allies&a.tank=1&d.tank=3&a-next=waves&a2.tank=1&a2.infantry=1&a2.order=tank"
    )
    expect(visitor.pinned()).to_contain_text("Order of loss edited for wave 2.")
