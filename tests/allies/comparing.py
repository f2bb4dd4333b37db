"""Holding the calculator to a slow twin, over seeded cases."""

import random
from collections import defaultdict

import battleodds_allies as allies

from .random_battles import random_ruleset

RULESETS = [*allies.editions(), "random units"]
TOLERANCE = 1e-11


def seeded(name, count, request, folder):
    """A generator and a ruleset for each of `count` seeds that no other test uses."""
    for seed in range(count):
        rng = random.Random(f"{request.node.name} {seed}")
        yield (
            rng,
            random_ruleset(rng, folder) if name == "random units" else allies.load_ruleset(name),
        )


def assert_same(found, expected, case):
    for key in found.keys() | expected.keys():
        assert abs(found.get(key, 0) - expected.get(key, 0)) < TOLERANCE, (key, case)


def as_dict(distribution):
    return dict(zip(distribution.values.tolist(), distribution.chances.tolist(), strict=True))


def totals(pairs):
    sums = defaultdict(float)
    for key, chance in pairs:
        sums[key] += chance
    return sums
