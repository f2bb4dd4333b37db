import subprocess
import sys
from importlib import import_module

import pytest

from .tools import SOURCE, reply


@pytest.mark.parametrize(
    ("message", "worded"),
    [
        ("stop_until must be small", "The limit must be small."),
        (
            "tactical_bomber must be 3, not 'stop_until'",
            "Tactical bomber must be 3, not 'stop_until'.",
        ),
        ("try stop_until=True (--stop-until), not 'x=True'", "Try the limit, not 'x=True'."),
        ("the army's size isn't a_b, it's 2.", "The army's size isn't a b, it's 2."),
    ],
)
def test_keywords_are_reworded_and_typed_text_is_not(message, worded):
    reading = import_module("bridge.reading")
    assert reading.in_players_words(message, {"stop_until": "the limit"}) == worded


def test_running_out_of_memory_is_a_reply(monkeypatch):
    monkeypatch.setattr("bridge.risk.battle.odds", lambda *_: bytearray(2**62))
    assert reply("risk.battle.odds", {}) == {"outOfMemory": True}


@pytest.mark.parametrize(
    ("game", "unused"),
    [
        ("risk", {"battleodds_allies", "battleodds_planner", "battleodds_generator"}),
        ("allies", {"battleodds_planner", "battleodds_generator"}),
    ],
)
def test_a_first_answer_imports_no_other_package(game, unused):
    code = f"import sys, bridge.{game}.battle; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], cwd=SOURCE, text=True).split()
    assert "numpy" in imported
    assert unused.isdisjoint(imported)
