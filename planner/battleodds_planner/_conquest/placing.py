"""Before the first attack: sharing the targets and the new troops among the stacks."""

from typing import NamedTuple

import numpy as np

from battleodds.internal.progress import Progress, stretch

from .._positions import Chances
from .duties import DONE, FIRST_ROW, Duties, Sets, Splits, batches, splits
from .search import Search
from .sharing import best_share, raise_to_best, shared


class Order(NamedTuple):
    """What one stack is given."""

    holder: int
    duty: int
    placed: int


class _Party(NamedTuple):
    """One stack, or several together."""

    duties: Duties
    chances: Chances  # by [row of a duty, troops placed]


def best_orders(search: Search, progress: Progress) -> tuple[float, list[Order]]:
    """The chance of the whole conquest, and the orders of each stack that borders an enemy."""
    question, region = search.question, search.region
    stacks = {
        holder: _Party(search.duties[holder], search.chances[:, troops:][:, : question.place + 1])
        for holder, troops in enumerate(question.stacks.values(), len(question.enemies))
        if search.beside[holder]
    }
    holders = list(stacks)
    # teams[i] is the first i stacks together.
    nobody = _team(region.duties(0, FIRST_ROW), question.place)
    nobody.chances[DONE, 1:] = 0.0  # every troop must be placed
    teams, beside = [nobody], 0
    for done, holder in enumerate(holders[:-1]):
        beside |= search.beside[holder]
        team = _team(region.duties(beside, FIRST_ROW), question.place)
        part = stretch(progress, done / (len(holders) - 1), (done + 1) / (len(holders) - 1))
        teams.append(_joined(team, stacks[holder], teams[-1], part) if done else stacks[holder])

    orders, chances = [], []
    duty, troops = region.everything, question.place
    for holder, team in zip(holders[::-1], teams[::-1], strict=True):
        chance, part_taken, placed = _best_split(stacks[holder], team, duty, troops)
        orders.append(Order(holder, part_taken, placed))
        chances.append(chance)
        duty, troops = duty ^ part_taken, troops - placed
    return chances[0], orders[::-1]


def _team(duties: Duties, place: int) -> _Party:
    chances = np.zeros((FIRST_ROW + duties.sets.size, place + 1))
    chances[DONE] = 1.0
    return _Party(duties, chances)


def _joined(team: _Party, stack: _Party, others: _Party, progress: Progress) -> _Party:
    """Fill in the chances of a `team` made of a `stack` and some `others`."""
    sets, done = team.duties.sets, 0
    for batch in batches(sets):
        best = np.zeros((batch.size, team.chances.shape[1]))
        raise_to_best(best, _splits(sets[batch], stack, others), stack.chances, others.chances)
        team.chances[FIRST_ROW + batch] = best
        done += batch.size
        progress(done / sets.size)
    return team


def _best_split(stack: _Party, others: _Party, duty: int, troops: int) -> tuple[float, int, int]:
    """The chance of a duty, and the part of it and of the troops that go to `stack`."""
    ways = _splits(np.array([duty], np.int32), stack, others)
    first, second = stack.chances[ways.first], others.chances[ways.second]
    # Of equals, take what would be best with one troop fewer, and so on: it has the most to spare.
    chances = shared(first[:, : troops + 1], second[:, : troops + 1])
    way = np.lexsort(chances.T)[-1]
    placed = best_share(first[way], second[way], troops)
    return chances.item(way, troops), ways.part.item(way), placed


def _splits(sets: Sets, stack: _Party, others: _Party) -> Splits:
    return splits(sets, stack.duties, others.duties.rows[None], np.zeros(sets.size, np.intp))
