"""Runs in the browser: passes the page's questions to the libraries, and their answers back.

A question's `kind` names the function that answers it: "risk.battle.odds" is `odds` in
risk/battle.py. A module is imported when it is first asked, so no answer waits for code that it
does not use. src/engine/protocol.ts gives the shape of a reply.
"""

import json
from importlib import import_module

from battleodds import BattleOddsError, InputError
from battleodds.internal.progress import Progress

from .reading import Refusal, in_players_words
from .shapes import Json, as_json


def answer(text: str, progress: Progress) -> str:
    """The reply to a question, both as JSON. An answer is a report, or holds one."""
    question = json.loads(text)
    module, _, name = question.pop("kind").rpartition(".")
    words = import_module(f".{module.partition('.')[0]}", __name__).FIELD_NAMES
    try:
        reply = {"answer": getattr(import_module(f".{module}", __name__), name)(question, progress)}
    except Refusal as refusal:
        reply = _refused(refusal, words)
    except BattleOddsError as error:
        field = error.argument if isinstance(error, InputError) else None
        reply = _refused(Refusal([(field, str(error))]), words)
    except MemoryError:
        reply = {"outOfMemory": True}
    return json.dumps(reply, allow_nan=False, default=as_json)


def _refused(refusal: Refusal, words: dict[str, str]) -> Json:
    problems = [
        {"field": field, "message": in_players_words(message, words)}
        for field, message in refusal.problems
    ]
    return {"refusal": {"problems": problems, "invitation": refusal.invitation}}
