"""Results travel between processes."""

import pickle

import pytest

import battleodds_planner as planner
from battleodds import risk

QUESTIONS = {
    "retreat": lambda odds, n: planner.retreat(odds, n, 4, at=1),
    "defence": lambda odds, n: planner.best_defence(odds, n, 4),
    "combined": lambda odds, n: planner.combined(odds, [n, 3], 4),
    "blitz": lambda odds, n: planner.blitz_or_roll(odds, n, [2, 2]),
    "path": lambda odds, n: odds.path(n, [2, 2]),
    "battle": lambda odds, n: odds.battle(n, 4),
    "conquest": lambda odds, n: planner.conquest(odds, {"Brazil": n}, {"Peru": 2}),
    "fortify": lambda odds, n: planner.fortify(odds, {"Peru": 2}, {"Brazil": n}, 2),
}


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
def test_a_result_equals_its_copy_and_no_other(ask):
    result = ask(risk.load(), 6)
    assert pickle.loads(pickle.dumps(result)) == result
    assert ask(risk.load(), 7) != result
