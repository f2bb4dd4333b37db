"""What every result promises: sums, pruning, plain data, progress and limits."""

import copy
import dataclasses
import json
import pickle
import tracemalloc
from collections import Counter
from xml.etree import ElementTree

import pytest

import battleodds_allies as allies
from battleodds import InputError

LAND = "60 inf, 25 art, 20 tank, 5 ftr, 2 bmb", "90 inf, 10 tank, 6 ftr, 1 aa"
SEA = "7 ss, ca, cv, 4 ftr, bmb, bb, trn", "3 ss, 3 dd, ca, 2 cv, 4 ftr, 2 bb, 2 trn"
VERDICTS = "attacker_wins", "defender_wins", "both_destroyed", "unresolved"
ASKS = {
    "battle": allies.battle,
    "rounds": lambda *forces, **options: allies.battle(*forces, rounds=3, **options),
    "best retreat": lambda *forces, **options: allies.battle(*forces, best_retreat=True, **options),
    "by_round": allies.by_round,
    "waves": lambda attacker, defender, **options: allies.waves(
        [allies.Wave(attacker, rounds=1), allies.Wave("3 ftr", best_retreat=True)],
        defender,
        **options,
    ),
    "trade": lambda *forces, **options: allies.trade(
        *forces, "3 ftr", best_retreat=True, distributions=True, **options
    ),
    "advice": lambda *forces, **options: allies.advise(*forces, "3 ftr", **options),
    "invasion": lambda *forces, **options: allies.invasion(
        "2 dd, 2 trn",
        "dd, ss",
        ["2 inf", "tank"],
        "2 inf",
        "ftr",
        {"best_retreat": True},
        **options,
    ),
}


def accounted_for(result):
    return sum(getattr(result, name) for name in VERDICTS) + result.pruned


@pytest.mark.parametrize("forces", [LAND, SEA])
@pytest.mark.parametrize("options", [{}, {"rounds": 3}, {"retreat_at": 5}])
def test_pruned_is_all_that_is_missing(forces, options):
    exact = allies.battle(*forces, prune=0, **options)
    assert exact.pruned == 0
    assert allies.battle(*forces, **options).pruned < 1e-11
    for prune in (1e-3, 1e-6, 1e-10):
        rough = allies.battle(*forces, prune=prune, **options)
        assert rough.pruned > 0
        assert accounted_for(rough) == pytest.approx(1, abs=1e-13)
        for name in VERDICTS:
            assert -1e-13 < getattr(exact, name) - getattr(rough, name) < rough.pruned + 1e-13


@pytest.mark.parametrize("forces", [LAND, SEA])
@pytest.mark.parametrize("options", [{}, {"best_retreat": True}, {"low_luck": True}])
def test_rounds_add_up_to_the_whole_battle(forces, options):
    result, rounds = allies.battle(*forces, **options), allies.by_round(*forces, **options)
    for summary in rounds:
        assert accounted_for(summary) + summary.fighting == pytest.approx(1, abs=1e-13)
    for name in (*VERDICTS, "attacker_captures", "retreated", "stalemate"):
        assert getattr(rounds[-1], name) == pytest.approx(getattr(result, name), abs=1e-10)
    assert rounds[-1].defender_units == pytest.approx(sum(result.defender_survivors.values()))


def test_outcomes_are_distinct_and_the_likeliest_come_first():
    result = allies.battle(*SEA, attacker_submerge=True, defender_submerge=True, rounds=3)
    chances = [outcome.chance for outcome in result.outcomes]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) + result.pruned == pytest.approx(1, abs=1e-13)
    assert len({str((each.attackers, each.defenders)) for each in result.outcomes}) == len(chances)
    assert result.outcomes[-2:] == [result.outcomes[-2], result.outcomes[len(chances) - 1]]


def test_results_are_repeatable_and_can_be_pickled():
    result = allies.battle(*SEA, best_retreat=True)
    assert result == allies.battle(*SEA, best_retreat=True) == pickle.loads(pickle.dumps(result))
    assert result != allies.battle(*SEA)


@pytest.mark.parametrize("ask", sorted(ASKS.keys() - {"by_round"}))
def test_what_is_worked_out_on_demand_survives_copying(ask):
    def fresh():
        return ASKS[ask]("2 ss, ftr, bb", "dd, cv, trn")

    expected = fresh()
    for again in (
        dataclasses.replace,
        copy.copy,
        copy.deepcopy,
        lambda r: pickle.loads(pickle.dumps(r)),
    ):
        assert again(fresh()) == expected
    with pytest.raises(AttributeError, match="no attribute 'outcome'"):
        expected.outcome  # noqa: B018


@pytest.mark.parametrize(
    "forces", [("5 inf, tank, ftr", "4 inf, aa"), ("4 sub, bb", "cv, bb, 2 ftr")]
)
def test_a_kind_is_wiped_out_in_the_outcomes_that_lack_it(forces):
    result = allies.battle(*forces, rounds=4)
    for side in ("attacker", "defender"):
        for kind, chance in getattr(result, f"{side}_wiped_out").items():
            names = {kind, f"damaged_{kind}"}
            lacking = (
                each for each in result.outcomes if names.isdisjoint(getattr(each, f"{side}s"))
            )
            assert chance == pytest.approx(sum(each.chance for each in lacking), abs=1e-13)
        assert getattr(result, f"{side}_wiped_out").keys() == getattr(result, side).keys()


@pytest.mark.parametrize("ask", ASKS)
def test_results_are_plain_data_under_their_attribute_names(ask):
    answer = ASKS[ask]("2 ss, ftr, bb", "dd, cv, trn")
    record = answer[0] if ask == "by_round" else answer
    data = record.to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert list(data) == [field.name for field in dataclasses.fields(record)]


@pytest.mark.parametrize("forces", [LAND, SEA])
@pytest.mark.parametrize("ask", ASKS)
def test_progress_rises_to_one_and_can_abort(ask, forces):
    shares = []
    ASKS[ask](*forces, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] >= 0
    assert shares[-1] == 1
    assert len(set(shares)) > 3

    def abort(share):
        if share > 0.2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ASKS[ask](*forces, progress=abort)


@pytest.mark.parametrize(
    ("attacker", "defender", "ruleset"),
    [
        ("50 ss, 50 dd, 50 ftr, 50 bb", "50 ss, 50 dd, 50 ftr, 50 bb", "1942"),
        ("300 ss, 300 dd, 300 ftr, 300 bb", "ss, dd, ftr", "1942"),
        ("1000 inf, 1000 ftr", "1000 inf, 1000 aa", "1942"),
        ("100 inf, 900 ftr, 900 bmb", "1000 inf, aa", "anniversary"),
    ],
)
def test_too_many_states_are_refused_before_memory_is_taken(attacker, defender, ruleset):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="too large: the limit is 25,000,000 states"):
            allies.battle(attacker, defender, ruleset=ruleset)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def says_retreat(line, defenders):
    """Read a line of the rule as a player would."""

    def hit_points(force):
        return Counter(force) + Counter({"damaged_battleship": force.get("battleship", 0)})

    if line.least_units is not None and sum(defenders.values()) < line.least_units:
        return False
    has_enough = any(hit_points(defenders) >= hit_points(force) for force in line.defenders)
    return has_enough and defenders not in line.unless


@pytest.mark.parametrize(
    "forces",
    [("5 inf, 2 tank, ftr", "7 inf, aa"), ("2 ss, dd, bb, 2 ftr", "cv, 2 ftr, 2 trn, 2 ss, bb")],
)
def test_the_retreat_rule_says_what_the_best_play_does(forces):
    result = allies.battle(*forces, best_retreat=True)
    lines = {str(line.attackers): line for line in result.retreat_rule}
    assert sum(line.chance for line in lines.values()) == pytest.approx(result.retreated, abs=1e-7)

    # The rule alone must account for the retreats after round 1.
    after_one = allies.battle(*forces, rounds=1).outcomes
    ruled = [
        (lines[str(each.attackers)], each) for each in after_one if str(each.attackers) in lines
    ]
    retreats = sum(each.chance for line, each in ruled if says_retreat(line, each.defenders))
    assert retreats > 0.01
    assert retreats == pytest.approx(
        allies.by_round(*forces, best_retreat=True)[0].retreated, abs=1e-7
    )


def test_there_is_a_rule_only_when_asked_for():
    assert allies.battle("inf", "9 inf").retreat_rule is None
    assert allies.battle("9 tank", "aa", best_retreat=True).retreat_rule == ()
    (line,) = allies.battle("ftr", "inf", best_retreat=True).retreat_rule
    assert str(line) == "With 1 fighter: retreat from 1 or more units"


def test_a_valuable_territory_is_worth_more_risk():
    cheap, dear = (
        allies.battle("3 tank", "4 inf", best_retreat=True, territory_value=v) for v in (0, 50)
    )
    assert dear.attacker_captures > cheap.attacker_captures
    assert dear.ipc_swing.mean() < cheap.ipc_swing.mean()


def test_dir_lists_what_is_worked_out_on_demand():
    result = allies.battle("2 inf", "1 tank")
    assert {"outcomes", "notes", "attacker_wiped_out", "to_dict"} <= {*dir(result)}
    assert "outcomes" not in vars(result)


def test_a_notebook_shows_a_table_in_which_text_stays_text():
    rules = allies.load_ruleset({"extends": "1942"})
    result = allies.battle("2 tanks", "1 tank", ruleset=dataclasses.replace(rules, name="<b>"))
    table = ElementTree.fromstring(f"<div>{result._repr_html_()}</div>")
    shown = {row[0].text: row[1].text for row in table.iter("tr")}
    assert (shown["attacker"], shown["ruleset"]) == ("2 tanks", "<b>")
    assert float(shown["attacker_wins"]) == pytest.approx(result.attacker_wins, abs=1e-6)
    assert "outcomes" in table[-1].text
    assert "outcomes" not in vars(result)


def test_outcomes_make_a_flat_table():
    outcomes = allies.battle("2 tank", "inf, tank").outcomes
    columns = outcomes.to_columns()
    assert [*columns] == ["chance", "attackers_tank", "defenders_infantry", "defenders_tank"]
    assert [*zip(*columns.values(), strict=True)] == [
        (
            o.chance,
            o.attackers.get("tank", 0),
            *(o.defenders.get(u, 0) for u in ("infantry", "tank")),
        )
        for o in outcomes
    ]
    table = ElementTree.fromstring(f"<div>{outcomes._repr_html_()}</div>")
    assert len(table[0]) == 1 + len(outcomes)


def test_many_battles_make_a_flat_table():
    grid = allies.many({"tank": [[1], [2]]}, {"inf": [1, 2, 3]})
    columns = grid.to_columns()
    assert {column.shape for column in columns.values()} == {(6,)}
    assert columns["ipc_swing"][5] == grid.ipc_swing[1, 2]
    assert columns["attacker_survivors_tank"][1] == grid.attacker_survivors["tank"][0, 1]
