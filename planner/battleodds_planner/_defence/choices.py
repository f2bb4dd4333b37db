"""The defender's choice in one roll, and the rule of thumb that makes it without looking ahead."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds import risk
from battleodds.internal.risk.hands import Hands, hands, losses_against
from battleodds.internal.risk.rules import dice_of

from .._positions import Chances, Dice

# Chances nearer than this differ only by rounding.
TIE = 1e-13


class Choice(NamedTuple):
    """What the defender can see, and what each answer to it does."""

    seen: Hands
    """The attack dice that may be compared."""
    losses: tuple[Chances, ...]
    """For one defence die, for two and so on: the chances by [throw, the attacker's loss]."""

    def gains(self, rate: float) -> Chances:
        """By [dice - 1, throw]: attackers killed, less `rate` times the defenders lost."""
        return np.array(
            [
                losses @ ((1 + rate) * np.arange(losses.shape[1]) - rate * (losses.shape[1] - 1))
                for losses in self.losses
            ]
        )

    def rule(self, rate: float) -> NDArray[np.int64]:
        """For each throw, the dice that trade troops best at `rate`. A tie is the most dice."""
        gains = self.gains(rate)[::-1]
        spared: NDArray[np.int64] = np.argmax(gains >= gains.max(axis=0) - TIE, axis=0)
        return len(gains) - spared


def choices(rules: risk.Rules, attack: list[Hands]) -> dict[Dice, Choice]:
    """For any dice that the attacker throws and the defender may. `attack` is by dice - 1."""
    defence = [hands(dice_of(rules)[1], dice + 1) for dice in range(rules.defend_dice)]
    found = {}
    for thrown, most in itertools.product(attack, range(1, rules.defend_dice + 1)):
        seen = thrown.highest(most)
        attack_dice = thrown.faces.shape[1]
        losses = (
            losses_against(seen.faces[:, :dice], answer.highest(attack_dice), rules.ties)
            / answer.ways.sum()
            for dice, answer in enumerate(defence[:most], 1)
        )
        found[attack_dice, most] = Choice(seen, tuple(losses))
    return found


def exchange_rate(choice: Choice) -> float:
    """The most attackers that a defender can be made to cost in a long battle.

    At that rate the best trades gain nothing on average. It is found by bisection on the
    attacker's share of all losses, which stays finite where a side never loses.
    """
    low, high = 0.0, 1.0
    for _ in range(50):
        share = (low + high) / 2
        gain = choice.gains(share / (1 - share)).max(axis=0) @ choice.seen.chances
        low, high = (share, high) if gain > 0 else (low, share)
    return low / (1 - low)
