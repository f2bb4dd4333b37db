"""Other games' modifiers and custom dice, whose tables are computed on the device."""

import pytest
from playwright.sync_api import expect

import battleodds_generator as generator
from battleodds import risk

from ..audits import assert_accessible, assert_fits_a_phone
from ..tools import assert_shows
from .test_answers import risk_figures


@pytest.fixture
def native(tmp_path):
    """Odds from files that the generator wrote, and deeper than the page's tables."""

    def load(*needed, rules=None, **modifiers):
        generator.build(tmp_path, needed, depth=200, jobs=1)
        return risk.load(rules, tables=tmp_path, **modifiers)

    return load


def test_modifiers_are_chosen_by_name_even_offline(visitor, native):
    visitor.on_phone()
    visitor.values("#game=risk&attackers=400&defenders=350")
    visitor.context.set_offline(True)
    try:
        visitor.page.get_by_text("Legacy, 2210, Lord of the Rings").click()
        visitor.button("More: Defender’s commanders").click()
        visitor.settle()
        visitor.field("Attacker’s leader").check()
        values = visitor.values()
    finally:
        visitor.context.set_offline(False)
    rules = risk.Rules(defend_faces=(8, 6), attack_bonus=(1,))
    odds = native(rules, defend_commanders=1, attack_leader=True)
    assert_shows(values, risk_figures(odds.battle(400, 350)))
    visitor.page.wait_for_url("**attack_leader=1&**defend_commanders=1")
    assert_fits_a_phone(visitor.page)


def test_custom_dice_and_a_path_with_its_own(visitor, native):
    visitor.values("#game=risk&attackers=25&defenders=6&balanced=1&path=4:plain;3:plain")
    visitor.page.get_by_text("Custom dice").click()
    visitor.field("Attacker’s extra dice").fill("1")
    visitor.settle()  # withdrawing a slow question would start Python again
    visitor.field("Kind of territory 2").select_option(label="Stronghold")
    visitor.settle()
    visitor.field("Kind of territory 3").select_option(label="Other…")
    visitor.settle()
    visitor.field("Dice and modifiers of territory 3").fill("3d")
    assert visitor.marked() == ["Dice and modifiers of territory 3"]
    visitor.field("Dice and modifiers of territory 3").fill("3d8")

    first = risk.Rules(attack_extra_dice=1)
    second = risk.Rules(attack_extra_dice=1, defend_bonus=(1,))
    third = risk.Rules(3, 3, defend_faces=8, attack_extra_dice=1)
    stops = [6, risk.Territory(4, stronghold=True), risk.Territory(3, third)]
    path = native(first, second, third, rules=first).path(25, stops, True)
    values = visitor.values()
    assert_shows(values, {"path_win_chance": path.win_chance, "path_mean_loss": path.mean_loss})
    assert_accessible(visitor.page)

    visitor.page.wait_for_url("**3:typed:3d8**")
    link = visitor.page.url.removeprefix(visitor.site.url)
    visitor.values("#game=risk")
    assert visitor.values(link) == values
    expect(visitor.field("Attacker’s extra dice")).to_have_value("1")
