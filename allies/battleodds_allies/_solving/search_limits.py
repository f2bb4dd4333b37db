"""How large a search may be."""

from typing import NamedTuple

from battleodds import InputError
from battleodds.internal.progress import unwatched

from .._choices.choice_scores import group_to_sweep
from .._combat.matchup import Matchup
from .._limits import MOST_STATES
from .._request.setting import Forces, Setting
from .series import states


class Limit(NamedTuple):
    battles: int
    states: int


SWEPT_LIMIT = Limit(battles=200_000, states=300_000_000)
LOOPED_LIMIT = Limit(battles=10_000, states=100_000_000)


def excess_work(
    setting: Setting, attackers: Forces, defenders: Forces, largest: int, battles: int
) -> str:
    """The limit that so many `battles`, of the size of the `largest` of these, are past, if any."""
    limit = SWEPT_LIMIT if group_to_sweep(setting, attackers, defenders) else LOOPED_LIMIT
    attack = setting.attack(attackers.force(largest))
    try:
        matchup = Matchup(attack, [defenders.force(largest)], setting.prune, unwatched)
    except InputError:
        return f"it has a battle of more than the limit of {MOST_STATES:,} states"
    each = states(matchup)
    if battles <= limit.battles and battles * each <= limit.states:
        return ""
    return (
        f"it has {battles:,} battles of up to {each:,} states (pairs of forces that the two "
        f"sides can be reduced to), and the limit for such battles is {limit.battles:,} battles "
        f"and {limit.states:,} states in all"
    )


def too_much_work(excess: str, cure: str, argument: str) -> InputError:
    return InputError(f"this search is too large: {excess}. {cure}", argument)
