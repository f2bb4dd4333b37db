"""The truncated caches for battles in which one side, the loser, is short of dice."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds import InputError
from battleodds.risk import Rules

from .dice import counts_with
from .fixed_point import NEGLIGIBLE, ONE, mix, to_floats

Side = Literal["attacker", "defender"]

# The small battles that must be stored grow as the square of this.
LONGEST_ENDGAME = 1500


class Endgame(NamedTuple):
    settled: NDArray[np.float64]  # [losers, winner's loss]
    close: NDArray[np.float64]  # [losers, winners, close outcome]


def endgame(rules: Rules, loser: Side) -> Endgame:
    settled = _settled_losses(rules, loser)
    return Endgame(to_floats(settled), _close_outcomes(rules, loser, len(settled[0])))


def most_dice(rules: Rules, loser: Side) -> tuple[int, int]:
    """The winner's most dice, and the loser's."""
    dice = (rules.attack_dice, rules.defend_dice)
    return dice if loser == "defender" else dice[::-1]


def winners_counts(rules: Rules, loser: Side, winners: int, losers: int) -> tuple[int, ...]:
    """The ways in which a roll costs the winner 0, 1, … troops."""
    if loser == "defender":
        return counts_with(rules, winners, losers)
    return counts_with(rules, losers, winners)[::-1]


def _settled_losses(rules: Rules, loser: Side) -> list[list[int]]:
    """What an endless army loses against each short one, until a negligible chance is left."""
    winner_dice, loser_dice = most_dice(rules, loser)
    settled: list[list[int]] = [[] for _ in range(loser_dice)]
    unplaced = [0] + [ONE] * (loser_dice - 1)
    for loss in range(LONGEST_ENDGAME):
        settled[0].append(0 if loss else ONE)
        for losers in range(1, loser_dice):
            counts = winners_counts(rules, loser, winner_dice, losers)
            pairs = len(counts) - 1
            following = [
                settled[losers - pairs + lost][loss - lost] if lost <= loss else 0
                for lost in range(pairs + 1)
            ]
            settled[losers].append(mix(counts, following))
            unplaced[losers] -= settled[losers][-1]
        if max(unplaced) < NEGLIGIBLE:
            return settled
    raise lopsided(
        rules,
        f"the {loser} can kill over {LONGEST_ENDGAME:,} troops even when short of dice. Give the "
        f"{loser} fewer dice, fewer faces or a smaller bonus, or the other side more faces",
    )


def lopsided(rules: Rules, why: str) -> InputError:
    return InputError(f"the rules {rules} are too lopsided for exact odds: {why}", "rules")


def _close_outcomes(rules: Rules, loser: Side, tail: int) -> NDArray[np.float64]:
    """The chances that the battle's survivor ends short of dice, with each number of troops."""
    winner_dice, loser_dice = most_dice(rules, loser)
    outcomes = [(left, 0) for left in range(rules.attack_dice - 1, 0, -1)]
    outcomes += [(0, left) for left in range(rules.defend_dice - 1, 0, -1)]
    close = np.zeros((loser_dice, tail + winner_dice, len(outcomes)), dtype=object)
    for losers, winners in np.ndindex(close.shape[:2]):
        if losers and winners:
            counts = winners_counts(rules, loser, winners, losers)
            pairs = len(counts) - 1
            following = [close[losers - pairs + lost, winners - lost] for lost in range(pairs + 1)]
            close[losers, winners] = mix(counts, following)
        else:
            survivors = (winners, losers) if loser == "defender" else (losers, winners)
            close[losers, winners] = [ONE * (outcome == survivors) for outcome in outcomes]
    return to_floats(close)
