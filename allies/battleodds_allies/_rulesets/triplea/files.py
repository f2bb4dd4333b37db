"""Finding a game in a file, a map's folder or its zip, and reading its XML safely."""

from __future__ import annotations

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import BinaryIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from battleodds import InputError
from battleodds.internal.names import listed, shown
from battleodds.internal.text import NOT_TEXT, decoded

MOST_BYTES = 20_000_000
MOST_ELEMENTS = 400_000

# Where a map keeps its games, the likeliest first. An archive has one folder around it all.
_PLACES = ("map/games/*", "games/*", "*/map/games/*", "*/games/*", "*", "*/*")
_MOST_LISTED = 30


class Fault(Exception):
    """Says what is wrong with a file, in words that follow its name."""


class SeveralGames(InputError):
    """A map with several `games`, which are the names of their files."""

    games: tuple[str, ...] = ()


@contextmanager
def blaming(file_name: object, argument: str = "ruleset") -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise InputError(f"{file_name}: {fault}", argument) from None
    except OSError as error:
        raise InputError(f"{file_name}: cannot be read: {error.strerror}", argument) from None


def game_on_disk(path: Path) -> tuple[Path, bytes]:
    """The game file that `path` is or holds, and its bytes. One in a zip is `map.zip/game.xml`."""
    if path.is_dir():
        found = (each.relative_to(path).as_posix() for at in _PLACES for each in path.glob(at))
        path /= _only(_games(found), path, in_full=True)
    for archive in (path, path.parent):
        if archive.suffix.lower() == ".zip" and os.path.isfile(archive):  # noqa: PTH113
            with archive.open("rb") as file:
                name, data = _unzipped(file, archive, None if archive is path else path.name)
            return archive / name, data
    return path, read_bytes(path)


def game_in_bytes(file_name: str, data: bytes, game: str | None) -> tuple[Path, bytes]:
    """The same for a file that is not on a disk. `game` chooses among those in a zip."""
    if not file_name.lower().endswith(".zip"):
        return Path(file_name), data
    name, data = _unzipped(io.BytesIO(data), Path(file_name), game)
    return Path(file_name, name), data


def read_bytes(path: Path) -> bytes:
    if not os.path.isfile(path) and os.path.exists(path):  # noqa: PTH110, PTH113
        raise Fault("is not a regular file")
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def _unzipped(file: BinaryIO, path: Path, game: str | None) -> tuple[str, bytes]:
    """Nothing but the one game is unpacked."""
    try:
        with zipfile.ZipFile(file) as archive:
            games = _games(archive.namelist())
            wanted = [name for name in games if PurePosixPath(name).name == game]
            if game and not wanted:
                raise Fault(f"has no such game; it has {_listed(games)}")
            member = archive.getinfo(_only(wanted or games, path, in_full=False))
            if member.file_size > MOST_BYTES:
                raise Fault(f"has a game that unpacks to over the limit of {MOST_BYTES:,} bytes")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NotImplementedError  # the others cannot be unpacked a little at a time
            with archive.open(member) as packed:
                return _printable(PurePosixPath(member.filename).name), packed.read(MOST_BYTES)
    except SeveralGames:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Fault("is not a zip, or is damaged, locked or packed in an unusual way") from None


def _games(names: Iterable[str]) -> list[str]:
    paths = {name: PurePosixPath("/", name) for name in names if name.lower().endswith(".xml")}
    for place in _PLACES:
        there = [name for name, path in paths.items() if path.match(f"/{place}")]
        # A Mac leaves a hidden twin of each file.
        if games := sorted(name for name in there if not paths[name].name.startswith(".")):
            return games
    raise Fault("holds no TripleA game; a map has its .xml files in map/games or in games")


def _only(games: list[str], place: Path, *, in_full: bool) -> str:
    if len(games) == 1:
        return games[0]
    names = games if in_full else [PurePosixPath(name).name for name in games]
    example = _printable(str(place / names[0]))
    error = SeveralGames(
        f"{place}: holds {len(games):,} games, {_listed(games)}; give one, as in {example}",
        "ruleset",
    )
    error.games = tuple(names)
    raise error


def _listed(games: list[str]) -> str:
    return listed([_printable(PurePosixPath(name).name) for name in games], most=_MOST_LISTED)


def _printable(name: str) -> str:
    return name if name.isprintable() else shown(name)


def text_of(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise Fault(f"is over the limit of {MOST_BYTES:,} bytes")
    if (text := decoded(data)) is None:
        raise Fault(NOT_TEXT)
    return text


def parse_game(data: bytes) -> Element:
    """The `<game>`, with tags in lower case. A DOCTYPE may name a DTD, which is never loaded."""
    builder, parser, elements = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        if not elements and tag.lower() != "game":
            raise Fault(f"is not a TripleA game: its XML starts with {shown(tag)}, not 'game'")
        if (elements := elements + 1) > MOST_ELEMENTS:
            raise Fault(f"is over the limit of {MOST_ELEMENTS:,} XML elements")
        builder.start(_spelt_right(tag), attributes)

    def refuse(*declaration: object) -> None:
        raise Fault("declares XML entities or attributes of its own, which no TripleA game does")

    parser.buffer_text = True
    parser.StartElementHandler, parser.CharacterDataHandler = start, builder.data
    parser.EndElementHandler = lambda tag: builder.end(_spelt_right(tag))
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    try:
        parser.Parse(text_of(data).lstrip(), True)
    except expat.ExpatError as error:
        raise Fault(f"is not a TripleA game, as it is not valid XML: {error}") from None
    return builder.close()


def _spelt_right(tag: str) -> str:
    return tag.lower().replace("attatch", "attach")
