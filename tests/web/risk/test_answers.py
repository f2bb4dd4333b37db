"""The page gives what the native library gives."""

import itertools

import pytest

from battleodds import risk

from ..tools import assert_shows

MODIFIERS = ("capital", "wall", "zombie_attacker", "zombie_defender")


def risk_figures(battle):
    return {
        "win_chance": battle.win_chance,
        "loss_chance": battle.loss_chance,
        "attacker_losses": battle.attacker_losses.mean(),
        "defender_losses": battle.defender_losses.mean(),
        "attacker_losses_if_won": battle.attacker_losses_if_won.mean(),
    }


@pytest.mark.parametrize("chosen", list(itertools.product((False, True), repeat=4)), ids=str)
def test_every_risk_rule_set(visitor, chosen):
    modifiers = dict(zip(MODIFIERS, chosen, strict=True))
    odds = risk.load(**modifiers)
    flags = "".join(f"&{name}=1" for name in MODIFIERS if modifiers[name])
    huge = [(10**9, False)] * (sum(chosen) in (0, 4))
    for defenders, balanced in ((7, True), (190, False), *huge):
        attackers = odds.troops_needed(defenders, 0.6)
        link = f"#game=risk&attackers={attackers}&defenders={defenders}{flags}"
        values = visitor.values(link + "&balanced=1" * balanced)
        assert_shows(values, risk_figures(odds.battle(attackers, defenders, balanced)))
        assert values["needed_0.8"] == odds.troops_needed(defenders, 0.8, balanced)


def test_answers_follow_the_risk_form(visitor):
    visitor.open("#game=risk&attackers=1&defenders=1&stack=1")
    visitor.field("Attackers").fill("1,031")
    visitor.field("Defenders").fill("599")
    visitor.button("More: Defenders").click()
    visitor.field("Capital").check()
    visitor.field("Balanced Blitz").check()
    visitor.field("Attack limit").fill("5")
    visitor.field("Another target chance").fill("100%")
    odds, values = risk.load(capital=True), visitor.values()
    assert_shows(values, risk_figures(odds.battle(1030, 600, True, stop_until=4)))
    assert values["troops_needed"] == values["needed_1"] == odds.troops_needed(600, 1, True) + 5

    visitor.field("is not counted").check()
    assert_shows(visitor.values(), risk_figures(odds.battle(1031, 600, True, stop_until=5)))


def test_a_path(visitor):
    visitor.open("#game=risk&attackers=30&defenders=4&wall=1")
    for _ in range(3):
        visitor.button("Add a territory").click()
    visitor.button("Remove territory 2").click()
    visitor.field("Troops in territory 3").fill("12")
    visitor.field("Kind of territory 3").select_option(label="Zombies, capital")
    visitor.field("Target chance for the whole path").fill("95")
    stops = [4, risk.Territory(3), risk.Territory(12, capital=True, zombie_defender=True)]
    odds = risk.load(wall=True)
    expected = {
        "path_win_chance": odds.path(30, stops).win_chance,
        "troops_needed": odds.troops_needed(stops, 0.95),
    }
    assert_shows(visitor.values(), expected)
