"""Finding and reading ruleset files, and following `extends`."""

from __future__ import annotations

import codecs
import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from battleodds import InputError
from battleodds.internal.names import advice, folded, shown

from .model import Ruleset
from .schema import build_ruleset
from .toml_values import Table

RulesetSource: TypeAlias = str | int | os.PathLike[str] | Ruleset

MOST_BYTES = 100_000
MOST_LINE_LENGTH = 2_000
MOST_FILES = 16

_EDITIONS = ("1942", "1941", "anniversary", "1940")
_FOLDER = Path(__file__).parent.parent / "editions"


def editions() -> tuple[str, ...]:
    """The names of the built-in rulesets, the default first."""
    return _EDITIONS


def load_ruleset(source: RulesetSource = "1942") -> Ruleset:
    """Load an edition by its name, or house rules from the path of a TOML file."""
    if isinstance(source, Ruleset):
        return source
    if isinstance(source, int) and abs(source) < 10**30:
        source = str(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"ruleset must be an edition's name, a path or a Ruleset, not {shown(source)}",
            "ruleset",
        )
    return _load(source, ())


def _load(source: str | os.PathLike[str], extended_by: tuple[Path, ...]) -> Ruleset:
    if isinstance(source, str) and folded(source) in _EDITIONS:
        return _edition(folded(source))
    blame = f"{extended_by[-1]}: extends: " if extended_by else ""
    path = extended_by[-1].parent / source if extended_by else Path(source)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        raise InputError(blame + _not_found(source, path), "ruleset")
    if path.resolve() in [earlier.resolve() for earlier in extended_by]:
        circle = " extends ".join(file.name for file in (*extended_by, path))
        raise InputError(f"{blame}this is a cycle ({circle}); extend an edition instead", "ruleset")
    if len(extended_by) >= MOST_FILES:
        raise InputError(f"{blame}the chain is over {MOST_FILES} files; merge some", "ruleset")
    return _from_file(path, extended_by)


def _not_found(source: str | os.PathLike[str], path: Path) -> str:
    if isinstance(source, str) and not any(sign in source for sign in "./\\"):
        return f"there is no edition or file {shown(source)}; {advice(folded(source), _EDITIONS)}"
    return f"there is no ruleset file {shown(str(path))}; give a TOML file or an edition's name"


@cache
def _edition(name: str) -> Ruleset:
    return _from_file(_FOLDER / f"{name}.toml", ())


def _from_file(path: Path, extended_by: tuple[Path, ...]) -> Ruleset:
    document = Table([_parse(path)], str(path))
    return build_ruleset(path.stem, document, lambda base: _load(base, (*extended_by, path)))


def _parse(path: Path) -> dict[str, Any]:
    def refusal(problem: str) -> InputError:
        return InputError(f"{path}: {problem}", "ruleset")

    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise refusal(f"cannot be read: {error.strerror}") from error
    if len(data) > MOST_BYTES:
        raise refusal(f"is over the limit of {MOST_BYTES:,} bytes; is it a ruleset file?")
    try:
        text = _decode(data)
    except UnicodeError:
        raise refusal("is not UTF-8 or UTF-16 text; save it as UTF-8") from None

    lines = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").split("\n")
    # The parser's time and memory grow with the square of the length of a dotted key.
    if max(map(len, lines)) > MOST_LINE_LENGTH:
        raise refusal(f"has a line of over {MOST_LINE_LENGTH:,} characters; break it up")
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise refusal("is nested too deeply to be a ruleset") from None
    except ValueError as error:
        cure = (
            'write straight quotes (") for the curly ones'
            if any(quote in text for quote in "“”‘’")
            else "write each key once, text in quotes, and true or false in lower case"
        )
        raise refusal(f"is not valid TOML: {error}; {cure}") from None


def _decode(data: bytes) -> str:
    """Read text in any encoding that Notepad offers."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")
