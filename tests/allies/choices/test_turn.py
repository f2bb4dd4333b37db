"""`allocate`, against every split tried; and the turn's file."""

import itertools
import json
import math
import random
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies import Pool, Target

from ...cli.tools import run
from ..comparing import TOLERANCE
from ..random_battles import random_force

EXAMPLE = Path(__file__).parents[3] / "examples" / "opening_turn.toml"
ORDERS = {"attacker_order": [], "defender_order": []}


def parts(force):
    for counts in itertools.product(*(range(n + 1) for n in force.values())):
        yield +Counter(dict(zip(force, counts, strict=True)))


def best_of_every_split(targets, pools, goal, **options):
    """Each unit, one by one, goes to each target in its reach or stays at home."""

    @cache
    def worth(name, sent):
        target = targets[name]
        if not (attacker := Counter(target.attacker) + Counter(sent)):
            return 0.0
        own = options | target.options
        if "attacker_order" not in own:
            own = {"best_losses": "both", "goal": goal} | own
        results = [
            allies.battle(attacker, Counter(target.defender) + more, sea=target.sea, **own)
            for more in parts(target.scramble or {})
        ]
        if goal == "swing":
            value = own.get("territory_value", 0)
            return min(r.ipc_swing.mean() + value * r.attacker_captures for r in results)
        success = "fleet_sunk" if own.get("goal") == "sink" else "attacker_wins"
        return min(getattr(r, success) if r.sea else r.attacker_captures for r in results)

    units = [
        (kind, [*pool.reach, None]) for pool in pools for kind in Counter(pool.units).elements()
    ]

    def total(places):
        sent = sorted(zip([kind for kind, _ in units], map(str, places), strict=True))
        worths = [worth(name, tuple(kind for kind, to in sent if to == name)) for name in targets]
        return sum(worths) if goal == "swing" else math.prod(worths)

    return max(map(total, itertools.product(*(reach for _, reach in units))))


@pytest.mark.parametrize("seed", range(16))
def test_random_turns(seed):
    rng, goal = random.Random(seed), ["win", "swing"][seed % 2]
    rules = allies.load_ruleset(rng.choice(allies.editions()))
    targets = {}
    for name, sea in [("a", False), ("b", rng.random() < 0.5), ("c", True)]:
        place = "sea" if sea else "land"
        attacker, defender = (
            random_force(rng, rules, f"{place}_{part}", 3) for part in ("attack", "defence")
        )
        attacker = Counter(attacker) + Counter({"submarine" if sea else "infantry": 1})
        extras = [{}, {"territory_value": 6} if not sea else {}, {"retreat_at": 1}]
        extras += [{"goal": "sink"}] * (sea and goal == "win") + [{"best_retreat": True}] * (
            goal == "swing"
        )
        scramble = {"fighter": rng.randint(0, 2)}
        attacker = {} if goal == "swing" and name == "b" else attacker
        targets[name] = Target(attacker, defender, scramble, sea=sea, **rng.choice(extras))
    on_land = [name for name, target in targets.items() if not target.sea]
    pools = [
        Pool({"fighter": 2, "bomber": 1}, rng.sample(list(targets), 2)),
        Pool({"fighter": 1}, list(targets)),
        Pool({"tank": 1}, on_land),
    ]
    options = {"ruleset": rules, **(ORDERS if seed % 4 < 2 else {})}
    turn = allies.allocate(targets, pools, goal=goal, **options)
    prizes = sum(
        r.options["territory_value"] * r.attacker_captures for r in turn.results.values() if r
    )
    found = turn.ipc_swing.mean() + prizes if goal == "swing" else turn.chance
    assert found == pytest.approx(
        best_of_every_split(targets, pools, goal, **options), rel=0, abs=1e-10
    )
    sent = sum(map(Counter, turn.sent.values()), Counter(turn.at_home))
    assert sent == {"fighter": 3, "bomber": 1, "tank": 1}


def test_a_known_turn():
    """From plain recursion, written apart from this project."""
    targets = {
        "a": Target("5 inf", "3 inf, tank"),
        "b": Target("3 inf", "inf, tank"),
        "c": Target("5 inf", "inf", scramble="2 ftr"),
    }
    pools = [Pool("3 ftr, bomber", ["a", "b", "c"]), Pool("2 tanks", ["a", "b"])]
    turn = allies.allocate(targets, pools, **ORDERS)
    assert turn.chance == pytest.approx(0.8080737125177196, abs=TOLERANCE)
    assert turn.scrambled == {"a": {}, "b": {}, "c": {"fighter": 2}}
    for_ipc = allies.allocate(targets, pools, goal="swing", **ORDERS)
    assert for_ipc.ipc_swing.mean() == pytest.approx(14.69589950739698, abs=TOLERANCE)


def test_a_defender_does_not_scramble_into_a_slaughter():
    targets = {"sea": Target("6 bb", "trn", scramble="2 ftr")}
    assert allies.allocate(targets, [], goal="swing").scrambled == {"sea": {}}


def test_scrambled_aircraft_need_no_deck_even_if_there_is_one():
    options = {"ruleset": "1940", "goal": "swing", "stranded_lost": True}
    turn = allies.allocate(
        {"a": Target("2 ftr, 4 subs", "cv, dd", scramble="3 ftr")}, [], **options
    )
    right = allies.battle(
        "2 ftr, 4 subs", "cv, dd, 3 ftr", scrambled=3, best_losses="both", **options
    )
    assert turn.ipc_swing.mean() == pytest.approx(right.ipc_swing.mean(), abs=TOLERANCE)


def test_units_that_do_not_help_stay_at_home():
    turn = allies.allocate(
        {"a": Target("inf", ""), "b": Target("", "9 tanks")}, [Pool("2 inf", "a")]
    )
    assert (turn.at_home, turn.chance, turn.results["b"]) == ({"infantry": 2}, 0, None)


def test_a_hopeless_target_does_not_starve_the_others():
    targets = {"a": Target("ftr", "inf"), "b": Target("inf", "inf")}
    turn = allies.allocate(targets, [Pool("ftr", ["a", "b"])])
    assert turn.sent["b"] == {"fighter": 1}
    assert turn.notes[0].startswith("a: nothing that can be sent")


def test_a_landing_takes_the_land_units_that_are_sent():
    turn = allies.allocate({"a": Target("ftr", "inf", bombard="bb")}, [Pool("inf", "a")], **ORDERS)
    assert turn.results["a"] == allies.battle("ftr, inf", "inf", bombard="bb")


def test_progress_and_json():
    shares = []
    turn = allies.allocate({"a": Target("inf", "inf")}, [Pool("tank", "a")], progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1
    data = json.loads(json.dumps(turn.to_dict()))
    assert data["results"]["a"]["attacker_captures"] == data["chance"]


LAND, SEA = Target("inf", "inf"), Target("sub", "dd")


@pytest.mark.parametrize(
    ("targets", "pools", "path", "words"),
    [
        (
            {"France": LAND},
            [Pool("ftr", ["Frnace"])],
            ("pools", 0, "reach"),
            "pool 1: .*'Frnace'.*France",
        ),
        (
            {"110": SEA},
            [Pool("ftr", [110]), Pool("tank", "110")],
            ("pools", 1, "units"),
            "pool 2: .*tank is a land unit.*'110'",
        ),
        ({"a": LAND}, [Pool("ftr", [])], ("pools", 0, "reach"), "must list"),
        ({"a": LAND}, [Pool("3 ftrs and a cat", "a")], ("pools", 0, "units"), "cat"),
        ({"a": LAND}, ["ftr"], ("pools", 0, "units"), "must be a Pool"),
        ({"a": LAND}, Pool("ftr", "a"), ("pools",), "list of Pools"),
        (
            {"a": Target("inf", "dd")},
            [],
            ("targets", "a", "attacker"),
            "target 'a': infantry is a land unit",
        ),
        (
            {"a": Target("ss", "dd", "bomber")},
            [],
            ("targets", "a", "scramble"),
            "cannot defend at sea",
        ),
        ({"a": Target("inf", "inf", goal="swing")}, [], ("targets", "a", "goal"), "cannot be"),
        (
            {"a": Target("inf", "inf", landed="tank")},
            [],
            ("targets", "a", "landed"),
            "landed has 1 tank",
        ),
        (
            {"a": Target("", "inf", landed="tank")},
            [Pool("tank", "a")],
            ("targets", "a", "landed"),
            "attacker has none",
        ),
        (
            {"a": Target("ss", "dd", bombard="bb")},
            [Pool("ftr", "a")],
            ("targets", "a", "bombard"),
            "for land battles",
        ),
        ({"a": "inf"}, [], ("targets", "a"), "must be a Target"),
        ({}, [], ("targets",), "1 to 30 targets"),
        (
            {"a": LAND},
            [Pool("99 inf, 99 tanks, 29 ftr", "a")],
            ("targets", "a", "attacker"),
            "too large",
        ),
        (
            {"a": LAND, "b": LAND},
            [Pool("50 inf, 50 tanks, 50 ftr", ["a", "b"])],
            ("pools",),
            "too large",
        ),
    ],
)
def test_a_mistake_is_refused_by_its_place_before_any_work(targets, pools, path, words):
    with pytest.raises(InputError, match=words) as caught:
        allies.allocate(targets, pools, progress=pytest.fail)
    assert caught.value.path == path


def test_the_example_is_reported():
    data = json.loads(run("allies", "turn", EXAMPLE, "--json"))
    assert data["exact_play"]
    words = " ".join(run("allies", "turn", EXAMPLE).split())
    assert f"Every attack succeeds {data['chance']:.2%}" in words
    assert "v 1 battleship, 2 cruisers, 3 fighters (3 fighters scrambled)" in words


TURN = """
Ruleset = "house.toml"
goal = "Swing"
[targets."St. Paul"]
Attacker = { inf = 3 }
defender = "2 inf"
retreat-below = "30%"
[targets.7]
defender = "dd"
[[pools]]
units = "2 ftr"
reach = "st. paul, 7"
"""


def test_a_file_as_people_type_it(tmp_path):
    (tmp_path / "house.toml").write_text('extends = "1942"\nunits.destroyer.cost = 40')
    (tmp_path / "turn.toml").write_text(TURN, "utf-16")
    data = json.loads(run("allies", "turn", tmp_path / "turn.toml", "--json"))
    assert data["sent"]["7"]
    assert data["results"]["St. Paul"]["options"]["retreat_below"] == 0.3
    flagged = run(
        "allies", "turn", tmp_path / "turn.toml", "--json", "--goal", "win", "--ruleset", "1940"
    )
    assert [json.loads(flagged)[key] for key in ("goal", "ruleset")] == ["win", "1940"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "targets must be given"),
        ("[targets.a\n", "line 1"),
        ('[[targets]]\ndefender = "inf"', "under its name"),
        ('[targets.a]\nattacker = "inf"', "target 'a': defender must be given"),
        ('[targets.a]\ndefender = "inf"\nscrambel = "ftr"', "did you mean scramble"),
        ('[targets.a]\ndefender = "inf"\nrounds = "few"', "target 'a': rounds"),
        ('[targets.a]\ndefender = "inf"\nruleset = "1940"', "target 'a': 'ruleset' is not a key"),
        ('[targets.a]\ndefender = "inf"\n[pools]\nunits = "ftr"', "two pairs of brackets"),
        ('[targets.a]\ndefender = "inf"\n[[pools]]\nunits = "ftr"', "pool 1: reach must be given"),
        (
            '[targets.a]\ndefender = "inf"\n[[pools]]\nunits = "ftr"\nreach = ["b"]',
            "pool 1: it reaches 'b'",
        ),
        ('ruleset = "1999"\n[targets.a]\ndefender = "inf"', "no edition"),
    ],
)
def test_a_mistake_in_the_file_is_named(text, words, tmp_path):
    (tmp_path / "turn.toml").write_text(text)
    message = run("allies", "turn", tmp_path / "turn.toml", status=2)
    assert "turn.toml: " in message
    assert words in message
