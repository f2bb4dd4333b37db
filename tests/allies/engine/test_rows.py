"""The kernel's work on rows of counts, against plain Python."""

import itertools
import random

import numpy as np
import pytest

from battleodds_allies.engine import Hit, Unit, distinct, lose_in_order


@pytest.mark.parametrize("shape", [(0, 3), (5, 0), (1, 1), (3000, 4)])
def test_rows_are_numbered_as_they_come(shape):
    rows = np.random.default_rng(1).integers(-3, 4, shape) * 2**40
    numbers = {}
    places = [numbers.setdefault(tuple(row), len(numbers)) for row in rows.tolist()]
    different, found = distinct(rows)
    assert (list(map(tuple, different.tolist())), found.tolist()) == (list(numbers), places)


def every_way(units, force, hits):
    """What is left after placing each hit on any unit that it can strike, or on none."""
    choices = [[None, *(n for n, unit in enumerate(units) if hit.strikes(unit))] for hit in hits]
    for struck in itertools.product(*choices):
        left = [count - struck.count(column) for column, count in enumerate(force)]
        if min(left) >= 0:
            yield left


@pytest.mark.parametrize("seed", range(40))
def test_the_most_hits_are_placed_and_on_the_earliest_units(seed):
    rng = random.Random(seed)
    units = [Unit(name, rng.choice([0, 1, 1, 1])) for name in "abcd"]
    kinds = [Hit(name, frozenset(rng.sample("abcd", rng.randint(1, 3)))) for name in "xy"] + [
        Hit("z")
    ]
    for _ in range(10):
        force, hits = [rng.randint(0, 2) for _ in units], rng.choices(kinds, k=4)
        taken = {kind: np.array([hits.count(kind)]) for kind in kinds}
        right = min(every_way(units, force, hits), key=lambda left: (sum(left), left))
        assert lose_in_order(units, np.array([force]), taken).tolist() == [right]
