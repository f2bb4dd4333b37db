"""Runs in the browser: passes the page's questions to the libraries, and their answers back.

A question's `kind` names the function that answers it: "risk.battle.odds" is `odds` in
risk/battle.py. A module is imported when it is first asked, so no answer waits for code that it
does not use. src/engine/protocol.ts gives the shape of a reply.
"""

import json
from collections.abc import Callable
from importlib import import_module

from battleodds import BattleOddsError, InputError
from battleodds_frontend.report import Histogram, Report

from .reading import Refusal, in_players_words
from .shapes import Json

_MOST_BARS = 40


class _WithdrawnError(Exception):
    pass


def answer(text: str, report: Callable[[float], bool | None]) -> str | None:
    """The reply to a question, both as JSON. An answer is a report, or holds one.

    `report` hears the share of the work done. If it returns False, there is no reply.
    """

    def progress(share: float) -> None:
        if report(share) is False:
            raise _WithdrawnError

    question = json.loads(text)
    module, _, name = question.pop("kind").rpartition(".")
    game = import_module(f".{module.partition('.')[0]}", __name__)
    words = game.FIELD_NAMES
    try:
        reply = {"answer": getattr(import_module(f".{module}", __name__), name)(question, progress)}
    except _WithdrawnError:
        return None
    except Refusal as refusal:
        reply = _refused(refusal, words)
    except BattleOddsError as error:
        field = game.field_at(error.path) if isinstance(error, InputError) and error.path else None
        reply = _refused(Refusal([(field, str(error))]), words)
    except MemoryError:
        reply = {"outOfMemory": True}
    return json.dumps(reply, allow_nan=False, default=lambda part: _as_json(part, words))


def _as_json(part: object, words: dict[str, str]) -> Json:
    """A dataclass's fields, and its `kind`. src/ui/report.tsx has the types of a report."""
    fields = vars(part)
    if isinstance(part, Report):
        fields = fields | {"notes": [in_players_words(note, words) for note in part.notes]}
    elif isinstance(part, Histogram):
        fields = {"axis": part.axis, "bars": part.bars(_MOST_BARS), "unsigned": bool(part.sides)}
    return {"kind": type(part).__name__, **fields}


def _refused(refusal: Refusal, words: dict[str, str]) -> Json:
    problems = [
        {"field": field, "message": in_players_words(message, words)}
        for field, message in refusal.problems
    ]
    return {"refusal": {"problems": problems, "invitation": refusal.invitation}}
