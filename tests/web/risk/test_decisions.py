"""The choices within one battle, as the native planner makes them."""

from playwright.sync_api import expect

import battleodds_planner as planner
from battleodds import risk

from ..audits import assert_accessible
from ..tools import assert_shows


def test_advice_stands_beside_the_balanced_blitz_chance(visitor):
    visitor.on_phone()
    visitor.values("#game=risk&attackers=16&defenders=20&stack=1&balanced=1")
    expect(visitor.pinned()).to_contain_text(
        "Rolling by hand first, and blitzing later, wins 37.66%"
    )
    visitor.page.get_by_role("heading", name="Blitz or roll?").click()
    expect(visitor.page.get_by_text("Roll by hand for now")).to_be_visible()
    advice = planner.blitz_or_roll(risk.load(), 15, 20)
    expected = {
        "best_play_chance": advice.win_chance,
        "blitzing_chance": advice.blitzing_chance,
        "rolling_chance": advice.rolling_chance,
    }
    assert_shows(visitor.values(), expected)
    assert_accessible(visitor.page)

    visitor.field("Attackers").fill("60")
    expect(visitor.page.get_by_text("Blitz now: you cannot lose.")).to_be_visible()
    expect(visitor.pinned()).not_to_contain_text("Rolling")


def test_a_retreat_changes_the_chance_and_the_losses(visitor):
    visitor.open("#game=risk&attackers=11&defenders=10&stack=1&wall=1")
    visitor.field("Retreat at").fill("3")
    ending = planner.retreat(risk.load(wall=True), 10, 10, at=2)
    names = [
        "attacker_losses",
        "defender_losses",
        "attacker_losses_if_won",
        "defender_losses_if_held",
    ]
    means = {name: getattr(ending, name).mean() for name in names}
    assert_shows(visitor.values(), {"win_chance": ending.win_chance, **means})
    visitor.page.wait_for_url("**retreat_at=3")

    visitor.field("Balanced Blitz").check()
    assert visitor.marked() == ["Retreat at"]


def test_the_best_defence(visitor):
    visitor.values("#game=risk&attackers=10&defenders=10")
    visitor.page.get_by_role("heading", name="Best defence").click()
    expect(visitor.page.get_by_text("second die is 4 or more")).to_be_visible()
    defence = planner.best_defence(risk.load(), 10, 10)
    expected = {"best_defence_chance": defence.win_chance, "rule_chance": defence.rule_chance}
    assert_shows(visitor.values(), expected)
    visitor.page.get_by_role("heading", name="Best defence").click()


def test_the_troops_to_hold_back_are_counted_as_the_attack_limit_counts_them(visitor):
    visitor.values("#game=risk&attackers=100&defenders=20&stack=1&balanced=1")
    visitor.page.get_by_role("heading", name="Blitz or roll?").click()
    expect(visitor.page.get_by_text("Commit 25 attackers and hold back 75,")).to_be_visible()
    visitor.page.get_by_role("heading", name="Blitz or roll?").click()
    visitor.field("Attack limit").fill("75")
    battle = risk.load().battle(planner.blitz_or_roll(risk.load(), 99, 20).commit, 20, True)
    assert_shows(visitor.values(), {"attacker_losses": battle.attacker_losses.mean()})


def test_advice_covers_a_whole_path(visitor):
    visitor.values("#game=risk&attackers=12&defenders=5&balanced=1&path=5:capital;3:plain")
    visitor.page.get_by_role("heading", name="Blitz or roll?").click()
    advice = planner.blitz_or_roll(risk.load(), 12, [5, risk.Territory(5, capital=True), 3])
    assert_shows(visitor.values(), {"best_play_chance": advice.win_chance})
    visitor.page.get_by_role("heading", name="Blitz or roll?").click()


def test_several_stacks_and_a_counterattack(visitor):
    odds = risk.load(capital=True)
    visitor.on_phone()
    visitor.values("#game=risk&attackers=13&defenders=9&stack=1&capital=1")
    visitor.field("Counterattack by").fill("7")
    alone = planner.combined(odds, 12, 9, counter=6)
    assert_shows(
        visitor.values(), {"win_chance": alone.win_chance, "hold_chance": alone.hold_chance}
    )

    visitor.button("Attack from another territory too").click()
    visitor.field("Troops of stack 2").fill("6")
    both = planner.combined(odds, [12, 5], 9, counter=6)
    needed = planner.troops_needed(odds, 9, 0.8, [5]) + 1
    figures = {"win_chance": both.win_chance, "hold_chance": both.hold_chance, "needed_0.8": needed}
    assert_shows(visitor.values(), figures)
    expect(visitor.pinned()).to_contain_text("Attack with 6, then 13.")
    assert_accessible(visitor.page)

    visitor.field("Attack limit").fill("3")
    assert visitor.values().keys().isdisjoint({"win_chance"})
    expect(visitor.pinned()).to_contain_text("Several stacks cannot go with an attack limit")


def test_a_retreat_at_0_is_none(visitor):
    link = "#game=risk&attackers=9&defenders=5&stack=1"
    assert visitor.values(f"{link}&retreat_at=0") == visitor.values(link)
