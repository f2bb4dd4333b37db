"""A ruleset given as a mapping with a file's keys."""

import dataclasses
import tomllib
from pathlib import Path
from types import MappingProxyType

import numpy as np
import pytest

import battleodds_allies as allies
from battleodds import InputError


@pytest.mark.parametrize("name", ["format_1.toml", "format_2.toml"])
def test_a_mapping_gives_what_its_file_does(name):
    path = Path(__file__).with_name(name)
    given, read = (
        allies.load_ruleset(tomllib.loads(path.read_text("utf-8"))),
        allies.load_ruleset(path),
    )
    assert dataclasses.replace(given, name=read.name, title=read.title) == read


def test_python_s_own_types_are_taken():
    tank = MappingProxyType({"attack": np.int64(6), "spellings": ("panzer",)})
    rules = {"extends": "1942", "units": {"tank": tank}}
    assert allies.battle("1 panzer", "1 inf", ruleset=rules).attacker_wins == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"extends": "1942", "units": {"tank": {"atack": 4}}}, "units.tank.atack .* attack"),
        ({"extends": "1942", "units": {"tank": {"attack": None}}}, "whole number"),
        ({"extends": "1942", "units": {"tank": {"attack": True}}}, "not true"),
        ({1942: "extends"}, "1942 is not a key"),
    ],
)
def test_a_mistake_is_named(rules, words):
    with pytest.raises(InputError, match=words):
        allies.load_ruleset(rules)


def test_a_title_may_have_the_invisible_signs_of_its_script():
    title = "قانون\u200cها\u200f"
    assert allies.load_ruleset({"extends": "1942", "title": title}).title == title


def test_a_format_in_quotes_is_told_the_real_formats():
    with pytest.raises(InputError, match="from 1 to 3 without quotes"):
        allies.load_ruleset({"format": "2", "extends": "1942"})
