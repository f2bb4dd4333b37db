import itertools

import pytest

import battleodds_planner as planner

from .tools import refused

TERRITORIES = [name for names in planner.CLASSIC_CONTINENTS.values() for name in names]


def found(odds, typed):
    """The territory that a name is taken for."""
    stacks = {"Argentina": 3, typed: 0}
    return list(planner.conquest(odds, stacks, {"Peru": 1}).stacks)[1]


def test_the_classic_map_is_whole():
    assert [len(names) for names in planner.CLASSIC_CONTINENTS.values()] == [9, 4, 7, 6, 12, 4]
    assert len(set(map(frozenset, planner.CLASSIC_BORDERS))) == len(planner.CLASSIC_BORDERS) == 83
    assert set(itertools.chain(*planner.CLASSIC_BORDERS)) == set(TERRITORIES)


def test_every_name_is_itself_in_any_case(odds):
    names = [name for name in TERRITORIES if name not in ("Argentina", "Peru")]
    assert [found(odds, name.upper()) for name in names] == names


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("kam", "Kamchatka"),
        ("N. Africa", "North Africa"),
        ("northafrica", "North Africa"),
        ("west europe", "Western Europe"),
        ("e aus", "Eastern Australia"),
        ("Western U.S.", "Western United States"),
        ("w us", "Western United States"),
        ("wus", "Western United States"),
        ("nwt", "Northwest Territory"),
        ("GB", "Great Britain"),
        ("middle-east", "Middle East"),
        ("indo", "Indonesia"),
        ("Southeast Asia", "Siam"),
        (" Québec ", "Quebec"),
    ],
)
def test_names_as_people_type_them(odds, typed, name):
    assert found(odds, typed) == name


@pytest.mark.parametrize(
    ("changes", "argument", "words"),
    [
        ({"targets": {"Brasil": 1}}, "targets", "not on the classic map; did you mean Brazil?"),
        ({"targets": {"ind": 1}}, "targets", "'ind' could be India or Indonesia"),
        ({"targets": {"Asia": 1}}, "targets", "'Asia' is a continent"),
        ({"targets": {"north america": 1}}, "targets", "is a continent"),
        ({"targets": {"South Asia": 1}}, "targets", "not on the classic map"),
        ({"targets": {".": 1}}, "targets", "not on the classic map"),
        ({"stacks": {"Atlantis": 1}}, "stacks", "'Atlantis'"),
        ({"stacks": {3: 1}}, "stacks", "must be text"),
        ({"targets": {"Brazil": 1, "Japan": 1}}, "targets", "no stack can reach 'Japan'"),
        ({"targets": {"peru": 1}}, "targets", "'Peru' is on both sides"),
        ({"through": {"Peru": 1}}, "through", "'Peru' is on both sides"),
        ({"through": {"bra": 1}}, "through", "'Brazil' is both a target and in through"),
        ({"through": ["Argentina"]}, "through", "the defenders of 'Argentina'"),
        ({"through": ["Brazil"]}, "through", "nothing need be taken"),
        ({"through": "Argentina"}, "through", "names with their troops"),
        ({"targets": {"Brazil": 1, "BRA": 2}}, "targets", "'Brazil' is named twice"),
        ({"targets": {"Brazil": 0}}, "targets", "the troops in 'Brazil'"),
        ({"stacks": {"Peru": -1}}, "stacks", "the troops in 'Peru'"),
        ({"stacks": {}}, "stacks", "from 1 to 26"),
        ({"targets": ["Brazil"]}, "targets", "names with their troops"),
        ({"targets": dict.fromkeys(TERRITORIES[:17], 1)}, "targets", "from 1 to 16"),
        ({"through": dict.fromkeys(TERRITORIES[-16:], 1)}, "through", "16 territories together"),
        ({"place": 19_996}, "place", "at most 20,000 troops"),
        ({"place": -1}, "place", "whole number"),
        ({"balanced": "yes"}, "balanced", "Balance"),
        ({"borders": "europe"}, "borders", "pairs of names"),
        ({"borders": ["ab"]}, "borders", "pair of names, not 'ab'"),
        ({"borders": [("a", "A")]}, "borders", "'a' cannot border itself"),
        ({"borders": itertools.repeat(("a", "b"))}, "borders", "at most 10,000"),
        ({"borders": [("Peru", "Brazil 2")]}, "targets", "'Brazil' is in none of the borders"),
    ],
)  # fmt: skip
def test_a_wrong_question_is_refused_by_name(odds, changes, argument, words):
    question = {"stacks": {"Peru": 5}, "targets": {"Brazil": 1}} | changes
    assert words in refused(argument, planner.conquest, odds, **question)


def test_no_stack_attacks_through_another(odds):
    borders = [("a", "b"), ("b", "c")]
    plan = planner.conquest(odds, {"a": 50, "b": 1}, {"c": 1}, borders)
    assert plan.win_chance == pytest.approx(15 / 36)
