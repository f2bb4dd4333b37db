"""A battle that is being played: the losses to choose from, the chance from here, and the luck."""

from collections.abc import Mapping

import battleodds_allies as allies
from battleodds import Distribution
from battleodds_allies.internal import in_words

from ..report import Facts, Figure, Odds, Part, Text, chance
from .figures import swing
from .play import chance_after

# A result that is matched or beaten less often than this, either way, is called luck.
_LUCK = 1 / 3


def choice_in_brief(
    choice: allies.Choice, best: allies.Casualties, rules: allies.Ruleset
) -> tuple[str, Figure]:
    """One of the `choices`, and what it is worth to the side that makes it."""
    name = f"{best.side}_choice"
    words = [f"lose {in_words(choice.lost)}"] * bool(choice.lost or not choice.damaged)
    words += [f"damage {in_words(choice.damaged)}"] * bool(choice.damaged)
    said, is_attacker = " and ".join(words), best.side == "attacker"
    if best.goal == "swing":
        worth = swing(name, choice.value if is_attacker else -choice.value, "swing")
    else:
        worth = chance_after(choice, best, rules, name)
    return said[0].upper() + said[1:], worth


def from_here(won: float, sea: bool, can_succeed: bool) -> Odds:
    """The chance of an attacker who fights to the end, with both sides playing to win."""
    label = f"{'Wins' if sea else 'Captures'} from here"
    return Odds(
        [
            chance("from_here", won, label, "attacker", certain=not can_succeed),
            chance("not_from_here", 1 - won, "Does not", "defender", certain=not can_succeed),
        ]
    )


def price_of_winning(worth: float, advice: allies.Advice) -> list[Part]:
    """The `advice` is for IPC, and the losses that are proposed are for the chance."""
    if abs(worth - advice.pressing_worth) < 0.005:
        return []
    label = "To the end, with the losses proposed"
    return [Facts([swing("winning_worth", worth, label, "IPC; they play to win, at any cost")])]


def ending(left: Mapping[str, Mapping[str, int]], has_retreated: bool, can_take: bool) -> str:
    if has_retreated and left["defender"]:
        return "The attacker has retreated."
    standing = [side for side, force in left.items() if force]
    if standing == ["attacker"] and not can_take:
        return "The defenders are destroyed, but no land unit is left to capture."
    if len(standing) == 1:
        return f"The {standing[0]} has won."
    return "No more dice are thrown." if standing else "Both sides are destroyed."


def luck(end: str, gained: int, expected: Distribution) -> list[Part]:
    """How a swing of `gained` stands among those that were to be `expected`."""
    as_good, as_bad = expected.sf(gained - 1), expected.cdf(gained)
    who = "attacker" if as_good < _LUCK else "defender" if as_bad < _LUCK else ""
    verdict = f"The {who} was lucky." if who else "That is about what was to be expected."
    rarer = (
        chance("as_good", as_good, "This good or better", "attacker", certain=False)
        if as_good <= as_bad
        else chance("as_bad", as_bad, "This bad or worse", "defender", certain=False)
    )
    return [Text(verdict, end), Facts([swing("final_swing", gained, "Swing, in IPC"), rarer])]
