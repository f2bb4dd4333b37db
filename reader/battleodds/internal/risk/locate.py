"""Where tables are kept, and what they are called."""

from __future__ import annotations

import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from ..._errors import MissingTableError, TableError
from ..checks import refusal
from .rules import SIDES, Rules, plainest, stated

_PLAIN_WORD = re.compile(r"[\w:./\\-]+")
_SIDE = re.compile(r"([1-6])d(\d\d?(?:_\d\d?)*)(?:x([1-6]))?((?:[pm]\d\d?)*)")
_NAME = re.compile(r"risk-(\w+)-(\w+)-(attacker|defender)(-capped)?\.h5")


def file_name(rules: Rules) -> str:
    """Such as risk-3d6-2d6-defender.h5, or risk-3d8_6x1-2d6p1m1-defender-capped.h5."""
    data = plainest(rules).to_dict()
    sides = []
    for side in SIDES:
        extra, bonus = data[f"{side}_extra_dice"], data[f"{side}_bonus"]
        name = f"{data[f'{side}_dice']}d{_listed(data[f'{side}_faces'], '_')}"
        name += f"x{extra}" if extra else ""
        sides.append(name + "".join(f"m{-n}" if n < 0 else f"p{n}" for n in bonus))
    return f"risk-{'-'.join(sides)}-{rules.ties}{'-capped' * data['capped']}.h5"


def rules_named_by(path: Path) -> Rules | None:
    """The rules that a reader would expect to find in `path`, if it would look there at all."""
    named = _NAME.fullmatch(path.name)
    if not named:
        return None
    data: dict[str, Any] = {"ties": named[3], "capped": bool(named[4])}
    for side, text in zip(SIDES, named.groups(), strict=False):
        if not (parts := _SIDE.fullmatch(text)):
            return None
        data[f"{side}_dice"], data[f"{side}_extra_dice"] = int(parts[1]), int(parts[3] or 0)
        data[f"{side}_faces"] = [int(faces) for faces in parts[2].split("_")]
        data[f"{side}_bonus"] = [int(n) for n in parts[4].replace("m", "p-").split("p")[1:]]
    try:
        return Rules(**data)
    except ValueError:
        return None


def _listed(value: object, between: str) -> str:
    return between.join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def build_command(rules: Rules | None, folder: Path | None) -> str:
    words = ["battleodds", "tables", "build"]
    for name, value in stated(plainest(rules)).items() if rules else ():
        words.append(f"--{name.replace('_', '-')}")
        words += [] if value is True else [_listed(value, ",")]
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
