"""Makes the project's virtual environment and tables when they are missing or out of date.

It runs before anything is installed, on whatever Python the user has.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
TABLES = ROOT / "tables"
OLDEST_PYTHON = (3, 11)


def prepare(extra: str) -> None:
    """Install the project with one of its extras, and build the standard tables."""
    if not shutil.which(PYTHON):
        _step("Making .venv", _new_enough_python(), "-m", "venv", "--clear", str(VENV))

    installed = VENV / f"{extra}.stamp"
    wanted = _fingerprint([ROOT / "pyproject.toml"])
    if not _holds(installed, wanted):
        install = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        _step("Installing battleodds into .venv", *install, "--editable", f".[{extra}]")
        # pip compiles what it installs, but not an editable project.
        _step("Compiling", PYTHON, "-m", "compileall", "-q", "reader", "generator", "allies", "cli")
        installed.write_text(wanted)

    built = VENV / "tables.stamp"
    sources = [*sorted(ROOT.glob("generator/*/*.py")), TABLES / "checksums.txt"]
    if not _holds(built, _fingerprint(sources) + _table_names()):
        build = (PYTHON, "-m", "battleodds_cli", "tables", "build", "--out", str(TABLES))
        # The tables that installing has just built need not be built again.
        force = ["--force"] if built.exists() else []
        _step("Building the Risk tables", *build, *force, quiet=True)
        built.write_text(_fingerprint(sources) + _table_names())


def become(*command: str) -> NoReturn:
    """Hand over to `command`, with its exit status and its signals."""
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def _new_enough_python() -> str:
    if sys.version_info[:2] >= OLDEST_PYTHON:
        return sys.executable
    for minor in range(OLDEST_PYTHON[1], 30):
        found = shutil.which(f"python3.{minor}")
        if found and subprocess.run([found, "-V"], capture_output=True).returncode == 0:
            return found
    sys.exit(f"battleodds needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")


def _step(doing: str, *command: str, quiet: bool = False) -> None:
    print(f"{doing}...", file=sys.stderr)
    output = subprocess.DEVNULL if quiet else sys.stderr
    if subprocess.call(command, cwd=ROOT, stdout=output):
        if "venv" in command:
            shutil.rmtree(VENV, ignore_errors=True)  # half of one would pass for a whole one
        sys.exit(f"{doing} failed; the message above says why.")


def _fingerprint(files: list[Path]) -> str:
    """Includes the project's place, because an editable install does not survive a move."""
    return hashlib.sha256(os.fsencode(ROOT) + b"".join(map(Path.read_bytes, files))).hexdigest()


def _table_names() -> str:
    return " ".join(sorted(table.name for table in TABLES.glob("*.h5")))


def _holds(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_text() == text
