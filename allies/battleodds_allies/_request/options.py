"""Every option of a battle, described once.

The checks, `battle`'s docstring and the command's flags follow from this table, and a test holds
the manual to it.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

from battleodds import InputError
from battleodds.internal.checks import flag, real_number, whole_number
from battleodds.internal.names import advice, shown

from .._limits import MOST_ROUNDS, MOST_UNITS
from .._parsing.forces import Force, Order
from .._rulesets.technologies import Technologies

MOST_TERRITORY_VALUE = 1_000_000
FOR_ALL_WAVES = ("ruleset", "sea", "prune", "progress")


class Option(NamedTuple):
    """What an option takes and means. A number lies from `least` to `most`."""

    kind: Literal["switch", "count", "chance", "ipc", "force", "order", "technologies"]
    meaning: str
    least: int = 0
    most: int = 1

    def checked(self, name: str, value: object) -> object:
        """Forces, orders and technologies pass as they are, as only a ruleset can judge them."""
        if self.kind == "switch":
            return flag(name, value)
        if self.kind == "count":
            return whole_number(name, value, self.least, self.most)
        if self.kind in ("chance", "ipc"):
            return real_number(name, value, self.least, self.most)
        return list(value) if isinstance(value, Iterator) else value  # it may be read twice


class Options(TypedDict, total=False):
    """The keyword options of one attack. `None` means the default."""

    attacker_order: Annotated[
        Order | None,
        Option("order", 'The units that the attacker loses first, such as "1 inf, tank, inf"'),
    ]
    defender_order: Annotated[
        Order | None, Option("order", "The units that the defender loses first")
    ]
    keep_land_unit: Annotated[
        bool | None,
        Option("switch", "Lose one attacking land unit last of all, so that it can capture"),
    ]

    rounds: Annotated[int | None, Option("count", "Retreat after so many rounds", 1, MOST_ROUNDS)]
    retreat_at: Annotated[
        int | None, Option("count", "Retreat with so many units left, or fewer", 0, MOST_UNITS)
    ]
    retreat_air_only: Annotated[
        bool | None, Option("switch", "Retreat when only aircraft are left")
    ]
    retreat_below: Annotated[
        float | None,
        Option(
            "chance",
            "Retreat when the chance of capturing (at sea, of destroying the defender) is below "
            "this",
        ),
    ]
    strafe: Annotated[
        float | None,
        Option(
            "chance",
            "Retreat when the next round would wipe out the defender with more than this chance",
        ),
    ]
    protect_air: Annotated[
        float | None,
        Option(
            "chance",
            "Retreat when the next round would cost an aircraft with more than this chance",
        ),
    ]
    best_retreat: Annotated[
        bool | None, Option("switch", "Retreat whenever that gives the best mean IPC swing")
    ]
    territory_value: Annotated[
        float | None,
        Option(
            "ipc",
            "What best retreat counts a capture as worth, in IPC; it may be negative",
            -MOST_TERRITORY_VALUE,
            MOST_TERRITORY_VALUE,
        ),
    ]

    bombard: Annotated[
        Force | None, Option("force", 'Ships that shell the shore, such as "1 bb, 2 ca"')
    ]
    landed: Annotated[
        Force | None, Option("force", "Which of the attacker's land units came by sea")
    ]
    landed_units: Annotated[
        int | None,
        Option("count", "How many came by sea, the first in the order of loss", 0, MOST_UNITS),
    ]

    attacker_submerge: Annotated[
        bool | None, Option("switch", "Attacking submarines submerge as soon as they may")
    ]
    defender_submerge: Annotated[
        bool | None, Option("switch", "Defending submarines submerge as soon as they may")
    ]
    stranded_lost: Annotated[
        bool | None,
        Option("switch", "Defending aircraft that are left with no carrier count as destroyed"),
    ]

    attacker_tech: Annotated[
        Technologies | None,
        Option("technologies", 'The attacker\'s technologies, such as "heavy bombers"'),
    ]
    defender_tech: Annotated[
        Technologies | None, Option("technologies", "The defender's technologies")
    ]
    low_luck: Annotated[
        bool | None,
        Option("switch", "Low Luck: add up the values, score a hit per 6, and roll the remainder"),
    ]
    low_luck_aa: Annotated[
        bool | None, Option("switch", "Low Luck for anti-air fire; by default, as for the rest")
    ]
    lone_aa_fires: Annotated[
        bool | None,
        Option("switch", "Anti-air guns fire even if they are all that the defender has"),
    ]


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0] for name, hint in Options.__annotations__.items()
}


def check_names(names: Iterable[object]) -> None:
    for name in names:
        if name not in OPTIONS:
            cure = advice(str(name), [*OPTIONS, *FOR_ALL_WAVES])
            raise InputError(f"{shown(name)} is not an option; {cure}", str(name))


def given_options(options: Mapping[str, object]) -> dict[str, Any]:
    """The options that are not None, each checked as far as it can be on its own."""
    check_names(options)
    return {
        name: OPTIONS[name].checked(name, value)
        for name, value in options.items()
        if value is not None
    }
