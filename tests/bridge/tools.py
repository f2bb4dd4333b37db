"""The page's Python, run without a browser."""

import json
import sys
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "web/python"
sys.path.append(str(SOURCE))

import bridge  # noqa: E402


def reply(kind, question, progress=lambda share: None):
    return json.loads(bridge.answer(json.dumps({**question, "kind": kind}), progress))


def answer(kind, question):
    replied = reply(kind, question)
    assert "answer" in replied, replied
    return replied["answer"]


def problems(kind, question):
    """The message for each field that is refused."""
    refusal = reply(kind, question)["refusal"]
    return {problem["field"]: problem["message"] for problem in refusal["problems"]}
