"""The short retreat rule, read as a player would read it."""

import re
from collections import Counter

import pytest

import battleodds_allies as allies

from ..brute_force import BruteForce
from ..comparing import seeded
from ..random_battles import random_force

RULES = [
    {"best_retreat": True},
    {"retreat_below": 0.4},
    {"strafe": 0.2},
    {"protect_air": 0.1, "retreat_at": 1},
    {"best_retreat": True, "strafe": 0.5, "defender_submerge": True},
]


def hit_points(twin, men):
    return Counter((man.name, life) for man in men for life in range(man.life))


def fits(twin, line, state):
    mine, theirs = map(twin.present, state)
    own, limit = hit_points(twin, mine), hit_points(twin, twin.muster(line.attackers))
    if not (own <= limit if line.or_less else own == limit):
        return False
    words = {"anything": "1 or more units", "1 unit": "1 or fewer units"}
    condition = words.get(line.condition, line.condition)
    if count := re.fullmatch(r"(\d+) or (more|fewer) units", condition):
        return len(theirs) >= int(count[1]) if count[2] == "more" else len(theirs) <= int(count[1])
    units = re.findall(r"(\d+) ([^,]+?)s?(?=,|$)", condition)
    force = {name.lower().replace(" ", "_"): int(number) for number, name in units}
    enemy, feared = hit_points(twin, theirs), hit_points(twin, twin.muster(force))
    return enemy == feared if condition.startswith("exactly") else enemy >= feared


def pressed_on_from(twin):
    found, waiting = set(), list(twin.after_first_round())
    while waiting:
        state = waiting.pop()
        if not (state in found or twin.ending(state) or twin.retreats(state)):
            found.add(state)
            waiting += [later for later, chance in twin.changes(state).items() if chance > 1e-3]
    return found


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize("place", ["land", "sea"])
def test_the_lines_retreat_only_where_the_rule_does_and_cover_what_they_claim(
    place, rule, request, tmp_path
):
    lines_read = 0
    for rng, ruleset in seeded("1942", 12, request, tmp_path):
        case = [random_force(rng, ruleset, f"{place}_{role}", 6) for role in ("attack", "defence")]
        summary = allies.battle(*case, sea=place == "sea", **rule).retreat_summary
        twin = BruteForce(ruleset.to_dict(), *case, place == "sea", **rule)
        for state in pressed_on_from(twin):
            assert not any(fits(twin, line, state) for line in summary.lines), (case, state)

        by_line = Counter()
        for (state, has_left), chance in twin.solve().items():
            fitting = (n for n, line in enumerate(summary.lines) if fits(twin, line, state))
            by_line[next(fitting, None)] += chance * has_left
        assert summary.covers == pytest.approx(1 - by_line[None], abs=1e-7), case
        for number, line in enumerate(summary.lines):
            assert line.chance == pytest.approx(by_line[number], abs=1e-7), case
        lines_read += len(summary.lines)
    assert lines_read > 5


@pytest.mark.parametrize(
    "forces",
    [
        ("18 inf, 8 art, 8 tank, 4 ftr, 2 bmb", "30 inf, 3 art, 3 tank, 4 ftr, aa"),
        ("5 ss, 2 dd, ca, cv, 4 ftr, bmb, bb", "3 ss, 3 dd, ca, 2 cv, 4 ftr, 2 bb, 2 trn"),
    ],
)
def test_a_large_battle_gets_a_few_short_lines_strongest_first(forces):
    result, units = allies.battle(*forces, best_retreat=True), allies.load_ruleset().units
    lines = result.retreat_summary.lines
    assert len(lines) == 10 < len(result.retreat_rule)
    assert max(len(str(line)) for line in lines) < 200
    assert result.retreat_summary.covers > 0.85
    costs = [
        sum(units[name.removeprefix("damaged_")].cost * n for name, n in line.attackers.items())
        for line in lines
    ]
    assert costs == sorted(costs, reverse=True)


def test_only_a_rule_that_looks_ahead_is_summed_up():
    assert allies.battle("3 inf", "9 inf", retreat_at=1).retreat_summary is None
    assert str(allies.battle("9 tank", "aa", best_retreat=True).retreat_summary) == "Never retreat"


def test_the_last_round_is_no_part_of_the_rule():
    result = allies.battle("2 tank", "2 inf", strafe=0.5, rounds=1)
    (line,) = result.retreat_summary.lines
    assert str(line) == "With 2 tanks: retreat from 1 unit"
    assert line.chance == pytest.approx(1 / 2 * 4 / 9)
    assert result.retreated > 0.5


def test_in_a_landing_the_rule_names_the_force_before_it_splits():
    result = allies.battle("inf, ftr", "inf", landed="inf", protect_air=0, attacker_order="ftr")
    (line,) = result.retreat_summary.lines
    assert line.attackers == {"fighter": 1, "infantry": 1}
    assert line.chance == pytest.approx(5 / 12 * 2 / 3)
