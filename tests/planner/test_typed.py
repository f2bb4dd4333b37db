import pytest

from battleodds import risk
from battleodds_frontend.planner.typed import parse_borders, parse_stacks, parse_targets

from .tools import refused


@pytest.mark.parametrize(
    "text",
    [
        "North Africa 12, Egypt 7",
        "North Africa 12,Egypt 7,",
        "North Africa: 12; Egypt=7",
        " 12 North Africa\r\n7 Egypt\n",
        "North Africa:12,7 Egypt",
    ],
)
def test_stacks(text):
    assert parse_stacks(text) == {"North Africa": 12, "Egypt": 7}


def test_names_may_end_in_numbers_and_targets_have_modifiers():
    text = "Zone 5 1,000, Zone 6: 12, t1 3:capital+wall, Zone 7: 2:zombie"
    assert parse_targets("targets", text, risk.Rules()) == {
        "Zone 5": 1000,
        "Zone 6": 12,
        "t1": risk.Territory(3, capital=True, wall=True),
        "Zone 7": risk.Territory(2, zombie_defender=True),
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Brazil", "such as 'Brazil 5', not 'Brazil'"),
        ("12", "not '12'"),
        ("Brazil 2.5", "whole number"),
        ("Brazil 3, brazil 4", "'brazil' is named twice"),
        ("Brazil 3:capital", "whole number"),
        ("a" + " 1" * 500, "such as 'Brazil 5'"),
    ],
)
def test_wrong_stacks(text, words):
    assert words in refused("stacks", parse_stacks, text)


def test_a_whole_stack_has_a_troop():
    assert "one stays behind" in refused("stacks", parse_stacks, "Peru 0", stack=True)


def test_a_wrong_modifier_names_its_territory():
    assert "'Peru'" in refused("through", parse_targets, "through", "Peru 3:castle", risk.Rules())


@pytest.mark.parametrize(
    "text",
    [
        "Old Town-b-c, b-d",
        "Old Town - b – c; b--d;",
        "# A map\r\nOld Town-b\r\n\r\nb-c  # a bridge\r\nb-d",
        '"Old Town",b\nb;c;\nb\td\n,,\n',
    ],
)
def test_borders(text):
    assert parse_borders(text) == [("Old Town", "b"), ("b", "c"), ("b", "d")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a-b, c", "in borders, 'c' must be"),
        ("a-b\nb-\n", "in line 2 of borders, 'b-' must be"),
        ("a, b, c", "'a' must be"),
        ("# nothing", "no border"),
        ("a-b," * 300_000, "at most 1,000,000 characters"),
    ],
    ids=range(5),
)
def test_wrong_borders(text, words):
    assert words in refused("borders", parse_borders, text, ["a", "b", "c"])
