"""The largest difference between the answers that two tables give."""

import itertools
import math

import numpy as np

from battleodds import Distribution
from battleodds.risk import Odds

from .datasets import Difference, largest_gap

_GRID = 1000
_SMALL = (*range(1, 9), 30)
_TOTALS = np.geomspace(20, 10**6, 40).tolist()


def answer_difference(a: Odds, b: Odds) -> Difference:
    """Over a grid of win chances, and the losses of small battles and of large ones in doubt."""
    counts = np.arange(_GRID + 1)
    largest, place = largest_gap(*(odds.win_chance(counts[:, None], counts) for odds in (a, b)))
    found = [(largest, f"win chance of {place[0]} v {place[1]}")]

    roll = a.roll(a.rules.attack_dice, a.rules.defend_dice)
    share = roll.mean() / int(roll.values[-1])
    in_doubt = [(math.ceil(n * share), math.ceil(n * (1 - share))) for n in _TOTALS]
    battles = [*itertools.product(_SMALL, repeat=2), *in_doubt]
    for attackers, defenders in battles:
        one, other = (odds.battle(attackers, defenders) for odds in (a, b))
        gap = max(
            _distribution_gap(one.attacker_losses, other.attacker_losses),
            _distribution_gap(one.defender_losses, other.defender_losses),
        )
        found.append((gap, f"losses in {attackers} v {defenders}"))

    armies = np.array(battles).T
    largest, (_, battle) = largest_gap(
        *(odds.mean_losses(*armies) / armies.sum(axis=0) for odds in (a, b))
    )
    found.append((largest, "mean losses in {} v {}, as a share of both".format(*battles[battle])))
    largest, where = max(found, key=lambda entry: entry[0])
    return Difference("answers", largest, where if largest else "")


def _distribution_gap(one: Distribution, other: Distribution) -> float:
    values = np.concatenate((one.values, other.values))
    return largest_gap(one.pmf(values), other.pmf(values))[0]
