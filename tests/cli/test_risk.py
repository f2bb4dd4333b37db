import csv
import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.image import imread

from battleodds import risk
from battleodds.internal.risk.modifiers import Modifiers
from battleodds_cli.canvas import ATTACKER, DEFENDER
from battleodds_cli.main import main
from battleodds_frontend.risk.dice import modifier_names

from ..risk.twins import load
from .tools import run, run_json

COMMANDS = ["odds 30 15", "needed 50", "path 40 3 5:capital 1", "grid 1-10 1-10"]


def said(*words):
    """What a Risk command prints, on one line and without its bars."""
    return " ".join(re.sub("[█▏▎▍▌▋▊▉]", "", run("risk", *words)).split())


def test_odds_shows_the_answer_at_a_glance():
    shown = run("risk", "odds", 30, 15, "--capital", "--balanced")
    for part in (
        "81.01%",
        "22.3  14 to 30 in 9 battles of 10",
        "█",
        "do not include the troop left behind",
    ):
        assert part in shown


def test_json_is_the_librarys_result_in_full():
    battle = load(wall=True, zombie_defender=True).battle(1000, 1000, True, stop_until=5)
    words = "odds 1,000 1_000 --wall --zombie-defender --balanced --stop-until 5 --keep 200"
    extras = {"stack": False, "keep": 200, "win_chance_keeping": battle.win_chance_keeping(200)}
    assert run_json("risk", *words.split()) == battle.to_dict() | extras


def test_stack_adds_one_to_every_attacker_count():
    plain = run_json("risk", "odds", 30, 25, "--stop-until", 4, "--keep", 9)
    stack = run_json("risk", "odds", 31, 25, "--stop-until", 5, "--keep", 10, "--stack")
    assert stack == plain | {"attackers": 31, "stop_until": 5, "keep": 10, "stack": True}
    assert run_json("risk", "needed", 50, "--chance", "99%", "--stack")["troops_needed"] == 72
    assert run_json("risk", "path", 5, 3, "--stack")["win_chance"] == pytest.approx(0.6416229)
    assert run_json("risk", "grid", 2, 1, "--stack")["win_chance"] == [[15 / 36]]
    assert "Attackers: include the troop left behind" in run("risk", "odds", 3, 1, "--stack")


def test_a_fair_chance_is_never_shown_as_certain():
    assert "Attacker wins >99.99% Defender holds <0.01%" in said("odds", 900, 1)
    assert "Attacker wins 100% Defender holds 0%" in said("odds", 900, 1, "--balanced")


def test_what_needs_no_dice_is_shown_as_certain():
    assert "50% 1 100%" in said("needed", 0, "--chance", 50)
    assert "Whole path taken 0%" in said("path", 3, 1, 1, 1, 1)


@pytest.mark.parametrize(
    ("typed", "chance"),
    [("80%", 0.8), ("80", 0.8), ("0.8", 0.8), ("0,8", 0.8), ("80,5%", 0.805), ("0.5 %", 0.005)],
)
def test_a_chance_as_players_type_it(typed, chance):
    data = run_json("risk", "needed", 50, "--chance", typed)
    assert (data["chance"], data["troops_needed"]) == (chance, load().troops_needed(50, chance))


def test_the_ladder_ends_at_certainty_only_when_balanced():
    assert run_json("risk", "needed", 50)["ladder"][-1]["chance"] == 0.999
    top = run_json("risk", "needed", 50, "--balanced")["ladder"][-1]
    assert top == {"chance": 1, "troops_needed": 55, "win_chance": 1}


def test_needed_for_a_path_a_territory_and_a_defence():
    def needed(*words):
        return run_json("risk", "needed", *words, "--chance", "90%")

    capital = risk.Territory(5, capital=True)
    assert needed(3, "5:capital")["troops_needed"] == load().troops_needed([3, capital], 0.9)
    assert needed("5:capital") == needed(5, "--capital")
    assert [rules["defend_dice"] for rules in needed(3, "5:capital")["rules"]] == [2, 3]
    assert needed(40, "--hold")["defenders_needed"] == load().defenders_needed(40, 0.9)


def test_territories_as_players_type_them():
    typed = ["1", "1:plain", "1:Capital+wall", "1,000:zombie,wall", "1:4d6"]
    path = run_json("risk", "path", 9, *typed, "--capital")
    assert [rules["defend_dice"] for rules in path["rules"]] == [3, 2, 4, 3, 4]
    assert (path["defenders"][3], path["rules"][3]["ties"]) == (1000, "attacker")


def command(*words):
    return CliRunner().invoke(main, ["risk", *words], catch_exceptions=False)


def test_a_missing_table_is_built_once_and_said_so(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLEODDS_TABLES", str(tmp_path / "new"))
    first = command("path", "12", "8:d8+d6", "--json")
    assert first.stderr.startswith("Built the table for 3d6 v d8+d6")
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["risk-3d6-2d8_6-defender.h5"]
    again = command("odds", "12", "8", "--defend-commanders", "1", "--json")
    assert again.stderr == ""
    for result in (first, again):
        assert json.loads(result.stdout)["win_chance"] == pytest.approx(
            0.6435713585242824, abs=1e-14
        )


def test_a_tables_folder_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BATTLEODDS_TABLES", str(tmp_path / "file" / "tables"))
    message = run("risk", "odds", 3, 2, "--attack-dice", 1, "--defend-dice", 1, status=1)
    assert f"{tmp_path / 'file' / 'tables'}, cannot be written" in message


def test_a_mistyped_tables_folder_builds_nothing(tmp_path):
    assert "does not exist" in run("risk", "odds", 3, 2, "--tables", tmp_path / "typo", status=1)


def test_what_a_win_costs():
    shown = said("odds", 10, 6)
    assert "Mean losses Attacker 4.8" in shown
    assert "If it wins 3.9" in shown
    assert "If it holds" not in said("odds", 900, 1, "--balanced")
    assert "Attacker loses 5.2 on average" in said("path", 10, 3, 4)


def test_a_grid_as_csv_has_every_digit(tmp_path):
    run("risk", "grid", "0-40", "10-1,000:10", "--csv", tmp_path / "grid.csv")
    text = (tmp_path / "grid.csv").read_text()
    assert text == run("risk", "grid", "0-40", "10-1,000:10", "--csv", "-")
    heading, *rows = csv.reader(text.splitlines())
    assert heading[:3] == ["attackers", "10", "20"]
    expected = load().win_chance(np.arange(41)[:, None], np.arange(10, 1001, 10))
    assert np.array_equal(np.array(rows, float)[:, 1:], expected)


def test_a_large_grid_prints_a_selection_and_says_so():
    assert "\n  3  92  66  47\n" in run("risk", "grid", "1-3", "1-3")
    assert "This is a selection" in run("risk", "grid", "1-100", "1-100")


@pytest.fixture
def drawn(tmp_path, monkeypatch):
    """Run a command with --plot, and give the figure that it saved."""
    figures, save = [], Figure.savefig

    def keep(figure, *arguments, **options):
        figures.append(figure)
        save(figure, *arguments, **options)

    def draw(words, name="picture.png"):
        run("risk", *words.split(), "--plot", tmp_path / name)
        return figures[-1]

    monkeypatch.setattr(Figure, "savefig", keep)
    return draw


def test_the_picture_of_a_battle_has_a_bar_for_each_outcome(drawn, tmp_path):
    odds, *histograms = drawn("odds 6 4 --balanced").axes
    for axes, balanced in zip(histograms, (True, False), strict=True):
        lost, killed, chances = load().battle(6, 4, balanced).outcomes
        bars = {round(bar.get_center()[0]): bar.get_height() for bar in axes.patches}
        assert bars == pytest.approx(dict(zip(6 - lost - (4 - killed), chances, strict=True)))
    assert "Attacker wins 87.63%" in [text.get_text() for text in odds.get_legend().get_texts()]
    pixels = imread(tmp_path / "picture.png")[..., :3]
    attacker, defender = (abs(pixels - to_rgb(c)).max(axis=2) < 0.01 for c in (ATTACKER, DEFENDER))
    assert attacker.sum() > 3 * defender.sum() > 10_000


def test_the_picture_of_a_path_names_and_measures_its_territories(drawn, tmp_path):
    _, axes, _ = drawn("path 9 3 5:wall", "picture.SVG").axes
    expected = load().path(9, [3, risk.Territory(5, wall=True)]).capture_chances
    assert [bar.get_width() for bar in axes.patches] == expected.tolist()
    assert [label.get_text() for label in axes.get_yticklabels()] == ["1: 3", "2: 5 wall"]
    assert ElementTree.parse(tmp_path / "picture.SVG").getroot().tag.endswith("svg")


def test_the_picture_of_a_grid_has_attackers_going_up(drawn):
    (image,) = drawn("grid 1-30 11-35").axes[0].images
    assert (image.origin, list(image.get_extent())) == ("lower", [10.5, 35.5, 0.5, 30.5])
    expected = load().win_chance(np.arange(1, 31)[:, None], np.arange(11, 36))
    assert np.array_equal(image.get_array(), expected)


def test_pictures_of_next_to_nothing(drawn):
    heights = [bar.get_height() for bar in drawn("odds 1 10_000").axes[1].patches]
    assert sum(heights) == pytest.approx(1, abs=1e-3)
    assert drawn("grid 2 2").axes[0].images[0].get_array().shape == (1, 1)


def test_a_picture_without_matplotlib(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "plot extra" in run("risk", "odds", 3, 2, "--plot", tmp_path / "a.png", status=2)


@pytest.mark.parametrize("option", ["--plot", "--csv"])
@pytest.mark.parametrize("name", ["missing/out.png", "folder.png"])
def test_an_output_that_cannot_be_written(option, name, tmp_path):
    (tmp_path / "folder.png").mkdir()
    message = run("risk", "grid", 2, 2, option, tmp_path / name, status=2)
    assert message.startswith("Error: cannot write")
    assert message.count("\n") == 1
    assert list(tmp_path.rglob("*")) == [tmp_path / "folder.png"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("odds -3 5", "attackers must be a whole number from 1 to 10,000,000,000, not -3"),
        ("odds 3 2.5", "defenders must be a whole number such as 30 or 1,000, not '2.5'"),
        ("odds 3 1,00", "not '1,00'"),
        ("odds 3 0", "defenders must be"),
        ("odds 1 5 --stack", "as one stays behind"),
        ("odds 5 5 --stop-until 5", "somebody is left to attack"),
        ("odds 5 5 --stop-until 5 --stack", "somebody is left to attack"),
        ("odds 5 5 --keep -1", "--keep must be"),
        ("odds 5 5 --attack-dice 9", "attack_dice must be"),
        ("odds 5 5 --plot odds.jpg", ".png or .svg"),
        ("needed 5 --chance 1", "write 1% or 100%"),
        ("needed 5 --chance 100%", "fair dice"),
        ("needed 5 --chance 101", "at most 100%"),
        ("needed 5 --chance nan", "such as 80%"),
        ("needed 5 --chance 1e-20", "too small to resolve"),
        ("needed 5 6 --hold", "one count"),
        ("path 5 3:castle", "capital, wall, zombie"),
        ("path 5 3:plain+wall", "cannot go with wall"),
        ("odds 5 5 --defend-bonus one", "defend_bonus must be whole numbers"),
        ("odds 5 5 --attack-bonus 6", "too lopsided"),
        ("needed 10,000,000 1", "limit of 20,000 attackers"),
        ("path 1,000,000 3", "to 20,000"),
        ("path 20,002 3 --stack", "to 20,001, as one stays behind, not 20,002"),
        ("grid 9-1 1", "rising range"),
        ("grid 1-5 -3", "rising range"),
        ("grid 1-1_000_000_000 1-1_000_000_000", "limit of 4,000,000 cells"),
        (f"grid 1-{10**30} 1", "attackers must be"),
    ],
)
def test_a_wrong_call_is_explained(words, message):
    assert message in run("risk", *words.split(), status=2)


@pytest.mark.parametrize("words", COMMANDS)
def test_piped_output_is_clean(words):
    shown = run("risk", *words.split())
    assert "\x1b" not in shown
    assert " \n" not in shown


def on_terminal(words, **environment):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "battleodds_cli", "risk", *words.split()]
    subprocess.run(command, stdout=terminal, env=os.environ | {"TERM": "xterm"} | environment)
    shown = os.read(screen, 10**5).decode()
    os.close(screen)
    os.close(terminal)
    return shown


def test_a_terminal_gets_colour_unless_told_otherwise():
    assert "\x1b[31m" in on_terminal("odds 3 2")
    assert "\x1b" not in on_terminal("odds 3 2", NO_COLOR="1")
    assert "####" in on_terminal("odds 3 2", PYTHONIOENCODING="ascii")


def test_a_narrow_terminal_scales_the_bars():
    headline = on_terminal("odds 30 25", COLUMNS="36").splitlines()[1:3]
    wins, holds = (line.count("█") for line in headline)
    assert 5 < wins < 20
    assert holds == int(wins * (1 / load().win_chance(30, 25) - 1))


def test_the_bars_of_a_path_start_together():
    rows = run("risk", "path", 20, 3, 8, 9).split("\n\n")[1].splitlines()
    assert len({row.index("█") for row in rows if "█" in row}) == 1


def test_a_closed_pipe_is_no_failure():
    command = [sys.executable, "-m", "battleodds_cli", "risk", "grid", "1-300", "1-300", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_an_output_file_keeps_its_mode(tmp_path):
    (tmp_path / "private.csv").touch(0o600)
    run("risk", "grid", 2, 2, "--csv", tmp_path / "private.csv")
    assert (tmp_path / "private.csv").stat().st_mode & 0o777 == 0o600


def test_risk_odds_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "battleodds_cli", "risk", "odds", "3", "2"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "numpy" in imported
    assert not any(
        name in imported for name in ("h5py", "joblib", "matplotlib", "battleodds_allies")
    )


def test_modifiers_are_named_in_plain_words():
    chosen = Modifiers(defend_commanders=2, attack_commanders=1, attack_leader=True, wall=True)
    expected = ["wall", "2 defending commanders", "1 attacking commander", "attacking leader"]
    assert modifier_names(chosen) == expected


@pytest.mark.parametrize("command", ["odds 12", "advise 12", "defence 12", "needed"])
def test_one_territory_can_carry_its_own_modifiers(command):
    words = ["risk", *command.split()]
    flagged = run(*words, 8, "--capital")
    assert run(*words, "8:capital") == flagged
    told = flagged.replace("(capital)", "(capital); the territory's own, and not zombie defender")
    assert run(*words, "8:capital", "--zombie-defender").split() == told.split() != flagged.split()


@pytest.mark.parametrize("words", ["odds 12 8 --capital", "odds 1000 1150", "path 20 3 5:wall 2"])
def test_the_plain_report_fits_a_screen_and_leads_with_the_answer(words):
    lines = on_terminal(words, COLUMNS="80").splitlines()
    assert len(lines) <= 24
    assert "%" in lines[1]


def test_a_balanced_path_says_when_rolling_is_better():
    said = " ".join(run("risk", "path", 12, 5, 5, "3:capital", "--balanced").split())
    assert "wins 44.53%. To see how, run `battleodds risk advise 12 5 5 3:capital`" in said
    assert "44.53%" in run("risk", "advise", 12, 5, 5, "3:capital")
    assert "Rolling" not in run("risk", "path", 12, 5, 5, "3:capital")
