"""How large a search may be."""

from battleodds import InputError
from battleodds.internal.progress import unwatched

from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._limits import MOST_STATES
from .._parsing.forces import Pieces
from .._request.setting import Setting

MOST_BATTLES = 200_000
MOST_STATES_SEARCHED = 300_000_000
# Scores that differ by less are equal: rounding alone could part them.
TIE = 1e-12


def excess_work(setting: Setting, attacker: Pieces, defender: Pieces, battles: int) -> str:
    """The limit that so many `battles`, of which this is the largest, are past, if any."""
    attack = setting.attack(attacker)
    try:
        each = Matchup(attack, ForceTable.of(defender), setting.prune, unwatched).layout.states
    except InputError:
        return f"it has a battle of more than the limit of {MOST_STATES:,} states"
    if battles * each <= MOST_STATES_SEARCHED:
        return ""
    return (
        f"it has {battles:,} battles of up to {each:,} states (pairs of forces that the two "
        f"sides can be reduced to), and the limit is {MOST_STATES_SEARCHED:,} states in all"
    )


def too_much_work(excess: str, cure: str, argument: str) -> InputError:
    return InputError(f"this search is too large: {excess}. {cure}", argument)
