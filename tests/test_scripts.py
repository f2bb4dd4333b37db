"""Setting a checkout up, with Windows mocked where it matters."""

import runpy
import shutil
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parent.parent / "scripts/environment.py"


def environment_in(folder):
    """The script's names, as if the checkout were in `folder`."""
    (folder / "scripts").mkdir()
    (folder / "pyproject.toml").touch()
    return runpy.run_path(shutil.copy(SCRIPT, folder / "scripts"))["prepare"].__globals__


def test_an_environment_on_windows_is_made_only_once(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        script = environment_in(tmp_path)
    steps = []

    def step(doing, *command):
        steps.append(doing)
        (tmp_path / ".venv/Scripts").mkdir(parents=True, exist_ok=True)
        for program in ("python.exe", "pip.exe"):
            (tmp_path / ".venv/Scripts" / program).touch(0o755)

    script["step"] = step
    script["_install"]("plot")
    assert steps[0] == "Making .venv"
    steps.clear()
    script["_install"]("plot")
    assert steps == []


def test_ctrl_c_during_set_up_ends_quietly(tmp_path):
    def interrupted():
        raise KeyboardInterrupt

    script = environment_in(tmp_path)
    script["_new_enough_python"] = interrupted
    with pytest.raises(SystemExit, match="130"):
        script["prepare"]("plot")
