"""Makes the project's virtual environment, kernel and tables when they are missing or out of date.

It runs before anything is installed, on whatever Python the user has.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import kernel

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
_SUFFIX = ".exe" if sys.platform == "win32" else ""
PYTHON = str(PROGRAMS / f"python{_SUFFIX}")
PIP = str(PROGRAMS / f"pip{_SUFFIX}")
_INSTALL = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
TABLES = ROOT / "tables"
PACKAGE_FOLDERS = ("reader", "generator", "planner", "allies", "frontend", "cli")
OLDEST_PYTHON = (3, 11)


def prepare(extra: str) -> None:
    """Install the project with one of its extras, and build the kernel and the standard tables."""
    try:
        _install(extra)
        build_kernel(kernel.own_target(), kernel.LIBRARY)
        _build_tables()
    except KeyboardInterrupt:
        sys.exit(130)


def _install(extra: str) -> None:
    if not (shutil.which(PYTHON) and shutil.which(PIP)):
        step("Making .venv", _new_enough_python(), "-m", "venv", "--clear", str(VENV))

    with when_changed(VENV / f"{extra}.stamp", [ROOT / "pyproject.toml"]) as changed:
        if changed:
            step("Installing battleodds into .venv", *_INSTALL, "--editable", f".[{extra}]")
            # pip compiles what it installs, but not an editable project.
            step("Compiling", PYTHON, "-m", "compileall", "-q", *PACKAGE_FOLDERS)


def build_kernel(target: str, library: Path) -> None:
    """Compile it if its sources are newer. Installing the project makes the first one."""
    newest = max(source.stat().st_mtime for source in kernel.sources())
    if library.exists() and library.stat().st_mtime >= newest:
        return
    with when_changed(VENV / "compiler.stamp", [ROOT / "pyproject.toml"]) as changed:
        if changed:
            wanted = re.findall(r'"(ziglang.*?)"', (ROOT / "pyproject.toml").read_text("utf-8"))
            step("Installing the C compiler into .venv", *_INSTALL, *wanted)
    step("Compiling the kernel", PYTHON, kernel.__file__, target, str(library))


def _build_tables() -> None:
    """A table is rebuilt if it is missing, or if the committed checksums have moved on."""
    listed = (TABLES / "array-checksums.txt").read_text().split()
    is_missing = any(not (TABLES / word).exists() for word in listed if word.endswith(".h5"))
    with when_changed(VENV / "tables.stamp", [TABLES / "array-checksums.txt"]) as changed:
        if changed or is_missing:
            build = (PYTHON, "-m", "battleodds_cli", "tables", "build", "--out", str(TABLES))
            step("Building the Risk tables", *build, quiet=True)


@contextmanager
def when_changed(stamp: Path, files: list[Path]) -> Iterator[bool]:
    """Tell whether `files` have changed since the body last ran to its end."""
    # The project's place counts too, because an editable install does not survive a move.
    now = hashlib.sha256(os.fsencode(ROOT) + b"".join(map(Path.read_bytes, files))).hexdigest()
    changed = not stamp.exists() or stamp.read_text() != now
    yield changed
    if changed:
        stamp.write_text(now)


def become(*command: str) -> NoReturn:
    """Hand over to `command`, with its exit status and its signals."""
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl+C too, and decides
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


def step(doing: str, *command: str, quiet: bool = False) -> None:
    print(f"{doing}...", file=sys.stderr)
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        result = subprocess.run(command, cwd=ROOT, stdout=output, stderr=subprocess.PIPE)
    except KeyboardInterrupt:
        sys.exit(130)
    if result.returncode:
        sys.exit(f"{result.stderr.decode(errors='replace')}{doing} failed.")
