"""The rules of a question: an edition, or a file of house rules or a TripleA game, sent whole."""

import base64
import zlib
from functools import lru_cache

import battleodds_allies as allies
from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_allies.internal import game_alone, pieces_named, ruleset_from_bytes

from ..reading import Refusal
from ..shapes import Json
from .facts import edition


def describe(question: Json, _: Progress) -> Json:
    """What the form needs to know of a file, and the file as the device is to keep it.

    A fault is no refusal, which would reword its keys. A map of several `games` needs a `game`.
    """
    file, game = question["file"], question.get("game")
    name, data = file["name"][-60:], base64.b64decode(file["bytes"])
    try:
        ruleset = ruleset_from_bytes(name, data, game)
    except InputError as error:
        return {"fault": str(error), "games": list(getattr(error, "games", ()))}
    if alone := game_alone(name, data, game):  # a whole map would not fit in a browser's storage
        name, data = alone
        file = {"name": name, "bytes": base64.b64encode(zlib.compress(data)).decode()}
        file["is_deflated"] = True
    # Of the file and not of the rules that it gives, so that a link outlasts a release.
    digest = zlib.crc32(b"".join(data.split()))
    return {"file": file, "edition": edition(ruleset) | {"name": f"house-{digest:08x}"}}


def force(question: Json, _: Progress) -> Json:
    """The units in a `text`, which may name territories, for the library's `argument`.

    Those that are not modelled are among them, and the form says that it leaves them out.
    """
    try:
        pieces = pieces_named(question["text"], read_ruleset(question), question["argument"])
    except InputError as error:
        raise InputError(str(error).removeprefix(f"{question['argument']}: ")) from None
    return {piece.name: count for piece, count in pieces.items()}


def read_ruleset(question: Json) -> allies.Ruleset:
    name = question["ruleset"]
    if file := question.get("rules_file"):
        return _loaded(**file)
    if name.startswith("house-"):
        raise Refusal([], "This battle has house rules. Choose their file, under Options.")
    # The name of a ruleset may be a path, but the page knows the editions alone.
    if name not in allies.editions():
        raise InputError(f"there is no edition called {name!r}", "ruleset")
    return allies.load_ruleset(name)


@lru_cache(1)
def _loaded(name: str, bytes: str, is_deflated: bool = False) -> allies.Ruleset:
    data = base64.b64decode(bytes)
    return ruleset_from_bytes(name[-60:], zlib.decompress(data) if is_deflated else data)
