"""How large a search may be."""

from battleodds.internal.progress import unwatched

from .._combat.choices import Play
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._limits import MOST_STATES, TooLargeError
from .._parsing.forces import Pieces
from .._request.setting import Setting

MOST_BATTLES = 200_000
MOST_STATES_SEARCHED = 300_000_000
# In all, and in one battle, if sides choose their losses. Past these the choices are narrowed.
_MOST_WITH_CHOICES = 150_000_000, 500_000
# Scores that differ by less are equal: rounding alone could part them.
TIE = 1e-12


def excess_work(
    setting: Setting, attacker: Pieces, defender: Pieces, battles: int, play: Play | None = None
) -> str:
    """The limit that so many `battles`, of which this is the largest, are past, if any."""
    in_all, in_one = MOST_STATES_SEARCHED, MOST_STATES
    if play and play.breadth:
        in_all, in_one = _MOST_WITH_CHOICES
    sides = setting.attack(attacker), ForceTable.of(defender)
    try:
        each = Matchup(
            *sides, setting.prune, unwatched, play=play, most_states=in_one
        ).layout.states
    except TooLargeError:
        return f"it has a battle of more than the limit of {in_one:,} states"
    if battles * each <= in_all:
        return ""
    return (
        f"it has {battles:,} battles of up to {each:,} states (pairs of forces that the two "
        f"sides can be reduced to), and the limit is {in_all:,} states in all"
    )


def too_much_work(excess: str, cure: str, argument: str) -> TooLargeError:
    return TooLargeError(f"this search is too large: {excess}. {cure}", argument)
