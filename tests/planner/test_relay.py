"""Stacks that help each other, planning on after an attack, and searches that are narrowed."""

import itertools
import pickle

import pytest

import battleodds_planner as planner
from battleodds import risk
from battleodds_planner._conquest import conquest, narrowing, positions

from . import conquest_twins as twins
from .test_conquest import CLASSIC, random_question
from .tools import exactly, refused

AFRICA = {"North Africa": 5, "East Africa": 3, "Congo": 2, "Madagascar": 1}
AROUND = {"Brazil": 6, "Egypt": 7, "South Africa": 3}


# From plain recursions written apart from this project: a relay, and the true optimum.
@pytest.mark.parametrize(
    ("stacks", "targets", "balanced", "least", "most"),
    [
        ({"ontario": 7, "alberta": 5, "brazil": 3}, {"c am": 3, "eus": 1, "wus": 3, "ven": 6},
         False, 0.30657161099687136, 0.3259490772093563),
        ({"irkutsk": 8, "siberia": 5}, {"japan": 2, "kam": 1, "yakutsk": 3},
         False, 0.8908992958923082, 0.8909728101323927),
        ({"japan": 8, "afghanistan": 5}, {"mongolia": 8, "siberia": 3, "china": 1, "irkutsk": 1},
         True, 0.4847512496588524, 0.4856104096388318),
    ],
)  # fmt: skip
def test_known_positions(odds, stacks, targets, balanced, least, most):
    plan = planner.conquest(odds, stacks, targets, balanced=balanced)
    assert least - 1e-12 <= plan.win_chance <= most
    assert twins.unrestricted(plan, CLASSIC) == exactly(most)


def test_three_stacks_take_a_capital_that_none_could_alone(odds):
    stacks = dict.fromkeys(["Brazil", "Egypt", "Congo"], 30)
    plan = planner.conquest(odds, stacks, {"n af": risk.Territory(40, capital=True)}, balanced=True)
    together = planner.combined(risk.load(capital=True), [30] * 3, 40, True)
    assert plan.win_chance == exactly(together.win_chance) == pytest.approx(0.963, abs=5e-4)
    assert [plan.attacks[step].source for step in plan.main_line] == list(stacks)


def test_stacks_of_a_thousand(odds):
    targets = {"North Africa": risk.Territory(1000, capital=True), "Congo": 3}
    plan = planner.conquest(odds, {"Brazil": 1000, "Egypt": 750}, targets, balanced=True)
    assert 0.5 < plan.win_chance < 1
    assert twins.played_out(plan, CLASSIC) == exactly(plan.win_chance)


def test_shares_follow_every_success_through_its_defeats(odds):
    plan = planner.conquest(odds, AROUND, AFRICA)
    for name in AFRICA:
        attacks = [attack for attack in plan.attacks if attack.target == name]
        assert sum(move.share for attack in attacks for move in attack.moves) == exactly(1)
    for attack in plan.attacks:
        assert sum(end.share for end in (*attack.moves, *attack.defeats)) == exactly(attack.share)


def first_endings(plan):
    attack = plan.attacks[plan.first_attacks[0]]
    troops = plan.stacks[attack.source] + plan.placement[attack.source]
    return twins.endings(plan.rules[attack.target], troops, attack.defenders, plan.balanced)


@pytest.mark.parametrize("seed", range(100, 112))
def test_planning_on_never_loses_and_stays_within_the_optimum(odds, seed):
    question = random_question(seed)
    plan = planner.conquest(odds, **question)
    assert plan.win_chance >= twins.alone(plan, question["borders"]) - 1e-12
    if plan.attacks:
        later = sum(p * plan.after(*left).win_chance for *left, p in first_endings(plan))
        best = twins.unrestricted(plan, question["borders"])
        assert plan.win_chance - 1e-12 <= later <= best + 1e-12


def test_after_gives_the_board_as_it_stands(odds):
    targets = {"North Africa": risk.Territory(4, capital=True), "Congo": 2}
    plan = planner.conquest(odds, {"Brazil": 8}, targets, place=3)

    def fresh(stacks, **changes):
        left = {name: each for name, each in (targets | changes).items() if name not in stacks}
        return planner.conquest(odds, stacks, left)

    assert plan.after(9, 0) == fresh({"Brazil": 0, "North Africa": 8})
    assert plan.after(9, 0, move_in=3) == fresh({"Brazil": 6, "North Africa": 2})
    broken_off = fresh({"Brazil": 5}, **{"North Africa": risk.Territory(1, capital=True)})
    assert pickle.loads(pickle.dumps(plan)).after(attackers=5, defenders=1) == broken_off
    lost, won = plan.after(0, 2), plan.after(9, 0).after(7, 0)
    assert (lost.win_chance, lost.attacks) == (0, ())
    assert (won.win_chance, won.attacks, won.targets) == (1, (), {})
    assert "hopeless" in refused(None, lost.after, 1, 0)
    assert "every target is taken" in refused(None, won.after, 1, 0)


@pytest.mark.parametrize(
    ("ending", "argument"),
    [((12, 0), "attackers"), ((0, 0), "attackers"), ((0, 5), "defenders"), ((9, 0, 2), "move_in"),
     ((9, 0, 10), "move_in"), ((0, 1, 3), "move_in")],
)  # fmt: skip
def test_an_ending_that_cannot_be_is_refused(odds, ending, argument):
    plan = planner.conquest(odds, {"Brazil": 8}, {"North Africa": 4}, place=3)
    refused(argument, plan.after, *ending)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("attempt", narrowing._ATTEMPTS[2:])
def test_a_narrowed_plan_says_so_and_scores_what_it_claims(odds, monkeypatch, attempt, balanced):
    monkeypatch.setattr(narrowing, "_ATTEMPTS", (attempt,))
    plan = planner.conquest(odds, AROUND, AFRICA, place=1, balanced=balanced)
    assert not plan.exhaustive
    assert plan.win_chance == exactly(twins.played_out(plan, CLASSIC))
    assert plan.win_chance > twins.alone(plan, CLASSIC) + 0.1


def test_where_no_relay_can_be_afforded_one_is_sought_along_the_main_borders(odds, monkeypatch):
    insist, calls = narrowing.Narrowing.insist, itertools.count()
    monkeypatch.setattr(narrowing.Narrowing, "widen", lambda *_: None)
    monkeypatch.setattr(
        narrowing.Narrowing, "insist", lambda *given: next(calls) and insist(*given)
    )
    plan = planner.conquest(odds, AROUND, AFRICA)
    assert not plan.exhaustive
    assert plan.win_chance == exactly(twins.played_out(plan, CLASSIC))
    assert plan.win_chance > twins.alone(plan, CLASSIC) + 0.1


def test_a_search_that_outgrows_its_budget_is_given_up(odds, monkeypatch):
    monkeypatch.setattr(narrowing.Narrowing, "_expected", lambda *_: 0)
    for name in ("RELAY_STEPS", "RELAY_STEPS_PER_TROOP", "MOST_RELAY_STEPS"):
        monkeypatch.setattr(conquest, name, 1000)
    plan = planner.conquest(odds, AROUND, AFRICA)
    assert not plan.exhaustive
    assert plan.win_chance == exactly(twins.alone(plan, CLASSIC))


def test_planning_on_keeps_what_a_narrower_search_would_miss(odds, monkeypatch):
    plan = planner.conquest(odds, AROUND, AFRICA)
    monkeypatch.setattr(narrowing, "_ATTEMPTS", (narrowing._Attempt(positions.Width(False, 0), 1),))
    later = [(plan.after(*left), p) for *left, p in first_endings(plan)]
    assert sum(p * each.win_chance for each, p in later) >= plan.win_chance - 1e-12
    for each, _ in later:
        assert twins.played_out(each, CLASSIC) == exactly(each.win_chance)


def test_wounds_too_many_to_hold_narrow_the_search(odds, monkeypatch):
    monkeypatch.setattr(positions, "LINEUP_BITS", 45)  # which leaves room for four bits
    plan = planner.conquest(odds, AROUND, AFRICA)
    assert not plan.exhaustive
    assert plan.win_chance == exactly(twins.played_out(plan, CLASSIC))
