"""A plan of conquest: attacks, and what to do after each, however it ends."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, overload

from numpy.typing import NDArray

from battleodds import InputError, risk
from battleodds.internal.progress import Progress
from battleodds.internal.results import Result


class Move(NamedTuple):
    """What to do on winning an attack with so many survivors."""

    survivors: int
    move_in: int
    """Troops to move into the territory taken, the one that stays there included."""
    ahead: int | None
    """The next attack from the territory taken, or by the stack that takes over from those troops.

    It is a place in `Plan.attacks`, or None if there is none.
    """
    behind: int | None
    """The same for the territory attacked from."""
    chance: float
    """That of fulfilling the rest of the attack's duty. At 0 the conquest has failed."""
    share: float
    """The share of successful conquests that make this move."""


class Moves(Sequence[Move]):
    """Each is made when it is asked for, as a plan for large stacks has millions."""

    def __init__(self, *columns: NDArray[Any]) -> None:
        self.columns = columns
        """An array for each field of a `Move` after `survivors`."""

    def __len__(self) -> int:
        return self.columns[0].size

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        survivors = range(1, len(self) + 1)[index]
        if isinstance(survivors, int):
            return Move(survivors, *(column.item(survivors - 1) for column in self.columns))
        return tuple(map(Move, survivors, *(column[index].tolist() for column in self.columns)))

    def __iter__(self) -> Iterator[Move]:
        return iter(self[:])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Moves | tuple) and self[:] == other[:]

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        return repr(self[:])

    def to_dict(self) -> list[dict[str, Any]]:
        """Plain JSON data."""
        return [move._asdict() for move in self]


class Defeat(NamedTuple):
    """What to do on losing an attack with so many defenders left."""

    defenders: int
    then: int
    """The attack by the stack that takes over, as a place in `Plan.attacks`."""
    chance: float
    """That of fulfilling the attack's duty after all."""
    share: float
    """The share of successful conquests that suffer this defeat."""


@dataclass(frozen=True)
class Attack(Result):
    """One battle of a plan, fought to its end by all the free troops in `source`."""

    source: str
    target: str
    duty: tuple[str, ...]
    """The territories left to these troops and to any stacks that take over, `target` first."""
    share: float
    """The share of successful conquests that make this attack."""
    moves: Moves = field(repr=False)
    """For 1 survivor, for 2, and so on up to the most that there can be."""
    defenders: int = 0
    """Those in `target`, which an earlier attack may have weakened."""
    defeats: tuple[Defeat, ...] = field(default=(), repr=False)
    """Those after which there is still a chance, from the fewest defenders up."""


@dataclass(frozen=True)
class Plan(Result):
    """How best to take every target. `conquest` makes one. Names are spelt as on the map."""

    stacks: dict[str, int]
    targets: dict[str, int]
    through: dict[str, int]
    place: int
    balanced: bool | risk.Balance
    rules: dict[str, risk.Rules] = field(repr=False)
    """Those in force in each territory that may be attacked."""
    win_chance: float
    """The chance of taking every target."""
    placement: dict[str, int]
    """The troops to place on each stack."""
    attacks: tuple[Attack, ...] = field(repr=False)
    """Every attack that the plan may call for: `main_line` first, and then the likelier first."""
    first_attacks: tuple[int, ...] = field(repr=False)
    """The place in `attacks` at which each stack with a duty of its own starts.

    Stacks in relay share a duty, and so have one between them. A hopeless plan has none.
    """
    main_line: tuple[int, ...] = field(repr=False)
    """The attacks of the likeliest course of a success, in order."""
    exhaustive: bool = True
    """False if the search was narrowed. The plan scores what it claims, but one may score more."""
    borders: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """Those of the map that lie between these territories."""
    _after: "Callable[..., Plan] | None" = field(default=None, repr=False, compare=False)

    def after(
        self,
        attackers: int,
        defenders: int,
        move_in: int | None = None,
        *,
        progress: Progress | None = None,
    ) -> "Plan":
        """The plan for the board once the first attack has ended with so many left on each side.

        The troops have been placed by then. After a win, `move_in` of the attackers have moved in:
        by default as many as this plan says. If both sides have troops, the attack was broken off.

        >>> from battleodds_planner import conquest
        >>> plan = conquest(risk.load(), {"Brazil": 10, "Egypt": 10}, {"North Africa": 15})
        >>> rest = plan.after(attackers=0, defenders=4)
        >>> rest.stacks, rest.targets, round(rest.win_chance, 3)
        ({'Brazil': 0, 'Egypt': 10}, {'North Africa': 4}, 0.954)
        """
        if not (self.first_attacks and self._after):
            why = "every target is taken" if self.win_chance else "it is hopeless"
            raise InputError(f"this plan has no attack to follow, as {why}")
        return self._after(attackers, defenders, move_in, progress)

    def _shown(self) -> dict[str, str]:
        attacks = [self.attacks[place] for place in self.main_line]
        lines = (f"{each.source} attacks {each.target} ({each.defenders:,})" for each in attacks)
        return super()._shown() | {"main_line": "\n".join(lines)}
