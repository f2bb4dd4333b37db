"""The battle against a defender who chooses its dice well."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds import InputError, risk
from battleodds.internal.checks import refusal, whole_number, whole_numbers
from battleodds.internal.progress import Progress, checked_progress, stretch
from battleodds.internal.results import Result
from battleodds.internal.risk.hands import hands
from battleodds.internal.risk.rules import dice_of

from .._arguments import checked_armies, checked_odds
from .._positions import Chances, Dice
from ..limits import MOST_DEFENCE_CHOICES
from .choices import TIE, Choice, choices, exchange_rate
from .recursion import against_best, against_rule

_LARGEST_FACE = 10**6


class Departure(NamedTuple):
    """Positions in which the best answer to an attack roll is not the rule's."""

    roll: tuple[int, ...]
    """The attack dice that may be compared, highest first."""
    dice: int
    """The best number of defence dice."""
    defenders: int
    fewest_attackers: int
    most_attackers: int
    gain: float
    """The most that it takes off the attacker's chance, in any of them, once the roll is seen."""


@dataclass(frozen=True, eq=False)
class Defence(Result):
    """A battle whose defender sees the attack roll before choosing. `best_defence` makes one."""

    attackers: int
    defenders: int
    rules: risk.Rules
    win_chance: float
    """The attacker's, against the best defence."""
    rule_chance: float
    """The attacker's, against a defender who keeps to `rule` without its exceptions."""
    all_dice_chance: float
    """The attacker's, against a defender who always throws all it can."""
    _choices: dict[Dice, Choice] = field(repr=False)
    _rule: dict[Dice, NDArray[np.int64]] = field(repr=False)
    _win_chances: Chances = field(repr=False)  # by [attackers, defenders]

    @cached_property
    def rule(self) -> dict[Dice, dict[tuple[int, ...], int]]:
        """The dice that trade troops best in a long battle.

        It is by (attack dice, most defence dice), and then by the attack dice that may be compared.
        """
        return {
            dice: dict(zip(self._rolls(dice), rule.tolist(), strict=True))
            for dice, rule in self._rule.items()
        }

    @cached_property
    def exceptions(self) -> tuple[Departure, ...]:
        """Every position of this battle in which to depart from `rule`, the greatest gain first."""
        found = itertools.chain.from_iterable(map(self._departures, range(2, self.defenders + 1)))
        return tuple(sorted(found, key=lambda departure: -round(departure.gain, 12)))

    def dice(
        self, roll: Sequence[int], attackers: int | None = None, defenders: int | None = None
    ) -> int:
        """The best number of dice against the attack's `roll`, at the start or later in the battle.

        `roll` is the dice that count, in any order: bonuses added, and extra dice dropped.

        >>> defence = best_defence(risk.load(), 10, 10)
        >>> defence.dice([6, 5, 1]), defence.dice([6, 3, 1]), defence.dice([4], attackers=1)
        (1, 2, 2)
        """
        attacking = self.attackers if attackers is None else attackers
        defending = self.defenders if defenders is None else defenders
        attacking = whole_number("attackers", attacking, 1, self.attackers)
        defending = whole_number("defenders", defending, 1, self.defenders)
        dice = min(attacking, self.rules.attack_dice), min(defending, self.rules.defend_dice)
        faces = whole_numbers("roll", roll, -_LARGEST_FACE, _LARGEST_FACE)
        shown = sorted(faces.tolist(), reverse=True) if faces.ndim == 1 else []
        if shown not in hands(dice_of(self.rules)[0], dice[0]).faces.tolist():
            raise refusal("roll", roll, f"a list of what {dice[0]} of the attacker's dice can show")
        throw = self._rolls(dice).index(tuple(shown[: dice[1]]))
        gains = self._gains(dice, range(attacking, attacking + 1), defending)
        return self._best(dice, throw, gains[:, throw]).item()

    def _rolls(self, dice: Dice) -> list[tuple[int, ...]]:
        return list(map(tuple, self._choices[dice].seen.faces.tolist()))

    def _gains(self, dice: Dice, attackers: range, defenders: int) -> Chances:
        """By [defence dice - 1, throw, attackers]: what that answer gains over the rule's."""
        chances = np.empty((dice[1], len(self._rule[dice]), len(attackers)))
        attacking = np.arange(attackers.start, attackers.stop)
        for answer, losses in enumerate(self._choices[dice].losses):
            loss = np.arange(losses.shape[1])[:, None]
            chances[answer] = losses @ self._win_chances[attacking - loss, defenders - loss[::-1]]
        gains: Chances = chances[self._rule[dice] - 1, np.arange(chances.shape[1])] - chances
        return gains

    def _best(self, dice: Dice, throw: int, gains: Chances) -> NDArray[np.int64]:
        """The best dice by attackers, given one throw's `gains`. A tie goes to the rule."""
        best: NDArray[np.int64] = gains.argmax(axis=0) + 1
        best[gains.max(axis=0) <= TIE] = self._rule[dice][throw]
        return best

    def _contested(self, defenders: int) -> range:
        """With other numbers of attackers no roll changes the chance, so no choice can matter."""
        pairs = min(defenders, self.rules.defend_dice)
        near = self._win_chances[:, defenders - pairs : defenders + 1].T.copy()
        spreads = np.ptp(np.vstack((near[:, :-1], near[:, 1:])), axis=0)
        moving = np.flatnonzero(spreads > TIE / pairs).tolist()
        if not moving:
            return range(0)
        return range(moving[0] + 1, min(moving[-1] + pairs, self.attackers) + 1)

    def _departures(self, defenders: int) -> Iterator[Departure]:
        contested = self._contested(defenders)
        for attack_dice in range(1, self.rules.attack_dice + 1):
            dice = attack_dice, min(defenders, self.rules.defend_dice)
            most = self.attackers if attack_dice == self.rules.attack_dice else attack_dice
            attackers = range(max(attack_dice, contested.start), min(most + 1, contested.stop))
            if not attackers:
                continue
            gains = self._gains(dice, attackers, defenders)
            for throw in np.flatnonzero(gains.max(axis=(0, 2)) > TIE).tolist():
                roll = tuple(self._choices[dice].seen.faces[throw].tolist())
                best = self._best(dice, throw, gains[:, throw])
                edges = np.flatnonzero(np.diff(best, prepend=0, append=0)).tolist()
                for start, stop in itertools.pairwise(edges):
                    if best[start] != self._rule[dice][throw]:
                        gain = float(gains[:, throw, start:stop].max())
                        span = attackers[start], attackers[stop - 1]
                        yield Departure(roll, best.item(start), defenders, *span, gain)

    def _attributes(self) -> dict[str, bool]:
        return super()._attributes() | {"rule": False, "exceptions": False}

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data. `rule` is a list there."""
        rule = [
            {"attack_dice": attack, "defend_dice": defend, "roll": list(roll), "dice": dice}
            for (attack, defend), rule in self.rule.items()
            for roll, dice in rule.items()
        ]
        return super().to_dict() | {"rule": rule}


def best_defence(
    odds: risk.Odds, attackers: int, defenders: int, *, progress: Progress | None = None
) -> Defence:
    """A battle in which the defender sees each attack roll, and then chooses how many dice.

    The attacker always throws all it can. `progress` is called with the share of the work done.

    >>> defence = best_defence(risk.load(), 10, 10)
    >>> round(defence.win_chance, 4), round(defence.all_dice_chance, 4)
    (0.4529, 0.5676)
    """
    rules = checked_odds(odds).rules
    attackers, defenders = checked_armies(attackers, defenders)
    progress = checked_progress(progress)
    attack = [hands(dice_of(rules)[0], dice + 1) for dice in range(rules.attack_dice)]
    rolls = len(attack[-1].highest(rules.defend_dice).chances)
    if attackers * defenders * rolls > MOST_DEFENCE_CHOICES:
        raise InputError(
            f"these dice show the defender {rolls:,} different rolls, so attackers times defenders "
            f"may be at most {MOST_DEFENCE_CHOICES // rolls:,}, not {attackers * defenders:,}",
            "attackers",
        )

    open_to = choices(rules, attack)
    rate = exchange_rate(open_to[rules.attack_dice, rules.defend_dice])
    rule = {dice: choice.rule(rate) for dice, choice in open_to.items()}
    armies = attackers, defenders
    rule_chance = against_rule(rules, armies, open_to, rule, stretch(progress, 0, 0.3)).item(armies)
    win_chances = against_best(rules, armies, open_to, stretch(progress, 0.3, 1))
    return Defence(
        attackers,
        defenders,
        rules,
        win_chance=min(win_chances.item(armies), 1.0),
        rule_chance=min(rule_chance, 1.0),
        all_dice_chance=odds.win_chance(attackers, defenders),
        _choices=open_to,
        _rule=rule,
        _win_chances=win_chances,
    )
