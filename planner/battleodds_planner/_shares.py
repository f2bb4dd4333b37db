"""The ways to share troops out among territories."""

import itertools
import math

import numpy as np

from ._positions import Counts


def share_count(troops: int, territories: int) -> int:
    return math.comb(troops + territories - 1, troops)


def every_share(troops: int, territories: int) -> Counts:
    """By [way, territory].

    >>> every_share(2, 2).tolist()
    [[0, 2], [1, 1], [2, 0]]
    """
    cuts = itertools.combinations_with_replacement(range(troops + 1), territories - 1)
    ends = np.array([(0, *each, troops) for each in cuts], np.int64)
    return ends[:, 1:] - ends[:, :-1]
