"""The reader's answers from one table, held against the slow reference."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battleodds import Distribution
from battleodds.internal.risk.datasets import ArraysWithMeans
from battleodds.internal.risk.sources import Setting
from battleodds.internal.risk.table import Table
from battleodds.risk import Balance, Battle, Odds

from .reference import Chances, Reference, balanced_line

_SEED = 1957
_BALANCE = Balance()


class Extent(NamedTuple):
    """How much to check. Sizes are troops a side."""

    every_win_chance: int
    every_distribution: int
    samples_to_1000: int
    samples_at_table_end: int
    samples_to_20000: int


QUICK = Extent(200, 20, 6, 2, 0)
FULL = Extent(1000, 200, 200, 40, 12)


@dataclass
class Worst:
    error: float = 0.0
    battle: tuple[int, int] | None = None

    def note(self, error: float, attackers: int, defenders: int) -> None:
        if not error <= self.error:
            self.error = 1.0 if math.isnan(error) else float(error)
            self.battle = (attackers, defenders)


class Audit:
    def __init__(self, table: Table, reference: Reference) -> None:
        self._table, self._reference, self._odds = (
            table,
            reference,
            Odds(Setting(table.rules), table),
        )
        self.fair, self.balanced, self.means = Worst(), Worst(), Worst()
        self.win_chances = self.distributions = self.wrong_side_of_cutoff = self.wrong_ranges = 0
        per_roll = table.arrays.per_roll
        counts = reference.counts(table.rules.attack_dice, table.rules.defend_dice)
        # The attacker's share of the troops in an even battle.
        self._share = float(np.average(np.arange(per_roll + 1), weights=counts)) / per_roll
        # Distributions leave the table a little before its end, and win chances a little after.
        self._end = per_roll * table.arrays.depth
        self._past_end = self._end + table.arrays.diagonals + per_roll

    def run(self, extent: Extent) -> None:
        self._check_grid(extent.every_win_chance)
        for attackers, defenders, line in self._reference.all_lines(extent.every_distribution):
            self._compare(self._odds.battle(attackers, defenders), line, self.fair)
        for attackers, defenders in self._samples(extent):
            self._check_sample(attackers, defenders)
        if isinstance(self._table.arrays, ArraysWithMeans):  # older means are the distributions'
            self._check_means(extent.every_win_chance)

    def _check_means(self, most: int) -> None:
        """Errors are shares of the two armies together."""
        counts = np.arange(most + 1)
        found = np.array(self._odds.mean_losses(counts[:, None], counts))
        errors = abs(found - self._reference.mean_loss_grids(most)).max(axis=0)
        errors /= np.maximum(counts[:, None] + counts, 1)
        attackers, defenders = divmod(int(errors.argmax()), most + 1)
        self.means.note(errors[attackers, defenders], attackers, defenders)
        # Each diagonal has its own series. The distributions, checked above, use none of them.
        for total in range(self._past_end, self._past_end + self._table.arrays.per_roll):
            for lead in (-1, 0, 1):
                armies = self._in_doubt(total, lead)
                battle = self._odds.battle(*armies)
                self._compare_means(
                    *armies, battle.attacker_losses.mean(), battle.defender_losses.mean()
                )

    def _compare_means(self, attackers: int, defenders: int, *expected: float) -> None:
        errors = abs(np.subtract(self._odds.mean_losses(attackers, defenders), expected))
        self.means.note(errors.max() / (attackers + defenders), attackers, defenders)

    def _check_grid(self, most: int) -> None:
        """Arrays and single battles take different paths through the reader, so ask both ways."""
        expected = self._reference.win_grid(most, most)
        counts = np.arange(most + 1)
        at_once = self._odds.win_chance(counts[:, None], counts)
        singly = [[self._odds.win_chance(a, d) for d in range(most + 1)] for a in range(most + 1)]
        wrong_side = np.zeros(expected.shape, bool)
        for found in (at_once, np.array(singly)):
            errors = abs(found - expected)
            attackers, defenders = divmod(int(errors.argmax()), most + 1)
            self.fair.note(errors[attackers, defenders], attackers, defenders)
            wrong_side |= _on_wrong_side(found, expected)
        self.win_chances += most * most
        self.wrong_side_of_cutoff += int(wrong_side.sum())

    def _check_sample(self, attackers: int, defenders: int) -> None:
        line = self._reference.line(attackers, defenders)
        battle = self._odds.battle(attackers, defenders)
        self._compare(battle, line, self.fair)
        means = (float(each @ np.arange(each.size)) for each in _losses(line, attackers))
        self._compare_means(attackers, defenders, *means)
        expected = np.array(line[:attackers].sum())
        self.wrong_side_of_cutoff += int(_on_wrong_side(np.array(battle.win_chance), expected))

        line = balanced_line(line, attackers, _BALANCE)
        battle = self._odds.battle(attackers, defenders, balanced=True)
        self._compare(battle, line, self.balanced)
        ranges = [tuple(np.flatnonzero(losses)[[0, -1]]) for losses in _losses(line, attackers)]
        found = [battle.attacker_losses.support(), battle.defender_losses.support()]
        self.wrong_ranges += found != ranges

    def _compare(self, battle: Battle, line: Chances, worst: Worst) -> None:
        attacker_losses, defender_losses = _losses(line, battle.attackers)
        errors = [
            _difference(battle.attacker_losses, attacker_losses),
            _difference(battle.defender_losses, defender_losses),
            abs(battle.win_chance - defender_losses[-1]),
            abs(battle.loss_chance - attacker_losses[-1]),
        ]
        worst.note(np.max(errors), battle.attackers, battle.defenders)
        self.distributions += worst is self.fair

    def _samples(self, extent: Extent) -> list[tuple[int, int]]:
        """Seeded battles, most of them in doubt, because a walkover tests little."""
        rng, stronger = np.random.default_rng(_SEED), max(self._share, 1 - self._share)
        half = extent.samples_to_1000 // 2
        totals = [
            *rng.uniform(2, 1000 / stronger, half),
            *np.linspace(self._past_end, max(2, self._end - 10), extent.samples_at_table_end),
            *np.geomspace(20_000 / stronger, self._past_end, extent.samples_to_20000),
        ]
        anywhere = [(a, d) for a, d in rng.integers(1, 1001, (half, 2)).tolist()]
        return anywhere + [self._in_doubt(float(total), rng.uniform(-2, 2)) for total in totals]

    def _in_doubt(self, total: float, lead: float) -> tuple[int, int]:
        """A battle in which the attacker leads by about so many standard deviations."""
        attackers = round(total * self._share + lead * math.sqrt(total) / 2)
        attackers = min(max(attackers, 1), int(total) - 1)
        return attackers, int(total) - attackers


def _losses(line: Chances, attackers: int) -> tuple[Chances, Chances]:
    wins, defeats = line[:attackers], line[attackers:]
    return np.append(wins, defeats.sum()), np.append(defeats[::-1], wins.sum())


def _difference(found: Distribution, expected: Chances) -> float:
    errors = expected.copy()
    errors[found.values] -= found.chances
    return float(abs(errors).max())


def _on_wrong_side(found: Chances, expected: Chances) -> NDArray[np.bool_]:
    """A chance that is the cutoff itself, to the reference's last digits, has no wrong side."""
    low, high = _BALANCE.win_cutoff, 1 - _BALANCE.win_cutoff
    differs = ((found <= low) != (expected <= low)) | ((found >= high) != (expected >= high))
    return np.asarray(differs & (abs(expected - low) > 1e-15) & (abs(expected - high) > 1e-15))
