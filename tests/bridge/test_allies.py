import pytest

import battleodds_allies as allies

from ..frontend.tools import figures, found, rows, texts
from .allies_forms import attack, form
from .tools import answer, problems, reply

ODDS = "allies.battle.odds"


def test_a_battle_is_the_librarys():
    question = form({"infantry": "3", "fighter": " 1"}, {"tank": "2"}, counts={"rounds": "2"})
    result = allies.battle("3 inf, 1 ftr", "2 tank", ruleset="1940", rounds=2)
    battle = answer(ODDS, question)
    assert figures(battle)["retreated"] == result.retreated > 0
    assert figures(battle)["ipc_swing"] == result.ipc_swing.mean()
    bars = list(found(battle, "first"))
    assert sum(bar["figure"]["value"] for bar in bars) == pytest.approx(1)
    assert bars[0]["last"] < 0 < bars[-1]["first"]
    rounds = answer("allies.battle.rounds", question)["sections"][0]
    assert [row[0] for row in rows(rounds)] == ["1", "2"]


def test_progress_is_reported():
    shares = []
    reply(ODDS, form({"tank": "2"}, {"tank": "2"}), shares.append)
    assert shares[-1] == 1


def test_an_empty_attacker_invites():
    refusal = reply(ODDS, form({}, {"tank": "1"}))["refusal"]
    assert refusal == {"problems": [], "invitation": "Enter the attacker’s units."}


def test_an_empty_territory_is_walked_into_and_may_be_lost_again():
    walk = answer(ODDS, form({"tank": 1}, {}))
    assert figures(walk, "text")["attacker_captures"] == "100%"
    assert walk["notes"] == ["The defender has no units."]
    question = form({"tank": 1}, {}, counter=attack({"tank": 1}, "counter", defender={}))
    assert figures(answer("allies.battle.trade", question))["retaken"] == pytest.approx(1 / 3)


def test_every_wrong_field_is_named_in_a_players_words():
    question = form({"mechanized_infantry": "x"}, {"aa_gun": "-1"}, counts={"landed_units": "y"})
    wrong = problems(ODDS, question)
    assert {field: message.split(" must be")[0] for field, message in wrong.items()} == {
        "attacker.mechanized_infantry": "Mechanized infantry",
        "defender.aa_gun": "AA gun",
        "landed_units": "“Units that land from the sea”",
    }


def test_a_ruleset_is_never_read_as_a_path():
    assert "no edition" in problems(ODDS, form({}, {}, ruleset="rules.toml"))["ruleset"]


def test_only_what_is_certain_is_0_or_1():
    def shown(*forces, **fields):
        return [each["text"] for each in found(answer(ODDS, form(*forces, **fields)), "value")]

    assert shown({"fighter": 40}, {"infantry": 9})[:2] == ["0%", ">99.99%"]
    for force in ({"infantry": 10}, {"infantry": 200}):
        assert not {"0%", "100%"} & {*shown(force, {"infantry": 40})}
    assert shown({"destroyer": 1}, {"transport": 1}, sea=True)[:2] == ["100%", "0%"]


def test_each_kind_has_its_fate_whether_damaged_or_not():
    result = allies.battle("4 sub", "1 cv, 2 ftr", ruleset="1940")
    question = form({"submarine": 4}, {"carrier": 1, "fighter": 2}, sea=True)
    fates, left = figures(answer(ODDS, question)), result.defender_survivors
    assert fates["defender_survivors_carrier"] == left["carrier"] + left["damaged_carrier"]
    assert fates["defender_wiped_out_carrier"] == result.defender_wiped_out["carrier"]


def test_the_retreat_rule_is_short_and_says_how_to_use_it():
    def rule(attacker, defender):
        question = form(attacker, defender, options={"best_retreat": True})
        return answer(ODDS, question)["sections"][0]

    close = rule({"infantry": 12, "tank": 6}, {"infantry": 20})
    assert 1 <= len(rows(close)) <= 10
    assert "retreat if a line fits" in texts(close)[0]
    assert texts(rule({"tank": 30}, {"infantry": 1})) == ["Never retreat."]


def test_what_has_no_effect_is_said():
    question = form({"infantry": 1}, {"infantry": 1}, bombard={"cruiser": "3"})
    assert answer(ODDS, question)["notes"] == ["2 ships do not bombard, as too few units land."]


def test_more_by_sea_than_there_are_is_put_down_to_the_landing():
    question = form({"infantry": 1}, {"infantry": 1}, landed={"infantry": "2"})
    assert "from 0 to 1" in problems(ODDS, question)["landed.infantry"]


@pytest.mark.parametrize("landed", [{}, {"infantry": "0"}])
def test_ships_with_nothing_to_cover_invite_a_landing(landed):
    question = form({"infantry": 1}, {"infantry": 1}, bombard={"cruiser": "1"}, landed=landed)
    assert "a unit that comes by sea" in reply(ODDS, question)["refusal"]["invitation"]
