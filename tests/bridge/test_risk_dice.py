import re
from importlib import import_module

import pytest

from ..frontend.tools import figures, rows
from .test_risk import ODDS, form
from .tools import answer, problems, reply


def chance(**fields):
    return figures(answer(ODDS, form(attackers="12", defenders="8", **fields)))["win_chance"]


def test_a_modifier_is_the_dice_that_it_stands_for():
    commander = chance(modifiers={"defend_commanders": "1"})
    assert commander == chance(dice={"defend_faces": "d8+d6"}) == pytest.approx(0.644, abs=5e-4)
    assert chance(modifiers={"bunker": "1"}) == chance(dice={"defend_bonus": "+1", "capped": "1"})
    assert chance(modifiers={"zombie_defender": "1"}) == chance(dice={"ties": "attacker"})


def test_equal_rules_stay_apart_where_a_modifier_tells_them_apart():
    capital = {"capital": "1"}
    assert chance(dice={"defend_faces": "6,6,8"}) == chance()
    assert chance(dice={"defend_faces": "6,6,8"}, modifiers=capital) < chance(modifiers=capital)


def test_a_table_is_computed_once_and_with_progress():
    question = form(attackers="9", defenders="2", dice={"defend_faces": "4,3"})
    first, again = [], []
    assert reply(ODDS, question, first.append) == reply(ODDS, question, again.append)
    assert (first[-1], again) == (1, [])


def test_every_kind_of_territory_in_the_menu_can_be_read():
    words = [each["word"] for each in import_module("bridge.risk.facts").facts()["modifiers"]]
    path = [f"1:{word}" for word in filter(None, words)]
    steps = rows(answer(ODDS, form(attackers="40", defenders="1", territories=path)))
    assert len(steps) == 11


@pytest.mark.parametrize(
    ("fields", "field", "why"),
    [
        ({"dice": {"attack_dice": "7"}}, "attack_dice", "The attacker’s dice must be"),
        ({"dice": {"defend_faces": "8;x"}}, "defend_faces", "The defender’s faces must be"),
        ({"modifiers": {"defend_commanders": "9"}}, "defend_commanders", "from 0 to 6"),
        ({"modifiers": {"bunker": "1", "ammo_shortage": "1"}}, "ammo_shortage", "both"),
        ({"modifiers": {"bunker": "1", "attack_leader": "1"}}, "bunker", "“Cap bonuses”"),
        ({"dice": {"attack_bonus": "9,9,9"}}, "rules", "lopsided"),
        ({"territories": ["2:plain", "3:d8+moat"]}, "territories.1.kind", "moat"),
        (
            {"modifiers": {"attack_leader": "1"}, "territories": ["3:bunker"]},
            "territories.0.kind",
            "Cap",
        ),
    ],
)
def test_wrong_dice_mark_their_own_field(fields, field, why):
    found = problems(ODDS, form(attackers="5", defenders="5", **fields))
    assert list(found) == [field]
    assert why in found[field]
    assert not re.search("_|=|--", found[field])


def test_a_kind_that_is_not_typed_yet_is_asked_for():
    refusal = reply(ODDS, form(attackers="5", defenders="5", territories=["3: "]))["refusal"]
    assert refusal == {"problems": [], "invitation": "Enter the territory’s dice or modifiers."}
