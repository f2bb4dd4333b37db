"""The command as a process: its arguments, its output and its end."""

import subprocess
import sys
from pathlib import Path

import pytest

from battleodds import risk

from .tools import run

COMMAND = [sys.executable, "-m", "battleodds_cli"]
INTERRUPTED_IMPORT = """
import builtins, runpy
def interrupting(name, *more, plain=builtins.__import__, **options):
    if name == "numpy":
        raise KeyboardInterrupt
    return plain(name, *more, **options)
builtins.__import__ = interrupting
runpy.run_module("battleodds_cli", run_name="__main__")
"""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("words", ["--help", "--version", "risk --help", "risk odds 3 2 --json"])
def test_a_full_disk_is_one_line(words):
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([*COMMAND, *words.split()], stdout=full, stderr=subprocess.PIPE)
    assert (ended.returncode, ended.stderr) == (1, b"Error: [Errno 28] No space left on device\n")


def test_ctrl_c_while_starting_ends_quietly():
    ended = subprocess.run([sys.executable, "-c", INTERRUPTED_IMPORT], capture_output=True)
    assert (ended.returncode, ended.stderr) == (130, b"")


def test_ctrl_c_while_working_ends_quietly(monkeypatch):
    def interrupted(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(risk.Odds, "battle", interrupted)
    assert run("risk", "odds", 3, 2, status=130) == ""


def test_a_file_name_may_look_like_a_negative_count(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("risk", "grid", 2, 2, "--csv", "-1a.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["-1a.csv"]


def test_a_write_protected_output_is_refused(tmp_path):
    (tmp_path / "kept.csv").touch(0o444)
    message = run("risk", "grid", 2, 2, "--csv", tmp_path / "kept.csv", status=2)
    assert message.endswith("kept.csv: it is write-protected\n")


def test_letters_that_the_font_lacks_are_named(tmp_path, capsys):
    from battleodds_cli.canvas import figure

    with figure(tmp_path / "tanks.png", 2, 1) as drawing:
        drawing.suptitle("2 戦車, 1 戦")
    assert capsys.readouterr().err.startswith("Warning: the font has no 戦 車, so ")
