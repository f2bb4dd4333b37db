"""A different game, built on the engine's public extension points alone.

In Siege, archers loose one volley at the horses as the sides close. Then every round pikes strike
first, and everyone else after. Dice have ten faces. A knight who loses his horse fights on as a
footman, and pikes do better against an enemy who has horses.
"""

import itertools
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies import engine
from battleodds_allies.engine import Dice, Hit, Phases, Unit

ARROW = Hit("arrow", frozenset({"knight"}))
BLOW = Hit("blow")
NAMES = "knight", "footman", "pike", "archer"


class Siege:
    def __init__(self, cycle=("pikes", "melee")):
        self.cycle = cycle

    def units(self, side):
        return [Unit("knight", hit_points=2), Unit("footman"), Unit("pike"), Unit("archer")]

    def hits(self, phase, side):
        return [ARROW] if phase == "volley" else [BLOW]

    def phases(self):
        return Phases(opening=("volley",), cycle=self.cycle)

    def show(self, phase, side, forces):
        return np.minimum(forces[:, :1], int(phase == "pikes"))

    def roll(self, phase, side, forces, enemy):
        knights, footmen, pikes, archers = forces.T
        if phase == "volley":
            return [Dice(ARROW, archers, 0.4)]
        if phase == "pikes":
            return [Dice(BLOW, pikes, 0.5 if enemy[0] else 0.2)]
        return [Dice(BLOW, knights, 0.7), Dice(BLOW, footmen, 0.3), Dice(BLOW, archers, 0.1)]

    def survive(self, side, forces, hits):
        forces = forces.copy()
        arrows, blows = hits.get(ARROW, 0), hits.get(BLOW, 0)
        unhorsed = np.minimum(forces[:, 0], arrows + blows)
        blows = np.minimum(blows, arrows + blows - unhorsed)
        forces[:, 0] -= unhorsed
        forces[:, 1] += unhorsed
        return engine.lose_in_order(self.units(side), forces, {BLOW: blows})


def hit_once(force, is_arrow):
    knights, *on_foot = force
    if knights:
        return knights - 1, on_foot[0] + 1, *on_foot[1:]
    if is_arrow or not any(on_foot):
        return force
    on_foot[next(place for place, count in enumerate(on_foot) if count)] -= 1
    return 0, *on_foot


@cache
def under_fire(force, enemy, phase):
    knights, footmen, pikes, archers = enemy
    dice = {
        "volley": [0.4] * archers,
        "pikes": [0.5 if force[0] else 0.2] * pikes,
        "melee": [0.7] * knights + [0.3] * footmen + [0.1] * archers,
    }
    left = {force: 1.0}
    for chance in dice[phase]:
        before, left = left, defaultdict(float)
        for each, so_far in before.items():
            left[each] += so_far * (1 - chance)
            left[hit_once(each, phase == "volley")] += so_far * chance
    return left


def played_out(attacker, defender, rounds):
    states = {(attacker, defender): 1.0}
    for phase in ["volley", *["pikes", "melee"] * rounds]:
        before, states = states, defaultdict(float)
        for (a, d), chance in before.items():
            pairs = itertools.product(
                under_fire(a, d, phase).items(), under_fire(d, a, phase).items()
            )
            for (new_a, p), (new_d, q) in pairs:
                states[new_a, new_d] += chance * p * q
    return states


def solved(game, attacker, defender, **options):
    forces = (dict(zip(NAMES, force, strict=True)) for force in (attacker, defender))
    return engine.solve(game, *forces, **options)


@pytest.mark.parametrize("rounds", [1, 3, None])
def test_siege_agrees_with_playing_it_out(rounds):
    forces = (2, 1, 1, 2), (1, 2, 2, 1)
    endings = solved(Siege(), *forces, rounds=rounds)
    states = zip(
        map(tuple, endings.attackers.tolist()), map(tuple, endings.defenders.tolist()), strict=True
    )
    found = dict(zip(states, endings.chances, strict=True))
    expected = played_out(*forces, rounds or 200)
    for state in found.keys() | expected.keys():
        assert found.get(state, 0) == pytest.approx(expected[state], abs=1e-12)
    assert list(endings.chances) == sorted(endings.chances, reverse=True)


def test_a_large_siege_asks_the_game_about_arrays_and_never_state_by_state():
    class Counted(Siege):
        calls = 0

        def roll(self, *arguments):
            self.calls += 1
            return super().roll(*arguments)

        def survive(self, *arguments):
            self.calls += 1
            return super().survive(*arguments)

    game, army = Counted(), (30, 40, 30, 20)
    endings = solved(game, army, army)
    wins = [endings.chances @ side.any(axis=1) for side in (endings.attackers, endings.defenders)]
    assert wins[0] == pytest.approx(wins[1], abs=1e-10)
    assert endings.chances.sum() + endings.pruned == pytest.approx(1, abs=1e-12)
    assert game.calls < 100  # for 22,801 states


def test_a_siege_of_one_phase():
    endings = solved(Siege(cycle=("melee",)), (1, 0, 0, 0), (0, 1, 0, 0))
    # The knight wins at once, or is unhorsed and then as good as the footman.
    expected = (0.7 + 0.3 * 0.3 * 0.21 / 0.51) / (1 - 0.3 * 0.7)
    assert endings.chances @ endings.attackers.any(axis=1) == pytest.approx(expected)


def test_the_engine_names_no_unit_and_no_edition():
    files = Path(engine.__file__).parent.rglob("*")
    source = " ".join(
        file.read_text("utf-8") for file in files if file.suffix in (".py", ".c", ".h")
    )
    names = {*allies.editions(), *allies.load_ruleset("1940").units}
    assert not names & set(re.findall(r"\w+", source.lower()))


def test_as_many_hits_as_possible_are_placed():
    units = [Unit("a"), Unit("b"), Unit("c")]
    hits = {Hit("ab", frozenset("ab")): np.array([1]), Hit("ac", frozenset("ac")): np.array([1])}
    left = engine.lose_in_order(units, np.array([[1, 0, 1], [1, 1, 1], [0, 2, 0]]), hits)
    assert left.tolist() == [[0, 0, 0], [0, 0, 1], [0, 1, 0]]


def test_a_game_that_breaks_its_contract_is_told_so():
    class UnlistedHit(Siege):
        def hits(self, phase, side):
            return [BLOW]

    class Unharmed(Siege):
        def survive(self, side, forces, hits):
            return forces

    class Growing(Siege):
        def survive(self, side, forces, hits):
            return np.where(forces < 2, 2, forces)

    for game, message in [
        (UnlistedHit(), "that `hits` lists"),
        (Unharmed(), "lower"),
        (Growing(), "lower"),
    ]:
        with pytest.raises(ValueError, match=message):
            solved(game, (1, 1, 1, 1), (1, 1, 1, 1))
    with pytest.raises(InputError, match="no unit 'wizard'"):
        engine.solve(Siege(), {"wizard": 1}, {"pike": 1})
