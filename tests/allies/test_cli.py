"""The `battleodds allies` commands."""

import inspect
import re
import shlex

import click
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies.internal import OPTIONS, Option
from battleodds_cli.allies import commands
from battleodds_cli.allies.flags import battle_options
from battleodds_cli.canvas import ATTACKER, DEFENDER
from battleodds_cli.options import Command

from ..cli.tools import run, run_json

LAND = "3 inf, 2 art, 2 ftr", "5 inf, 1 aa"
SEA = "2 ss, ca, ftr", "2 ss, cv, ftr, trn"
INVADE = shlex.split(
    'invade --fleet "dd, 3 trn" --enemy-fleet ss --cargo "inf, tank;" --cargo "2 inf" '
    '--defender "2 inf" --overland ftr'
)


@pytest.mark.parametrize(
    ("command", "call", "refused"),
    [
        ("odds", allies.battle, set()),
        ("odds", allies.trade, set()),
        ("advise", allies.advise, {"rounds"}),
        ("invade", allies.invasion, {"landed", "landed_units"}),
    ],
)
def test_every_keyword_has_a_flag(command, call, refused):
    keywords = {*inspect.signature(call).parameters, *OPTIONS} - {"options", "progress"}
    assert keywords - {each.name for each in commands.commands[command].params} == refused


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
        (
            LAND,
            ["--strafe", "5%", "--retreat-air-only"],
            {"strafe": 0.05, "retreat_air_only": True},
        ),
        (
            LAND,
            ["--protect-air", "0", "--retreat-below", "0.3"],
            {"protect_air": 0, "retreat_below": 0.3},
        ),
        (
            LAND,
            ["--best-retreat", "--territory-value", "-9"],
            {"best_retreat": True, "territory_value": -9},
        ),
        (LAND, ["--landed", "2 inf", "--rounds", "1"], {"landed": "2 inf", "rounds": 1}),
        (
            LAND,
            ["--ruleset", "1940", "--attacker-tech", "jet fighters", "--attacker-tech", "radar"],
            {"ruleset": "1940", "attacker_tech": ["jet_fighters", "radar"]},
        ),
        (SEA, ["--stranded-lost"], {"stranded_lost": True}),
        (("ftr", "aa"), ["--lone-aa-fires"], {"lone_aa_fires": True}),
        (("ftr", "ftr"), ["--sea"], {"sea": True}),
        (SEA, ["--attacker-submerge"], {"attacker_submerge": True}),
        (SEA, ["--defender-submerge"], {"defender_submerge": True}),
    ],
)
def test_json_is_the_librarys_answer(forces, flags, options):
    answer = run_json("allies", "odds", *forces, *flags)
    assert answer == allies.battle(*forces, **options).to_dict() != allies.battle(*forces).to_dict()

    # The report has all that it takes to ask again.
    report = run("allies", "odds", *forces, *flags)
    rows = dict(re.findall(r"^(\w.*?): (.*)", report, re.MULTILINE))
    again = ["--sea" if ", at sea" in report else "--land", *shlex.split(rows.get("Options", ""))]
    again += re.findall(r"\((--ruleset) (.*)\)", rows["Rules"])[0] if "ruleset" in options else []
    for side in ("Attacker", "Defender"):
        again += [f"--{side.lower()}-order", rows.get(f"{side}'s order of loss", "")]
    assert run_json("allies", "odds", *forces, *again) == answer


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


def test_json_of_trades_invasions_and_advice():
    flags = (
        "--counter",
        "4 tank --rounds 2",
        "--counter-options",
        "--low-luck",
        "--reinforcements",
        "aa",
    )
    reply = "4 tank", "aa", {"rounds": 2, "low_luck": True}
    assert run_json("allies", "odds", *LAND, *flags) == allies.trade(*LAND, *reply).to_dict()
    assert run_json("allies", "advise", *LAND, *flags) == allies.advise(*LAND, *reply).to_dict()

    forces = "dd, 3 trn", "ss", ["inf, tank", "", "2 inf"], "2 inf", "ftr", {"rounds": 1}
    expected = allies.invasion(*forces, keep_land_unit=True).to_dict()
    assert (
        run_json("allies", *INVADE, "--sea-options", "--rounds 1", "--keep-land-unit") == expected
    )


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        (["odds", "10 inf", "40 inf"], ["Attacker captures <0.01%", "Defender wins >99.99%"]),
        (["odds", "9 tank", "inf", "--best-retreat"], ["Never retreat."]),
        (["odds", *LAND, "--attacker-order", "inf, art, inf"], ['entry 3 ("infantry") has no']),
        (["odds", *LAND, "--then", "inf", "--distributions"], ["The swing is the"]),
        (["odds", *LAND, "--counter", "inf --strafe 9%"], ["Counterattack, options: --strafe 9%"]),
        (
            ["advise", "3 tank", "inf", "--counter", "9 inf"],
            ["countered by 9 infantry", "Retreat:"],
        ),
        (
            [*INVADE, "--sea-battle", "--sea-options", "--best-retreat", "--retreat-below", "50%"],
            ["tank; nothing; 2 infantry", "If a round has just left", "3 loads ashore: when to"],
        ),
    ],
)
def test_reports_say(words, lines):
    text = " ".join(run("allies", *words).split())
    assert [line for line in lines if line not in text] == []


def test_a_plan_is_typed_as_it_is_asked():
    later = allies.Wave("2 tanks", joining="1 inf, 1 ftr", leaving="aa", bombard="bb, ca")
    expected = allies.waves(["3 inf", later], "2 inf, aa", "2 inf", "inf").to_dict()
    battle, reply = (
        ["allies", "odds", "3 inf", "2 inf, aa"],
        ["--counter", "2 inf", "--reinforcements", "inf"],
    )
    inside = "2 tanks --joining 1 inf, 1 ftr --leaving aa --bombard 'bb, ca'"
    assert run_json(*battle, "--then", inside, *reply) == expected
    outside = ["--then", "2 tanks --bombard bb, ca", "--joining", "1 inf, 1 ftr", "--leaving", "aa"]
    assert run_json(*battle, *outside, *reply) == expected
    bought = run_json("allies", "buy", *battle[2:], "--then", inside, *reply, "--budget", "3")
    asked = {"counter": "2 inf", "reinforcements": "inf", "budget": 3}
    assert bought == allies.purchase(["3 inf", later], "2 inf, aa", **asked).to_dict()


def test_aircraft_that_win_at_sea_have_not_failed():
    lines = [
        " ".join(line.split()[:-1] or "")
        for line in run("allies", "odds", "2 ftr", "dd", "--counter", "ss").splitlines()
    ]
    wins = allies.battle("2 ftr", "dd").attacker_wins
    assert f"Wins, with no ship there to strike back at {wins:.2%}" in lines
    assert f"The attack fails {1 - wins:.2%}" in lines


def test_the_report_of_waves_does_without_their_joint_distribution(monkeypatch):
    monkeypatch.delattr("battleodds_allies._solving.solution.fight_apart")
    for flag in ("--then", "--counter"):
        text = run("allies", "odds", *LAND, flag, "3 tank --best-retreat", "--keep-land-unit")
        assert "Mean swing" in text


def test_piped_text_is_plain_and_has_every_section():
    text = run("allies", "odds", *SEA, "--best-retreat", "--by-round", "--full")
    for title in (
        "When to retreat",
        "Stalemate",
        "Likeliest survivors",
        "Unit by unit",
        "Round by round",
    ):
        assert title in text
    assert "\x1b" not in text
    assert " \n" not in text
    assert "captures" not in text


def test_a_wave_that_is_never_fought_is_shown_as_such():
    lines = [
        line.split() for line in run("allies", "odds", "inf", "aa", "--then", "tank").splitlines()
    ]
    assert ["Wave", "2", "0%"] in lines


@pytest.mark.parametrize(
    ("words", "chances"),
    [
        (["odds", *LAND, "--by-round"], lambda r: [r["attacker_captures"], r["defender_wins"]]),
        (["odds", *SEA, "--then", "bb"], lambda r: [sum(r["won"]), 1 - r["defender_destroyed"]]),
        (
            ["odds", *LAND, "--counter", "3 inf"],
            lambda r: [r["attacker_holds"], 1 - r["attacker_captures"]],
        ),
        (INVADE, lambda r: [r["attacker_captures"], 1 - r["attacker_captures"]]),
    ],
)
def test_a_pictures_bars_are_as_long_as_the_chances(words, chances, tmp_path):
    expected = np.array(chances(run_json("allies", *words, "--plot", tmp_path / "odds.png")))
    pixels = imread(tmp_path / "odds.png")[..., :3]
    lengths = np.array(
        [(abs(pixels - to_rgb(c)).max(axis=2) < 0.01).sum(axis=1) for c in (ATTACKER, DEFENDER)]
    )
    across = lengths[:, lengths.sum(axis=0).argmax()]  # the widest line is that of the odds
    assert across / across.max() == pytest.approx(expected / expected.max(), abs=0.01)


def test_a_picture_has_its_figures_in_words(tmp_path):
    run("allies", "odds", "inf", "aa", "--by-round", "--plot", tmp_path / "odds.svg")
    texts = re.findall(r"<!-- (.*?) -->", (tmp_path / "odds.svg").read_text())
    said = {"1 infantry v 1 AA gun", "Attacker captures 100%", "mean 5.00", "Attacker units"}
    assert said <= {*texts}


def test_a_rulesets_text_stays_text(write, tmp_path):
    title = r"[bold]$\frac$ :smile:[/]"
    rules = write(f"extends = '1942'\ntitle = '{title}'\n[units.'戦車']\nbased_on = 'tank'")
    assert run("allies", "units", "--ruleset", rules).startswith(title)
    text = run("allies", "odds", "戦車", "inf", "--ruleset", rules, "--plot", tmp_path / "a.svg")
    assert f"Rules: {title}" in text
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
        (["odds", "inf", "inf", "--joining", "inf"], "which wave --joining comes before"),
        (["odds", "inf", "inf", "--counter", "inf --joining inf"], "No such option"),
        (["odds", "inf", "inf", "--reinforcements", "inf"], "needs --counter"),
        (["odds", "inf", "inf", "--counter", "inf --strafe 200"], "strafe must be from 0% to"),
        (["advise", "inf", "inf", "--counter", ""], "the counterattack has no units"),
        ([*INVADE, "--cargo", "inf"], "the fleet has 3, but cargo has 4"),
        (["units", "--ruleset", "missing.toml"], "no ruleset file"),
    ],
)
def test_a_wrong_call_gets_one_line(words, message):
    (line,) = run("allies", *words, status=2).splitlines()
    assert message in line


def test_a_repeated_force_adds_up():
    battle = "allies", "odds", "3 inf", "2 inf"
    found = run_json(*battle, "--bombard", "bb", "--bombard", "ca")
    assert found["options"]["bombard"] == {"battleship": 1, "cruiser": 1}
    assert "once" in run(*battle, "--counter", "inf", "--counter", "tank", status=2)


@pytest.mark.parametrize("words", [["odds", "inf", "inf"], ["raid", "bomber"]])
def test_a_report_names_the_file_of_house_rules(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ours.toml").write_text('extends = "1942"', "utf-8")
    assert "ours.toml" in run("allies", *words, "--ruleset", "ours.toml")


def test_a_raids_headline_gives_the_balance_and_not_the_loss():
    """One bomber does 1 damage five times in six, and loses 12 IPC the sixth."""
    assert "comes out 1.17 IPC behind" in run("allies", "raid", "bomber", "--cap", 1)


def test_an_axis_of_chances_is_labelled_exactly(tmp_path):
    """The tallest bar is 17%, for which steps of 2.5% would be rounded to 2%, 5%, 8%."""
    raid = "raid", "3 bombers", "--ruleset", "AA50", "--attacker-tech", "heavy bombers"
    run("allies", *raid, "--plot", tmp_path / "raid.svg")
    labels = re.findall(r"<!-- ([\d.]+)% -->", (tmp_path / "raid.svg").read_text())
    steps = np.diff(list(map(float, labels)))
    assert set(steps[steps > 0]) in ({2}, {2, 5})


@pytest.mark.parametrize(
    "words",
    [
        ["odds", "6 inf, 2 art, 2 tanks, ftr, bomber", "7 inf, tank, ftr, aa"],
        ["odds", *SEA],
        ["odds", *LAND, "--counter", "3 inf"],
        ["advise", *LAND],
        ["buy", *LAND, "--chance", "99%"],
        ["raid", "5 bombers"],
        INVADE,
    ],
)
def test_a_plain_report_fits_a_screen_and_leads_with_the_answer(words):
    lines = run("allies", *words).splitlines()
    assert len(lines) <= 24
    assert re.search(r"\d\.\d\d", lines[1 + ("IPC swing" in lines[1])])  # under any headings


def test_a_new_option_gets_its_flag_from_its_description(monkeypatch):
    option = Option("choice", "Losses", "Who chooses", "Who chooses", choices=("us", "them"))
    monkeypatch.setitem(OPTIONS, "chooser", option)
    command = click.command(cls=Command)(battle_options()(lambda **typed: typed))
    shown = " ".join(command.get_help(click.Context(command)).split())
    assert "--chooser us|them Who chooses. Retreat:" in shown
    assert command.make_context("", ["--chooser", "us"]).params["chooser"] == "us"
    assert option.checked("chooser", "us") == "us"
    with pytest.raises(InputError, match='chooser must be "us" or "them"'):
        option.checked("chooser", "all")


def test_a_repeated_order_adds_up():
    twice = "--attacker-order", "ftr", "--attacker-order", "art"
    found = run_json("allies", "odds", *LAND, *twice)["options"]["attacker_order"]
    assert found == ["fighter", "artillery", "infantry"]


def test_a_unit_that_is_never_there_to_leave_is_noted():
    later = ["--then", "tank --leaving inf, ftr --joining ftr", "--then", "tank --leaving ftr"]
    said = run("allies", "odds", "2 inf", "3 inf", *later)
    assert re.findall(r"No .* is there to leave.*", said) == [
        "No fighter is there to leave before wave 2."
    ]
