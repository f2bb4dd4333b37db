"""A plan of conquest: attacks, and what to do after each for any number of survivors."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from battleodds import risk

from .._arguments import balance_data


class Move(NamedTuple):
    """What to do on winning an attack with so many survivors."""

    survivors: int
    move_in: int
    """Troops to move into the territory taken, the one that stays there included."""
    ahead: int | None
    """The next attack from the territory taken, as a place in `Plan.attacks`; None if none."""
    behind: int | None
    """The next attack from the territory attacked from."""
    chance: float
    """That of fulfilling the rest of the attack's duty. At 0 the conquest has failed."""
    share: float
    """The share of successful conquests that make this move."""


@dataclass(frozen=True)
class Attack:
    """One battle of a plan, fought to its end by all the free troops in `source`."""

    source: str
    target: str
    duty: tuple[str, ...]
    """The territories left to these troops, `target` first."""
    share: float
    """The share of successful conquests that make this attack."""
    moves: tuple[Move, ...] = field(repr=False)
    """For 1 survivor, for 2, and so on up to the most that there can be."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return vars(self) | {
            "duty": list(self.duty),
            "moves": [move._asdict() for move in self.moves],
        }


@dataclass(frozen=True)
class Plan:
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
    """The place in `attacks` at which each stack with a duty starts. Empty if hopeless."""
    main_line: tuple[int, ...] = field(repr=False)
    """The attacks of the likeliest course of a success, in order."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        copies = {name: dict(value) for name, value in vars(self).items() if type(value) is dict}
        return (vars(self) | copies) | {
            "balanced": balance_data(self.balanced),
            "rules": {name: rules.to_dict() for name, rules in self.rules.items()},
            "attacks": [attack.to_dict() for attack in self.attacks],
            "first_attacks": list(self.first_attacks),
            "main_line": list(self.main_line),
        }
