"""The `battleodds allies` commands."""

import inspect

import pytest

import battleodds_allies as allies
from battleodds_allies._request.options import Options
from battleodds_cli.allies.odds import odds

from ..cli.tools import run, run_json

LAND = "3 inf, 2 art, 2 ftr", "5 inf, 1 aa"
SEA = "2 ss, ca, ftr", "2 ss, cv, ftr, trn"


def test_every_option_has_a_flag():
    keywords = {*inspect.signature(allies.battle).parameters, *Options.__annotations__}
    assert keywords - {parameter.name for parameter in odds.params} == {"options", "progress"}


@pytest.mark.parametrize(
    ("forces", "flags", "options"),
    [
        (LAND, ["--attacker-order", "art, ftr"], {"attacker_order": ["artillery", "fighter"]}),
        (LAND, ["--defender-order", "inf"], {"defender_order": ["infantry"]}),
        (LAND, ["--rounds", "2", "--retreat-at", "4"], {"rounds": 2, "retreat_at": 4}),
        (
            LAND,
            ["--best-retreat", "--territory-value", "7.5"],
            {"best_retreat": True, "territory_value": 7.5},
        ),
        (LAND, ["--bombard", "2 bb", "--landed-units", "1"], {"bombard": "2 bb", "landed": "inf"}),
        (LAND, ["--keep-land-unit", "--prune", "1e-5"], {"keep_land_unit": True, "prune": 1e-5}),
        (LAND, ["--low-luck", "--no-low-luck-aa"], {"low_luck": True, "low_luck_aa": False}),
        (LAND, ["--ruleset", "anniversary"], {"ruleset": "anniversary"}),
        (("ftr", "aa"), ["--lone-aa-fires"], {"lone_aa_fires": True}),
        (("ftr", "ftr"), ["--sea"], {"sea": True}),
        (SEA, ["--attacker-submerge"], {"attacker_submerge": True}),
        (SEA, ["--defender-submerge"], {"defender_submerge": True}),
    ],
)
def test_json_is_the_librarys_answer(forces, flags, options):
    answer = run_json("allies", "odds", *forces, *flags)
    assert answer == allies.battle(*forces, **options).to_dict() != allies.battle(*forces).to_dict()


def test_json_of_rounds_waves_and_units():
    rounds = run_json("allies", "odds", *LAND, "--by-round")["by_round"]
    assert rounds == [summary.to_dict() for summary in allies.by_round(*LAND)]

    flags = (
        "--low-luck",
        "--then",
        "2 tanks, inf --rounds 1 --attacker-order 'tank, inf' --no-low-luck",
    )
    second = allies.Wave("2 tanks, inf", rounds=1, attacker_order="tank", low_luck=False)
    expected = allies.waves([LAND[0], second, "inf"], LAND[1], low_luck=True)
    assert run_json("allies", "odds", *LAND, *flags, "--then", "inf") == expected.to_dict()

    assert run_json("allies", "units", "--ruleset", "1941") == allies.load_ruleset("1941").to_dict()


def test_piped_text_is_plain_and_has_every_section():
    text = run("allies", "odds", *SEA, "--best-retreat", "--by-round")
    for title in (
        "When to retreat",
        "Stalemate",
        "Likeliest survivors",
        "Mean survivors",
        "Round by round",
    ):
        assert title in text
    assert "\x1b" not in text
    assert " \n" not in text
    assert "Captures" not in text


def test_a_wave_that_is_never_fought_is_shown_as_such():
    lines = [
        line.split() for line in run("allies", "odds", "inf", "aa", "--then", "tank").splitlines()
    ]
    assert ["Wave", "2", "0%"] in lines


@pytest.mark.parametrize(
    "words", [[*LAND, "--by-round"], [*SEA, "--then", "bb"], ["inf", "aa", "--by-round"]]
)
def test_pictures_are_drawn(words, tmp_path):
    run("allies", "odds", *words, "--plot", tmp_path / "odds.png")
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")


def test_a_rulesets_text_stays_text(write, tmp_path):
    title = r"[bold]$\frac$ :smile:[/]"
    rules = write(f"extends = '1942'\ntitle = '{title}'\n[units.'戦車']\nbased_on = 'tank'")
    assert run("allies", "units", "--ruleset", rules).startswith(title)
    text = run("allies", "odds", "戦車", "inf", "--ruleset", rules, "--plot", tmp_path / "a.svg")
    assert text.startswith(title)
    assert "1 戦車" in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["odds", "3 infantri", "inf"], "did you mean infantry"),
        (["odds", "-1 inf", "inf"], "is negative"),
        (["odds", "inf", "inf", "--rounds", "-1"], "rounds must be a whole number"),
        (["odds", "dd", "dd", "--bombard", "bb"], "at sea"),
        (["odds", "inf", "inf", "--then", "inf", "--by-round"], "--by-round cannot go with --then"),
        (["odds", "inf", "inf", "--then", "inf --sea"], "in --then 'inf --sea': No such option"),
        (["odds", "inf", "inf", "--then", "inf --bombard 'bb"], "No closing quotation"),
        (["odds", "inf", "inf", "--then", "infantri"], "wave 2: attacker: 'infantri'"),
        (["units", "--ruleset", "missing.toml"], "no ruleset file"),
    ],
)
def test_a_wrong_call_gets_one_line(words, message):
    (line,) = run("allies", *words, status=2).splitlines()
    assert message in line
