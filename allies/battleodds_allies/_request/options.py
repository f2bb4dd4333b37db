"""Every option of a battle, described once.

The checks, `battle`'s docstring, what carries over to a later battle, the command's flags and the
page's form follow from this table, and a test holds the manual to it.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

from battleodds import InputError
from battleodds.internal.checks import flag, real_number, refusal, whole_number
from battleodds.internal.names import advice, shown

from .._limits import MOST_ROUNDS, MOST_UNITS
from .._parsing.forces import Force, Order
from .._rulesets.technologies import Technologies

MOST_TERRITORY_VALUE = 1_000_000
FOR_ALL_WAVES = ("ruleset", "sea", "prune", "progress")


class Option(NamedTuple):
    """What an option takes and means, and where it has a place."""

    kind: Literal["switch", "choice", "count", "chance", "ipc", "force", "order", "technologies"]
    group: Literal[
        "Losses", "Retreat", "Landing", "At sea", "Under way", "Technologies", "House rules"
    ]
    label: str
    """What a form calls it."""
    meaning: str
    side: Literal["attacker", "defender"] | None = "attacker"
    """Whose it is; None for a rule that the players have agreed on."""
    place: Literal["land", "sea"] | None = None
    """Where it has an effect, if not in both."""
    carries: Literal["never", "to waves", "always"] = "to waves"
    """Whether it holds for later waves, and for a counterattack or a sea battle before it too."""
    twin: str = ""
    """The other side's like option, which it becomes when the sides change roles."""
    least: int = 0
    most: int = 1
    choices: tuple[str, ...] = ()
    asks: str = ""
    """What a form calls its number, if the `label` goes on a box to tick."""
    usual: str = ""
    """That number as a form suggests it."""
    serves: str = ""
    """The option without which it has no effect."""

    def checked(self, name: str, value: object) -> object:
        """Forces, orders and technologies pass as they are, as only a ruleset can judge them."""
        if self.kind == "switch":
            return flag(name, value)
        if self.kind == "choice" and not (isinstance(value, str) and value in self.choices):
            raise refusal(name, value, " or ".join(f'"{each}"' for each in self.choices))
        if self.kind == "count":
            return whole_number(name, value, self.least, self.most)
        if self.kind in ("chance", "ipc"):
            return real_number(name, value, self.least, self.most)
        return list(value) if isinstance(value, Iterator) else value  # it may be read twice


class Options(TypedDict, total=False):
    """The keyword options of one attack. `None` means the default."""

    # fmt: off
    attacker_order: Annotated[Order | None, Option(
        "order", "Losses", "The attacker's order of loss",
        'The units that the attacker loses first, such as "1 inf, tank, inf"'
    )]
    defender_order: Annotated[Order | None, Option(
        "order", "Losses", "The defender's order of loss",
        "The units that the defender loses first",
        side="defender"
    )]
    keep_land_unit: Annotated[bool | None, Option(
        "switch", "Losses", "Keep a land unit to capture",
        "Lose one attacking land unit last of all, so that it can capture",
        place="land"
    )]

    best_losses: Annotated[Literal["attacker", "defender", "both"] | None, Option(
        "choice", "Losses", "Who chooses the best losses",
        "Who chooses its losses afresh whenever it is hit, in place of following its order",
        side=None, carries="always", choices=("attacker", "defender", "both")
    )]
    goal: Annotated[Literal["win", "hold", "sink", "swing"] | None, Option(
        "choice", "Losses", "What the attacker plays for",
        "What the attacker seeks with best losses, and the defender opposes: to capture or at sea "
        "to win, to hold against a counterattack, to sink every surface ship, or the best swing",
        side=None, carries="always", choices=("win", "hold", "sink", "swing"),
        serves="best_losses"
    )]
    quick_play: Annotated[bool | None, Option(
        "switch", "Losses", "Weigh fewer choices, to be quick",
        "With best losses, weigh only as many choices as take about a second",
        side=None, carries="always", serves="best_losses"
    )]

    best_retreat: Annotated[bool | None, Option(
        "switch", "Retreat", "Whenever it pays, in IPC",
        "Retreat whenever that gives the best mean IPC swing"
    )]
    territory_value: Annotated[float | None, Option(
        "ipc", "Retreat", "A capture is worth, in IPC",
        "What a capture is worth in IPC, to best retreat or the goal of swing; it may be negative",
        place="land", least=-MOST_TERRITORY_VALUE, most=MOST_TERRITORY_VALUE,
        usual="0", serves="best_retreat"
    )]
    rounds: Annotated[int | None, Option(
        "count", "Retreat", "After so many rounds",
        "Retreat after so many rounds",
        least=1, most=MOST_ROUNDS, asks="Rounds to fight", usual="1"
    )]
    retreat_at: Annotated[int | None, Option(
        "count", "Retreat", "When few units are left",
        "Retreat with so many units left, or fewer; by default, once none that is left can hit",
        most=MOST_UNITS, asks="Retreat with this many units or fewer", usual="1"
    )]
    retreat_air_only: Annotated[bool | None, Option(
        "switch", "Retreat", "When only aircraft are left",
        "Retreat when only aircraft are left"
    )]
    retreat_below: Annotated[float | None, Option(
        "chance", "Retreat", "When the chance falls too low",
        "Retreat when the chance of capturing (at sea, of destroying the "
        "defender) is below this",
        asks="Least chance to press on with", usual="50%"
    )]
    protect_air: Annotated[float | None, Option(
        "chance", "Retreat", "Before an aircraft is at risk",
        "Retreat when the next round would cost an aircraft with more than this chance",
        asks="Greatest risk of losing an aircraft in a round", usual="10%"
    )]
    strafe: Annotated[float | None, Option(
        "chance", "Retreat", "Just short of winning (a strafe)",
        "Retreat when the next round would wipe out the defender with more than this chance",
        asks="Greatest risk of wiping out the defender in a round", usual="10%"
    )]

    bombard: Annotated[Force | None, Option(
        "force", "Landing", "Ships that bombard",
        'Ships that shell the shore, such as "1 bb, 2 ca"',
        place="land", carries="never"
    )]
    landed: Annotated[Force | None, Option(
        "force", "Landing", "Units that come by sea",
        "Which of the attacker's land units came by sea",
        place="land", carries="never"
    )]
    landed_units: Annotated[int | None, Option(
        "count", "Landing", "Units that land from the sea",
        "How many came by sea, the first in the order of loss",
        place="land", carries="never", most=MOST_UNITS
    )]
    amphibious: Annotated[bool | None, Option(
        "switch", "Under way", "It began as a landing",
        "The battle began as a landing, even if none of the units that landed is left",
        place="land", carries="never"
    )]

    attacker_submerge: Annotated[bool | None, Option(
        "switch", "At sea", "Attacking submarines submerge",
        "Attacking submarines submerge as soon as they may",
        place="sea", twin="defender_submerge"
    )]
    defender_submerge: Annotated[bool | None, Option(
        "switch", "At sea", "Defending submarines submerge",
        "Defending submarines submerge as soon as they may",
        side="defender", place="sea", twin="attacker_submerge"
    )]
    stranded_lost: Annotated[bool | None, Option(
        "switch", "At sea", "Defending aircraft that are left with no carrier are lost",
        "Defending aircraft that are left with no carrier count as destroyed",
        side="defender", place="sea"
    )]
    scrambled: Annotated[int | None, Option(
        "count", "Under way", "Defending aircraft that need no carrier",
        "How many defending aircraft need no carrier; by default, those that start without one",
        side="defender", place="sea", most=MOST_UNITS
    )]

    attacker_tech: Annotated[Technologies | None, Option(
        "technologies", "Technologies", "The attacker's technologies",
        'The attacker\'s technologies, such as "heavy bombers"',
        carries="always", twin="defender_tech"
    )]
    defender_tech: Annotated[Technologies | None, Option(
        "technologies", "Technologies", "The defender's technologies",
        "The defender's technologies",
        side="defender", carries="always", twin="attacker_tech"
    )]

    low_luck: Annotated[bool | None, Option(
        "switch", "House rules", "Low Luck",
        "Low Luck: add up the values, score a hit per 6, and roll the remainder",
        side=None, carries="always"
    )]
    low_luck_aa: Annotated[bool | None, Option(
        "switch", "House rules", "Low Luck for anti-air",
        "Low Luck for anti-air fire; by default, as for the rest",
        side=None, carries="always"
    )]
    lone_aa_fires: Annotated[bool | None, Option(
        "switch", "House rules", "AA guns fire when they stand alone",
        "Anti-air guns fire even when they stand alone; by default, as in the edition",
        side=None, place="land", carries="always"
    )]
    # fmt: on


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0] for name, hint in Options.__annotations__.items()
}


def check_names(names: Iterable[object]) -> None:
    for name in names:
        if name not in OPTIONS:
            cure = advice(str(name), [*OPTIONS, *FOR_ALL_WAVES])
            raise InputError(f"{shown(name)} is not an option; {cure}", str(name))


def check_own(names: Collection[object], part: str, call: str) -> None:
    """The options of one `part` of a `call`."""
    for name in FOR_ALL_WAVES:
        if name in names:
            raise InputError(f"{name} is the same for every {part}; give it to {call}()", name)
    check_names(names)


def given_options(options: Mapping[str, object]) -> dict[str, Any]:
    """The options that are not None, each checked as far as it can be on its own."""
    check_names(options)
    return {
        name: OPTIONS[name].checked(name, value)
        for name, value in options.items()
        if value is not None
    }
