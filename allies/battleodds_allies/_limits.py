"""How large a battle may be."""

from battleodds import InputError

MOST_STATES = 25_000_000
MOST_FORCES = 60_000
MOST_UNITS = 2_000
MOST_ROUNDS = 10_000
MOST_STATES_OF_A_PLAN = 4 * MOST_STATES
MOST_BATTLES_SEARCHED = 200_000
MOST_STATES_SEARCHED = 300_000_000

# Scores that differ by less are equal: rounding alone could part them.
TIE = 1e-12

DEFAULT_PRUNE = 1e-15
MOST_PRUNE = 1e-3


class TooLargeError(InputError):
    """Battles that are past a limit together may be within it apart."""


def too_large(argument: str) -> TooLargeError:
    return TooLargeError(
        f"this battle is too large: the limit is {MOST_STATES:,} states (pairs of forces that the "
        f"two sides can be reduced to), and {MOST_FORCES:,} such forces a side. "
        "Use fewer units, or fewer kinds of unit",
        argument,
    )


def check_search(battles: int, states: int) -> None:
    if states > MOST_STATES_SEARCHED:
        raise TooLargeError(
            f"it has {battles:,} battles, with about {states:,} states (pairs of forces that the "
            f"two sides can be reduced to), and the limit is {MOST_STATES_SEARCHED:,}. "
            "Use fewer units, or fewer kinds of unit",
            "attacker",
        )
