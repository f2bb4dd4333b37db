"""The arguments that the planner's calls have in common."""

from battleodds import risk
from battleodds.internal.checks import refusal, whole_number

from .limits import MOST_BATTLE_TROOPS


def checked_odds(odds: object) -> risk.Odds:
    if not isinstance(odds, risk.Odds):
        raise refusal("odds", odds, "what risk.load() gives")
    return odds


def checked_armies(attackers: object, defenders: object) -> tuple[int, int]:
    return (
        whole_number("attackers", attackers, 1, MOST_BATTLE_TROOPS),
        whole_number("defenders", defenders, 1, MOST_BATTLE_TROOPS),
    )


def checked_balance(odds: risk.Odds, balanced: bool | risk.Balance) -> bool | risk.Balance:
    odds.win_chance(1, 1, balanced)  # the reader is the judge of what it may be
    return balanced if isinstance(balanced, risk.Balance) else bool(balanced)
