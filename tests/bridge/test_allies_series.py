"""Waves, counterattacks, invasions and raids."""

import re
import shlex

import pytest

import battleodds_allies as allies

from ..cli.tools import run
from ..frontend.tools import figures, found
from .allies_forms import attack, form, typed, wave
from .tools import answer, problems, reply

WAVES, TRADE = "allies.battle.waves", "allies.battle.trade"
INVASION, RAID = "allies.invasion.odds", "allies.raids.odds"


def invasion(transports, *loads):
    crossing = attack({"destroyer": 1, "transport": transports}, "fleet", defender={})
    stowed = [{"cargo": typed(cargo), "transports": count} for cargo, count in loads]
    return form({}, {"infantry": 2}, crossing=crossing, loads=stowed)


def raid(attacker, **fields):
    return form(attacker, {}, **{"cap": "", "anti_air": True} | fields)


def test_a_waves_options_are_its_own():
    second = wave({"tank": 3}, "wave2")
    question = form({"infantry": 3}, {"infantry": 4}, counts={"rounds": "1"}, waves=[second])
    result = allies.waves([allies.Wave("3 inf", rounds=1), "3 tank"], "4 inf", ruleset="1940")
    odds = answer(WAVES, question)
    assert figures(odds)["won"] == pytest.approx(result.attacker_captures, abs=1e-14)
    assert not list(found(odds, "bars"))
    bars = found(answer(WAVES, question | {"chart": True}), "first")
    assert sum(bar["figure"]["value"] for bar in bars) == pytest.approx(1)


@pytest.mark.parametrize(
    ("second", "field"),
    [
        (wave({"tank": "x"}, "wave2"), "wave2.tank"),
        (wave({"tank": 1}, "wave2", counts={"rounds": "0"}), "wave2-rounds"),
        (
            wave({"tank": 1}, "wave2", counts={"rounds": "1"}, options={"best_retreat": True}),
            "wave2-best_retreat",
        ),
    ],
)
def test_a_fault_in_a_later_wave_marks_that_wave(second, field):
    assert list(problems(WAVES, form({"tank": 1}, {"tank": 1}, waves=[second]))) == [field]


def test_options_that_clash_in_a_counterattack_or_at_sea_are_marked_there():
    clash = {"counts": {"rounds": "1"}, "options": {"best_retreat": True}, "defender": {}}
    question = form({"tank": 1}, {"tank": 1}, counter=attack({"tank": 1}, "counter", **clash))
    assert list(problems(TRADE, question)) == ["counter-best_retreat"]
    question = invasion(1, ({"tank": 1}, ""))
    question["crossing"] |= clash
    assert list(problems(INVASION, question)) == ["fleet-best_retreat"]


def test_the_ways_that_a_trade_ends_add_up():
    question = form({"tank": 1}, {"tank": 1}, counter=attack({"tank": 1}, "counter", defender={}))
    odds = answer(TRADE, question)
    assert figures(odds["headline"]) == pytest.approx(
        {"attacker_holds": 2 / 9, "retaken": 1 / 9, "fails": 2 / 3}
    )


def test_the_last_load_is_on_every_other_transport():
    odds = answer(INVASION, invasion(4, ({"tank": 1}, "1"), ({"infantry": 1}, "7")))
    result = allies.battle("1 tank, 3 inf", "2 inf", ruleset="1940")
    assert figures(odds)["attacker_captures"] == pytest.approx(result.attacker_captures)
    assert figures(odds, "text")["lands"] == "100%"


def test_loads_that_do_not_fit_are_refused():
    assert problems(INVASION, invasion(2, ({"tank": 1}, "2"), ({"infantry": 1}, ""))) == {
        "load1-transports": "These loads need 3 transports, but the fleet has 2."
    }


@pytest.mark.parametrize(
    ("kind", "question", "wanted"),
    [
        (WAVES, form({"tank": 1}, {"tank": 1}, waves=[wave({}, "wave2")]), "the units of wave 2"),
        (
            TRADE,
            form({"tank": 1}, {"tank": 1}, counter=attack({}, "counter", defender={})),
            "the counterattack’s units",
        ),
        (INVASION, invasion(1, ({}, "")), "the cargo"),
        (RAID, raid({"fighter": 1}), "the raid’s bombers"),
    ],
)
def test_what_is_missing_is_invited(kind, question, wanted):
    assert reply(kind, question)["refusal"] == {"problems": [], "invitation": f"Enter {wanted}."}


def test_an_edition_without_raids_is_marked():
    assert "no bombing raids" in problems(RAID, raid({}, ruleset="1941"))["ruleset"]


def test_the_page_has_the_notes_that_the_command_has():
    retreats = {"options": {"best_retreat": True}}
    landing = invasion(1, ({"tank": 1}, ""))
    landing["crossing"] |= retreats
    second = wave({"tank": 1}, "wave2", counts={"territory_value": "5"})
    for kind, question, words in [
        (
            INVASION,
            landing,
            'invade --fleet dd,trn --cargo tank --defender 2inf --sea-options "--best-retreat"',
        ),
        (
            WAVES,
            form({"tank": 1}, {"tank": 1}, waves=[second]),
            'odds tank tank --then "tank --territory-value 5"',
        ),
    ]:
        printed = re.findall("Note: (.*)", run("allies", *shlex.split(words)))
        assert answer(kind, question)["notes"] == printed != []
