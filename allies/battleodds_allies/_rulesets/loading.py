"""Finding an edition or a ruleset file, and following `extends`."""

from __future__ import annotations

import dataclasses
import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from battleodds import InputError
from battleodds.internal.checks import refusal
from battleodds.internal.names import advice, folded, shown

from .model import Ruleset
from .schema import FORMAT, build_ruleset
from .toml_files import parse_toml, read_toml
from .toml_values import Table

RulesetSource: TypeAlias = str | int | os.PathLike[str] | Mapping[str, Any] | Ruleset
Position: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

MOST_FILES = 16

_FOLDER = Path(__file__).parent.parent / "editions"
# In format 1 only the first editions' own names were taken, so a file keeps any other name.
_TAKEN_NAMES = 4
_UNNAMED = "house_rules"
_GAME_SUFFIXES = (".xml", ".zip")
_FULLEST = "1940"  # it has every unit that the other editions have
_SERIES = re.compile(r"^(axis(and)?allies|aa(?!\w{1,2}$))")  # but AA50 is a name


@cache
def editions() -> tuple[str, ...]:
    """The names of the built-in rulesets, the default first.

    >>> editions()[:3]
    ('1942', '1941', 'anniversary')
    """
    return tuple(_other_names())


def load_ruleset(source: RulesetSource = "1942", *, position: Position | None = None) -> Ruleset:
    """Load an edition by any of its usual names, house rules, or a TripleA game.

    House rules are a TOML file or a mapping. A game is its XML file, or its map's folder or zip.
    `position` is a game file or setup charts that TripleA exported, for the ruleset's `positions`.

    >>> load_ruleset("G40")
    <Ruleset '1940': Global 1940, Second Edition, 14 units>
    >>> load_ruleset({"extends": "1942", "units": {"tank": {"cost": 5}}}).units["tank"].cost
    5
    """
    if position is not None:
        from .triplea.reading import at_position

        return at_position(load_ruleset(source), _paths(position))
    if isinstance(source, Ruleset):
        return source
    if isinstance(source, Mapping):
        document = Table([{"format": FORMAT, **source}], "ruleset")
        return build_ruleset(_UNNAMED, document, lambda base: _load(base, ()))
    if isinstance(source, int | float) and abs(source) < 10**30:
        source = str(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "ruleset must be an edition's name, a path, a mapping with a file's keys or a Ruleset, "
            f"not {shown(source)}",
            "ruleset",
        )
    return _load(source, ())


def _paths(position: object) -> list[Path]:
    paths: Sequence[Any] = position if isinstance(position, list | tuple) else [position]
    if not paths or not all(isinstance(p, str | os.PathLike) and "\0" not in str(p) for p in paths):
        raise refusal("position", position, "the path of a file or a folder, or a list of them")
    return [Path(path) for path in paths]


def ruleset_from_bytes(file_name: str, data: bytes, game: str | None = None) -> Ruleset:
    """A file that is not on a disk, and so can extend only an edition.

    A zip of several TripleA games raises an `InputError` with their names in `games`, and `game`
    is then one of those.
    """
    _refuse_saved_game(file_name)
    if file_name.lower().endswith(_GAME_SUFFIXES):
        from .triplea.reading import from_bytes

        return from_bytes(file_name, data, game, edition(_FULLEST))

    def base(name: str) -> Ruleset:
        if called := _edition_called(name):
            return edition(called)
        problem = f"there is no edition {shown(name)}, and only an edition can be extended here"
        raise InputError(f"{file_name}: extends: {problem}", "ruleset")

    document = Table([parse_toml(data, file_name)], file_name)
    return build_ruleset(Path(file_name).stem, document, base)


def game_alone(file_name: str, data: bytes, game: str | None = None) -> tuple[str, bytes] | None:
    """Of a file that `ruleset_from_bytes` reads, the name and text of its TripleA game, if any."""
    if not file_name.lower().endswith(_GAME_SUFFIXES):
        return None
    from .triplea.files import game_in_bytes

    file, text = game_in_bytes(file_name, data, game)
    return file.name, text


@cache
def edition(name: str) -> Ruleset:
    """One of `editions()`, whatever files are about."""
    path = _FOLDER / f"{name}.toml"
    return build_ruleset(name, Table([_packaged(path)], str(path)), edition)


def _packaged(path: Path) -> dict[str, Any]:
    """Our own files need none of the care, or the time, that a user's do."""
    return tomllib.loads(path.read_text("utf-8"))


def _load(source: str | os.PathLike[str], extended_by: tuple[Path, ...]) -> Ruleset:
    if isinstance(source, str):
        name = source if source in editions() else folded(source)
        if name in editions()[:_TAKEN_NAMES]:
            return edition(name)
    blame = f"{extended_by[-1]}: extends: " if extended_by else ""
    path = extended_by[-1].parent / source if extended_by else Path(source)
    is_file = os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on an overlong name)
    if not is_file and isinstance(source, str) and (called := _edition_called(source)):
        return edition(called)
    if str(source).strip() and _is_game(path):
        from .triplea.reading import from_disk

        return from_disk(path, edition(_FULLEST))
    if not is_file:
        raise InputError(blame + _not_found(source, path), "ruleset")
    _refuse_saved_game(str(path))
    if path.resolve() in [earlier.resolve() for earlier in extended_by]:
        circle = " extends ".join(file.name for file in (*extended_by, path))
        raise InputError(f"{blame}this is a cycle ({circle}); extend an edition instead", "ruleset")
    if len(extended_by) >= MOST_FILES:
        raise InputError(f"{blame}the chain is over {MOST_FILES} files; merge some", "ruleset")
    return dataclasses.replace(_from_file(path, extended_by), file=str(path))


def _is_game(path: Path) -> bool:
    """A map's folder, a game file or a zip; or a game in a zip, as in `map.zip/game.xml`."""
    file = path.parent if path.parent.suffix.lower() == ".zip" else path
    is_file = os.path.isfile(file) or os.path.isfile(path)  # noqa: PTH113
    return os.path.isdir(path) or (is_file and path.suffix.lower() in _GAME_SUFFIXES)  # noqa: PTH112


def _refuse_saved_game(file_name: str) -> None:
    if file_name.lower().endswith(".tsvg"):
        cure = "give the game's .xml file, and export the position from TripleA"
        raise InputError(f"{file_name}: only TripleA can read a saved game; {cure}", "ruleset")


def _from_file(path: Path, extended_by: tuple[Path, ...]) -> Ruleset:
    document = Table([read_toml(path)], str(path))
    return build_ruleset(path.stem, document, lambda base: _load(base, (*extended_by, path)))


def _not_found(source: str | os.PathLike[str], path: Path) -> str:
    if isinstance(source, str) and not re.search(r"[/\\]|\.\D", source):
        # A year that is nearly right is another game.
        name = "" if re.search(r"\d", source) else folded(source)
        return f"there is no edition or file {shown(source)}; {advice(name, editions())}"
    cure = "give a TOML file, a TripleA game or an edition's name"
    return f"there is no ruleset file {shown(str(path))}; {cure}"


@cache
def _other_names() -> dict[str, list[str]]:
    return _packaged(_FOLDER.with_suffix(".toml"))


def _edition_called(typed: str) -> str | None:
    if typed in editions():
        return typed
    if "/" in typed or "\\" in typed:
        return None
    gist = _gist(typed)
    for name, others in _other_names().items():
        if gist in map(_gist, (name, *others)):
            return name
    return next((name for name in editions() if gist == _gist(edition(name).title)), None)


def _gist(name: str) -> str:
    """`Axis & Allies: 1942, 2nd Edition` becomes `1942se`."""
    words = re.findall(r"[^\W_]+", folded(name))
    kept = ["se" if word in ("second", "2nd", "2e") else word for word in words]
    return _SERIES.sub("", "".join(word for word in kept if word not in ("edition", "ed")))
