"""Where tables are kept, and what they are called."""

from __future__ import annotations

import os
import re
import shlex
import sys
from pathlib import Path

from ..._errors import MissingTableError, TableError
from ..checks import refusal
from .rules import Rules

_PLAIN_WORD = re.compile(r"[\w:./\\-]+")
_NAME = re.compile(r"risk-([1-6])d(\d+)-([1-6])d(\d+)-(attacker|defender)\.h5")


def file_name(rules: Rules) -> str:
    attack = f"{rules.attack_dice}d{rules.attack_faces}"
    defence = f"{rules.defend_dice}d{rules.defend_faces}"
    return f"risk-{attack}-{defence}-{rules.ties}.h5"


def rules_named_by(path: Path) -> Rules | None:
    """The rules that a reader would expect to find in `path`, if it would look there at all."""
    named = _NAME.fullmatch(path.name)
    if not named:
        return None
    attack_dice, attack_faces, defend_dice, defend_faces = map(int, named.groups()[:4])
    try:
        return Rules(attack_dice, defend_dice, named[5], attack_faces, defend_faces)  # type: ignore[arg-type]
    except ValueError:
        return None


def build_command(rules: Rules | None, folder: Path | None) -> str:
    words = ["battleodds", "tables", "build"]
    for name, value in rules.to_dict().items() if rules else ():
        words += [f"--{name.replace('_', '-')}", str(value)]
    if folder:
        words += ["--out", str(folder)]
    if sys.platform == "win32":  # double quotes serve both cmd and PowerShell
        return " ".join(word if _PLAIN_WORD.fullmatch(word) else f'"{word}"' for word in words)
    return shlex.join(words)


def user_folder() -> Path:
    if chosen := os.environ.get("BATTLEODDS_TABLES"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111  # pathlib raises with no home
    if sys.platform == "win32":
        data = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        data = "~/Library/Application Support"
    else:
        data = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.path.expanduser(data), "battleodds", "tables")  # noqa: PTH111


def packaged_folder() -> Path:
    """Inside the package when installed, and the project's own `tables` in a checkout."""
    package = Path(__file__).resolve().parents[2]
    installed = package / "risk" / "tables"
    return installed if installed.is_dir() else package.parents[1] / "tables"


def as_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise refusal(name, value, "a path")
    return Path(os.path.expanduser(value))  # noqa: PTH111


def find_table(rules: Rules, tables: Path | None) -> Path:
    """The first file of the right name. It is never skipped for being damaged."""
    if tables and not os.path.isdir(tables):  # noqa: PTH112  # pathlib raises on a closed folder
        fault = "is not a folder" if os.path.lexists(tables) else "does not exist"
        raise MissingTableError(
            f"the tables folder {tables} {fault}. "
            f"Check its name, or make it with: {build_command(rules, tables)}"
        )
    folders = [folder for folder in (tables, user_folder(), packaged_folder()) if folder]
    for folder in folders:
        path = folder / file_name(rules)
        try:
            path.lstat()
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            if folder == tables:
                raise TableError(f"{path} cannot be read: {error.strerror}") from error
            continue  # a service often runs with a home folder that is closed to it
        return path.absolute()
    raise MissingTableError(
        f"there is no table for {rules}: {file_name(rules)} is not in "
        f"{' or '.join(map(str, folders))}. "
        f"The full battleodds package builds it with: {build_command(rules, tables)}"
    )
