"""A conquest as it was asked, checked and with its names found on the map."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from battleodds import InputError, risk
from battleodds.internal.checks import refusal, whole_number
from battleodds.internal.limits import MOST_TROOPS
from battleodds.internal.names import shown

from .._arguments import checked_balance, checked_odds
from ..limits import MOST_CONQUEST_TROOPS, MOST_STACKS, MOST_TARGETS
from .boards import Board, board_of


class Enemy(NamedTuple):
    """A territory that may be attacked."""

    name: str
    defenders: int
    odds: risk.Odds
    is_target: bool
    """If not, it need not be taken."""


@dataclass(frozen=True)
class Question:
    stacks: dict[str, int]
    enemies: list[Enemy]
    place: int
    balanced: bool | risk.Balance
    board: Board

    @cached_property
    def most_troops(self) -> int:
        """The most that can ever attack together."""
        active = [troops for name, troops in self.stacks.items() if self.enemies_beside(name)]
        return max(active, default=0) + self.place

    @property
    def borders(self) -> tuple[tuple[str, str], ...]:
        """Those between the territories that it names."""
        return self.board.among([*self.stacks, *(enemy.name for enemy in self.enemies)])

    def enemies_beside(self, territory: str) -> int:
        """As a set of places in `enemies`, a bit each."""
        neighbours = self.board.neighbours[territory]
        return sum(1 << i for i, enemy in enumerate(self.enemies) if enemy.name in neighbours)


def checked_question(
    odds: risk.Odds,
    stacks: object,
    targets: object,
    borders: object,
    place: object,
    through: object,
    balanced: bool | risk.Balance,
) -> Question:
    balanced = checked_balance(checked_odds(odds), balanced)
    board = board_of(borders)
    own = located(board, "stacks", stacks, MOST_STACKS)
    wanted = located(board, "targets", targets, MOST_TARGETS)
    optional = _on_the_way(board, through, wanted)
    refuse_both_sides("targets", wanted, own)
    refuse_both_sides("through", optional, own)
    board.refuse_near_misses([*own, *wanted, *optional])
    _refuse_unreachable(board, own, wanted, optional)

    troops, place = checked_troops(own, "place", place)
    enemies = [enemy_of(odds, "targets", *each) for each in wanted.items()]
    enemies += [enemy_of(odds, "through", *each) for each in optional.items()]
    return Question(troops, enemies, place, balanced, board)


def refuse_both_sides(argument: str, names: Iterable[str], stacks: Mapping[str, object]) -> None:
    for name in names:
        if name in stacks:
            raise InputError(f"{shown(name)} is on both sides: it has a stack too", argument)


def checked_troops(
    stacks: dict[str, Any], argument: str, place: object
) -> tuple[dict[str, int], int]:
    """Those of the stacks, and those that `argument` adds to them."""
    troops = {
        name: _count("stacks", name, count, 0, MOST_CONQUEST_TROOPS)
        for name, count in stacks.items()
    }
    place = whole_number(argument, place, 0, MOST_CONQUEST_TROOPS)
    if (most := max(troops.values()) + place) > MOST_CONQUEST_TROOPS:
        raise InputError(
            f"a stack may have at most {MOST_CONQUEST_TROOPS:,} troops, "
            f"with those to place, not {most:,}",
            argument,
        )
    return troops, place


def located(board: Board, argument: str, given: object, most: int) -> dict[str, Any]:
    """`given`, under the map's own names."""
    if not isinstance(given, Mapping):
        raise refusal(argument, given, 'names with their troops, such as {"Brazil": 5}')
    if not 1 <= len(given) <= most:
        raise InputError(
            f"{argument} must name from 1 to {most} territories, not {len(given):,}", argument
        )
    found = {}
    for typed, troops in given.items():
        name = board.find(typed, argument)
        if name in found:
            raise InputError(f"{shown(name)} is named twice in {argument}", argument)
        found[name] = troops
    return found


def _on_the_way(board: Board, through: object, wanted: dict[str, Any]) -> dict[str, Any]:
    """The territories that need not be taken. Bare names are moved out of `wanted`."""
    if through is None or (isinstance(through, Mapping) and not through):
        return {}
    if isinstance(through, list | tuple | set | frozenset):
        names = {board.find(name, "through") for name in through}
        for name in sorted(names - wanted.keys()):
            raise InputError(f"through needs the defenders of {shown(name)}", "through")
        if names == wanted.keys():
            raise InputError("through names every target, so nothing need be taken", "through")
        return {name: wanted.pop(name) for name in list(wanted) if name in names}
    optional = located(board, "through", through, MOST_TARGETS)
    for name in sorted(optional.keys() & wanted.keys()):
        raise InputError(f"{shown(name)} is both a target and in through", "through")
    if (total := len(wanted) + len(optional)) > MOST_TARGETS:
        raise InputError(
            f"targets and through may name {MOST_TARGETS} territories together, not {total}",
            "through",
        )
    return optional


def _refuse_unreachable(
    board: Board, stacks: Iterable[str], targets: Iterable[str], through: Iterable[str]
) -> None:
    unreached = board.out_of_reach(stacks, {*targets, *through})
    if cut_off := [shown(name) for name in targets if name in unreached]:
        raise InputError(
            f"no stack can reach {' or '.join(cut_off)}; "
            "add a stack next door or the territories to go through, or check the borders",
            "targets",
        )


def enemy_of(odds: risk.Odds, argument: str, name: str, defence: object) -> Enemy:
    is_target = argument != "through"
    if isinstance(defence, risk.Territory):
        return Enemy(name, defence.defenders, odds.against(defence), is_target)
    defenders = _count(argument, name, defence, 1, MOST_TROOPS)
    return Enemy(name, defenders, odds, is_target)


def _count(argument: str, name: str, count: object, least: int, most: int) -> int:
    try:
        return whole_number(f"the troops in {shown(name)}", count, least, most)
    except InputError as error:
        raise InputError(str(error), argument) from None
