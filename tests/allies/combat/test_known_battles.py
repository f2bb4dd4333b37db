"""Figures from other calculators, and ones small enough to work by hand."""

from fractions import Fraction

import pytest

import battleodds_allies as allies

LAND_20 = "9 inf, 4 art, 4 tank, 2 ftr, 1 bmb", "14 inf, 2 art, 2 tank, 2 ftr"

# The attacker's and the defender's chance to win, and the mean IPC that each loses. aacalc2
# (github.com/mshih01/aacalc2) gives the same for all but the last, which AlliesCalc
# (github.com/ociaw/AlliesCalc) does.
FROM_OTHER_CALCULATORS = [
    (*LAND_20, {}, (0.471018542749, 0.509562318861, 78.588358145701, 63.969706388679)),
    (
        "1 inf, 5 ftr, 2 bmb",
        "6 inf, 1 ftr, 2 aa",
        {},
        (0.435728935864, 0.522891149625, 62.709303859397, 28.903781198673),
    ),
    (
        "2 inf, 1 art, 1 tank",
        "4 inf",
        {"bombard": "ca, bb"},
        (0.775463148433, 0.184306530339, 7.555191289038, 11.032663984742),
    ),
    (
        "3 inf, 2 ftr",
        "4 inf",
        {"retreat_at": 2},
        (0.57128650681, 0.011836078503, 8.0073524096, 9.367890700228),
    ),
    (
        "3 inf, 1 tank, 3 ftr, 1 bmb",
        "6 inf, 1 ftr, 1 aa",
        {"low_luck": True},
        (0.570549458924, 0.363797439415, 44.036008230453, 28.423715896967),
    ),
    (
        "tank, bmb",
        "tank, ftr",
        {"keep_land_unit": True},
        (0.359205500382, 0.416501145913, 14.856531703591, 11.258365164248),
    ),
    (
        "2 ss, 2 ftr",
        "2 ss, cv, 2 ftr",
        {},
        (0.083329760133, 0.419937980078, 26.376985357245, 26.883002029164),
    ),
    (
        "2 ss, 2 dd, ca, 2 ftr, bb",
        "2 ss, 2 dd, cv, 2 ftr, bb",
        {},
        (0.464737318078, 0.486572604133, 61.242487403072, 62.661287934445),
    ),
    (
        "ca, 2 bmb",
        "2 ss, ca",
        {"defender_order": "ca"},
        (0.179656542129, 0.011690655806, 12.088727409205, 15.484430057072),
    ),
    ("ss, ftr", "dd, 2 trn", {}, (0.928571428571, 0.071428571429, 3.285714285714, 20.714285714286)),
    (
        "2 ss, 2 ftr",
        "dd, ca",
        {"attacker_submerge": True},
        (0.962380756498, 0.014850345733, 8.357431783902, 19.627225715461),
    ),
    (
        "3 inf, 2 art",
        "4 inf",
        {"attacker_order": "art"},
        (0.560999359938, 0.421326403617, 11.70374158575, 9.231319326478),
    ),
]


@pytest.mark.parametrize(("attacker", "defender", "options", "figures"), FROM_OTHER_CALCULATORS)
def test_agrees_with_other_calculators(attacker, defender, options, figures):
    result = allies.battle(attacker, defender, **options)
    losses = result.attacker_ipc_lost.mean(), result.defender_ipc_lost.mean()
    assert (result.attacker_wins, result.defender_wins, *losses) == pytest.approx(
        figures, abs=1e-11
    )


BY_HAND = {
    "one against one": ("inf", "inf", {}, "attacker_wins", "1/4"),
    "two kinds of hit in a volley": ("ca, ftr", "ca", {}, "attacker_wins", "19/21"),
    "a shell's victim still fires": ("inf", "inf", {"bombard": "bb"}, "attacker_wins", "19/36"),
    "one shell a landed unit": ("inf", "inf", {"bombard": "3 ca, bb"}, "attacker_wins", "19/36"),
    "a strike's victim does not fire": ("ss", "ca", {}, "attacker_wins", "1/2"),
    "a destroyer cancels the strike": ("ss", "dd", {}, "both_destroyed", "1/5"),
    "both sides strike at once": ("ss", "ss", {}, "both_destroyed", "1/8"),
    "a battleship takes two hits": ("bmb", "bb", {}, "attacker_wins", "1/16"),
    "a damaged one takes one": ("bmb", "damaged bb", {}, "attacker_wins", "1/4"),
    "aircraft cannot find a submarine": ("3 ftr", "ss", {}, "stalemate", "1"),
    "transports cannot sink transports": ("trn", "trn", {}, "stalemate", "1"),
    "lone transports go before a retreat": ("ftr", "3 trn", {"rounds": 1}, "attacker_wins", "1"),
    "submerging is a stalemate": ("ca", "ss", {"defender_submerge": True}, "stalemate", "1"),
    "a lone gun holds its fire": ("ftr", "aa", {}, "attacker_wins", "1"),
    "a die an aircraft at most": ("ftr", "4 aa", {"lone_aa_fires": True}, "defender_wins", "1/6"),
    "three dice a gun at most": ("4 ftr", "aa", {"lone_aa_fires": True}, "attacker_wins", "1"),
    "an Anniversary gun fires at each": (
        "4 ftr",
        "aa",
        {"lone_aa_fires": True, "ruleset": "anniversary"},
        "defender_wins",
        "1/1296",
    ),
    "Low Luck makes six a sure hit": (
        "2 tank",
        "inf",
        {"low_luck": True, "rounds": 1},
        "attacker_captures",
        "1",
    ),
    "aircraft capture nothing": ("9 bmb", "aa", {}, "attacker_captures", "0"),
    "a 1940 carrier cannot attack": ("cv", "trn", {"ruleset": "1940"}, "stalemate", "1"),
    "a tank lifts a tactical bomber": (
        "tank, tac",
        "inf",
        {"ruleset": "1940", "rounds": 1},
        "attacker_wins",
        "5/6",
    ),
    "artillery lifts mechanized infantry": (
        "art, mech",
        "inf",
        {"ruleset": "1940", "rounds": 1},
        "attacker_wins",
        "5/9",
    ),
}


@pytest.mark.parametrize("name", BY_HAND)
def test_agrees_with_arithmetic(name):
    attacker, defender, options, verdict, chance = BY_HAND[name]
    result = allies.battle(attacker, defender, **options)
    assert getattr(result, verdict) == pytest.approx(float(Fraction(chance)), abs=1e-14)


def test_an_anniversary_gun_is_not_destroyed():
    (outcome,) = allies.battle("inf", "aa", ruleset="anniversary").outcomes
    assert outcome == allies.Outcome({"infantry": 1}, {"aa_gun": 1}, 1.0)


def test_anniversary_anti_air_chooses_its_own_victims():
    options = {"lone_aa_fires": True, "attacker_order": "ftr"}
    by_type = allies.battle("ftr, bmb", "aa", ruleset="anniversary", **options)
    by_order = allies.battle("ftr, bmb", "aa", **options)
    assert by_type.attacker_survivors["bomber"] == pytest.approx(5 / 6)
    assert by_order.attacker_survivors["bomber"] == pytest.approx(35 / 36)


def test_twenty_tanks_round_by_round():
    rounds = allies.by_round("20 tanks", "20 tanks")
    assert [summary.round for summary in rounds[:3]] == [1, 2, 3]
    left = [summary.attacker_units for summary in rounds[:5]]
    assert left == pytest.approx([10, 5.0576, 3.1807, 2.7326, 2.6388], abs=5e-5)


def test_best_retreat_turns_a_losing_attack_into_a_gain():
    assert allies.battle(*LAND_20).ipc_swing.mean() == pytest.approx(-14.619, abs=5e-4)
    best = allies.battle(*LAND_20, best_retreat=True)
    assert best.ipc_swing.mean() == pytest.approx(4.642, abs=5e-4)


@pytest.mark.parametrize("nobody", ["", {}, {"inf": 0}])
@pytest.mark.parametrize("options", [{}, {"best_retreat": True, "bombard": "bb"}, {"rounds": 1}])
def test_an_empty_territory_is_taken_without_loss(nobody, options):
    result = allies.battle("2 inf, ftr", nobody, **options)
    assert (result.attacker_wins, result.attacker_captures, result.complete) == (1, 1, True)
    assert result.outcomes == [allies.Outcome({"infantry": 2, "fighter": 1}, {}, 1.0)]
    assert result.to_dict()["ipc_swing"]["values"] == [0]
    assert allies.by_round("2 inf, ftr", nobody, **options)[-1].attacker_captures == 1
    assert allies.waves(["ftr", "inf"], nobody).won == (0, 1)
    assert allies.advise("2 inf", nobody).over


@pytest.mark.parametrize(("mine", "theirs"), [("2 inf", "tank"), ("dd, bb", "2 subs")])
def test_walking_in_is_judged_by_the_counterattack_alone(mine, theirs):
    trade, reply = allies.trade(mine, "", theirs), allies.battle(theirs, mine)
    assert trade.attacker_captures == 1
    assert trade.ipc_swing.mean() == pytest.approx(-reply.ipc_swing.mean())
    assert trade.counterattack.attacker_wins == pytest.approx(reply.attacker_wins)
