"""Turning the chances of states into results."""

from __future__ import annotations

from typing import Any

import numpy as np

from battleodds import Distribution, InputError

from .._arrays import Chances, Counts, Indices, Mask, add_up, distinct
from .._combat.matchup import Army, Matchup
from .._request.forces import Pieces
from ..engine import StateChances
from .records import Outcomes, Result, RoundSummary
from .retreat_rule import retreat_rule


def cost(force: Pieces) -> int:
    return sum(unit.cost * count for (unit, _), count in force.items())


def distribution(values: Counts, chances: Chances) -> Distribution:
    """The distribution of a value, given it and its chance in each state."""
    if not chances.any():
        raise InputError("prune is so high that it drops every outcome; lower it", "prune")
    held, places = np.unique(values, return_inverse=True)
    return Distribution(held, add_up(places, chances))


def ipc_distributions(
    attacker_lost: Counts, defender_lost: Counts, chances: Chances
) -> dict[str, Any]:
    return {
        "attacker_ipc_lost": distribution(attacker_lost, chances),
        "defender_ipc_lost": distribution(defender_lost, chances),
        "ipc_swing": distribution(defender_lost - attacker_lost, chances),
    }


def result(
    matchup: Matchup,
    standing: StateChances,
    defender: Pieces,
    start: int | Indices,
    pressed: Mask,
) -> Result:
    """`start` is which of the matchup's starting forces led to each state."""
    attack, attackers, defenders = matchup.attack, matchup.attackers, matchup.defenders
    row_chances, column_chances = matchup.force_chances(standing)
    return Result(
        **matchup.verdicts(standing, start),
        ruleset=attack.ruleset.name,
        sea=attack.sea,
        attacker={piece.name: count for piece, count in attack.force.items()},
        defender={piece.name: count for piece, count in defender.items()},
        **ipc_distributions(
            cost(attack.force) - attackers.ipc[standing.rows],
            matchup.starts.ipc[start] - defenders.ipc[standing.columns],
            standing.chances,
        ),
        attacker_survivors=attackers.mean(row_chances),
        defender_survivors=defenders.mean(column_chances),
        outcomes=_outcomes(attackers, defenders, standing),
        retreat_rule=retreat_rule(matchup, standing, pressed) if attack.best_retreat else None,
    )


def round_summary(matchup: Matchup, standing: StateChances, number: int) -> RoundSummary:
    attackers, defenders = matchup.attackers, matchup.defenders
    row_chances, column_chances = matchup.force_chances(standing)
    return RoundSummary(
        **matchup.verdicts(standing, 0),
        round=number,
        fighting=min(1.0, float(standing.chances @ ~standing.stopped)),
        attacker_units=float((row_chances @ attackers.counts).sum()),
        defender_units=float((column_chances @ defenders.counts).sum()),
        attacker_ipc=float(row_chances @ attackers.ipc),
        defender_ipc=float(column_chances @ defenders.ipc),
    )


def _outcomes(attackers: Army, defenders: Army, standing: StateChances) -> Outcomes:
    """States that differ only in what has submerged are one outcome."""
    attacking, rows = distinct(attackers.counts)
    defending, columns = distinct(defenders.counts)
    pairs = rows[standing.rows] * len(defending) + columns[standing.columns]
    pairs, places = np.unique(pairs, return_inverse=True)
    chances = add_up(places, standing.chances)
    order = np.argsort(-chances, kind="stable")
    rows, columns = np.divmod(pairs[order], len(defending))
    return Outcomes(
        [piece.name for piece in attackers.pieces],
        [piece.name for piece in defenders.pieces],
        np.hstack([attacking[rows], defending[columns]]),
        chances[order],
    )
