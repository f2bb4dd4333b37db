"""The rules of a question: an edition, or a ruleset file that the page has sent whole."""

import base64
import zlib
from functools import lru_cache

import battleodds_allies as allies
from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_allies.internal import ruleset_from_bytes

from ..reading import Refusal
from ..shapes import Json
from .facts import edition


def describe(question: Json, _: Progress) -> Json:
    """What the form needs to know of a file. A fault is no refusal, which would reword its keys."""
    file = question["file"]
    try:
        ruleset = _loaded(file["name"], file["bytes"])
    except InputError as error:
        return {"fault": str(error)}
    # Of the file and not of the rules that it gives, so that a link outlasts a release.
    digest = zlib.crc32(b"".join(base64.b64decode(file["bytes"]).split()))
    return {"edition": edition(ruleset) | {"name": f"house-{digest:08x}"}}


def read_ruleset(question: Json) -> allies.Ruleset:
    name = question["ruleset"]
    if file := question.get("rules_file"):
        return _loaded(file["name"], file["bytes"])
    if name.startswith("house-"):
        raise Refusal([], "This battle has house rules. Choose their file, under Options.")
    # The name of a ruleset may be a path, but the page knows the editions alone.
    if name not in allies.editions():
        raise InputError(f"there is no edition called {name!r}", "ruleset")
    return allies.load_ruleset(name)


@lru_cache(1)
def _loaded(name: str, encoded: str) -> allies.Ruleset:
    return ruleset_from_bytes(name[-60:], base64.b64decode(encoded))
