"""Whatever a game returns, the engine answers or raises. CI also runs this under the sanitizers."""

import random

import numpy as np
import pytest

from battleodds_allies import engine
from battleodds_allies.engine import Dice, Hit, Phases, Unit

LOW, HIGH, ANY = Hit("low", frozenset("ab")), Hit("high", frozenset("bc")), Hit("any")
FORCE = {"a": 2, "b": 2, "c": 2}


class Sound:
    def units(self, side):
        return [Unit("a"), Unit("b"), Unit("c")]

    def hits(self, phase, side):
        return [LOW, HIGH, ANY]

    def phases(self):
        return Phases(
            opening=("start",),
            first_round=("one", "two", "one"),
            cycle=("two", "three"),
            closing="end",
        )

    def show(self, phase, side, forces):
        return forces[:, :1]

    def roll(self, phase, side, forces, enemy):
        if phase == "end":
            return [Dice(ANY, (forces.sum(axis=1) == 5) * (enemy[0] == 0), 1.0)]
        return [
            Dice(hit, count, 0.3) for hit, count in zip((LOW, HIGH, ANY), forces.T, strict=True)
        ]

    def survive(self, side, forces, hits):
        aimed = {hit: number for hit, number in hits.items() if hit != ANY}
        forces = engine.lose_in_order(self.units(side), forces, aimed)
        return engine.lose_in_order(self.units(side), forces, {ANY: hits.get(ANY, 0)})


def broken(method, spoil):
    """A game whose `method` gives what `spoil` makes of the right answer and the arguments."""

    def answer(self, *arguments):
        return spoil(getattr(Sound, method)(self, *arguments), *arguments)

    return type("Broken", (Sound,), {method: answer})()


def with_number(spoil):
    return lambda dice, *_: [each._replace(number=spoil(each.number)) for each in dice]


def heals_at_two_kinds(left, side, forces, hits):
    is_mixed = (hits.get(LOW, 0) > 0) & (hits.get(HIGH, 0) > 0)
    return (
        np.where(np.reshape(is_mixed, (-1, 1)), 2, left) if forces.sum(axis=1).min() < 6 else left
    )


@pytest.mark.parametrize(
    ("method", "spoil", "words"),
    [
        ("survive", lambda left, *_: left[1:], "shape"),
        ("survive", lambda left, *_: left[:, 1:], "shape"),
        ("survive", lambda left, *_: None, "shape"),
        ("survive", lambda left, *_: left - 1, "too large|lower"),
        ("survive", lambda left, *_: left * 2**61, "too large|lower"),
        ("survive", lambda left, *_: left / 2, "whole numbers"),
        ("survive", heals_at_two_kinds, "one at a time"),
        ("show", lambda shown, *_: shown[1:], "a row for each force"),
        ("show", lambda shown, *_: shown[:, 0], "a row for each force"),
        ("show", lambda shown, phase, side, forces: forces.fill(0), "read-only"),
        ("roll", with_number(lambda number: -number), "from 0 to a million"),
        ("roll", with_number(lambda number: number * 2**60), "from 0 to a million"),
        ("roll", with_number(lambda number: np.append(number, [1, 1])), "for each force"),
        ("roll", with_number(lambda number: number / 2), "for each force"),
        ("roll", lambda dice, *_: [dice[0]._replace(chance=np.nan)], "from 0 to 1"),
        ("units", lambda units, side: [*units[:2], Unit("c", -1)], "hit points"),
        ("phases", lambda phases: Phases(cycle=()), "at least one phase"),
    ],
)
def test_a_fault_is_named(method, spoil, words):
    with pytest.raises(ValueError, match=words):
        engine.solve(broken(method, spoil), FORCE, FORCE)


@pytest.mark.parametrize("seed", range(60))
def test_a_selector_that_now_and_then_goes_astray_loses_no_chance(seed):
    rng, noise = random.Random(seed), np.random.default_rng(seed)
    share = rng.choice([0, 1e-4, 1e-3, 1e-2])

    def astray(left, *_):
        return np.where(noise.random(left.shape) < share, noise.integers(0, 3, left.shape), left)

    try:
        endings = engine.solve(
            broken("survive", astray), FORCE, FORCE, rounds=rng.choice([None, 3])
        )
    except ValueError as error:
        assert share and "survivor selector" in str(error)
    else:
        assert endings.chances.sum() + endings.pruned == pytest.approx(1, abs=1e-12)


def test_dice_that_hardly_ever_hit_give_no_infinity():
    game = broken("roll", lambda dice, *_: [each._replace(chance=1e-30) for each in dice])
    endings = engine.solve(game, FORCE, FORCE)
    assert endings.chances.sum() + endings.pruned == pytest.approx(1)
