import pytest

import battleodds_allies as allies

from .tools import answer, problems, reply

ODDS = "allies.battle.odds"


def form(attacker, defender, **fields):
    blank = {"ruleset": "1940", "sea": False, "bombard": {}, "counts": {}, "options": {}}
    return {**blank, "attacker": attacker, "defender": defender, **fields}


def test_a_battle_is_the_librarys():
    question = form({"infantry": "3", "fighter": " 1"}, {"tank": "2"}, counts={"rounds": "2"})
    result = allies.battle("3 inf, 1 ftr", "2 tank", ruleset="1940", rounds=2)
    battle = answer(ODDS, question)
    assert battle["retreated"] == result.retreated > 0
    assert battle["ipc_swing"] == result.ipc_swing.mean()
    assert sum(bar["chance"] for bar in battle["swing_bins"]) == pytest.approx(1)
    assert battle["swing_bins"][0]["last"] < 0 < battle["swing_bins"][-1]["first"]
    assert [each["round"] for each in answer("allies.battle.rounds", question)["rounds"]] == [1, 2]


def test_progress_is_reported():
    shares = []
    reply(ODDS, form({"tank": "2"}, {"tank": "2"}), shares.append)
    assert shares[-1] == 1


def test_an_empty_side_invites():
    refusal = reply(ODDS, form({"tank": "1"}, {}))["refusal"]
    assert refusal == {"problems": [], "invitation": "Enter the defender’s units."}


def test_every_wrong_field_is_named_in_a_players_words():
    question = form({"mechanized_infantry": "x"}, {"aa_gun": "-1"}, counts={"landed_units": "y"})
    found = problems(ODDS, question)
    assert {field: message.split(" must be")[0] for field, message in found.items()} == {
        "attacker.mechanized_infantry": "Mechanized infantry",
        "defender.aa_gun": "AA gun",
        "landed_units": "The number of units that land",
    }


def test_a_ruleset_is_never_read_as_a_path():
    assert "no edition" in problems(ODDS, form({}, {}, ruleset="rules.toml"))["ruleset"]
