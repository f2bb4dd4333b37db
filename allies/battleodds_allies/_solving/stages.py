"""Laying a plan out: who meets the next wave, and who is left to meet the reply."""

from __future__ import annotations

from collections import Counter
from contextlib import nullcontext
from functools import reduce
from operator import or_
from typing import Any

import numpy as np

from .._arrays import Counts, Mask
from .._combat.force_table import ForceTable, scrambled_in
from .._combat.weakest import ordered
from .._parsing.forces import Piece, Pieces
from .._request.attack import Attack
from .._request.plan import Change, Reply, Sequels
from .._request.question import naming
from .._results import echo
from .._rulesets.model import role
from ..engine import Reward, Side
from .best_play import Sequel
from .plan import Exit, Plan, Stage, check_work


def add_waves(
    plan: Plan, first: Attack, defenders: ForceTable, sequels: Sequels, **others: Any
) -> None:
    """`others` are for the first wave's `Matchup`."""
    waves, defender = sequels.waves, defenders.force(0)
    unharmed = ForceTable.of(defender)
    kind = sequel_of(first, sequels)
    with naming("wave 1") if waves else nullcontext():
        stage = plan.add("attack", defender, first, defenders, sequel=kind, **others)
    for place, (change, attack) in enumerate(waves, 1):
        starts, places = staying(stage, change).different(repaired=attack.ruleset.repairs)
        defender = dict(Counter(defender) + Counter(change.joining))
        unharmed = unharmed.left_by(change.leaving).joined_by(change.joining)
        rest = Sequels(waves[place:], sequels.reply)
        kind = "any" if attack.sea else sequel_of(attack, rest)
        with naming(f"wave {place + 1}", within=("attackers", place)):
            starts = starts.joined_by(change.joining)
            scrambled = scrambled_in(unharmed.force(0), attack.scrambled)
            later = plan.add("attack", defender, attack, starts, sequel=kind, scrambled=scrambled)
            check_work(plan.states, "the waves up to this one", "attackers")
        (can_win, is_cleared), nobody = ends_the_attack(stage), np.zeros(len(stage.sunk), np.bool_)
        for when in (~nobody, ~is_cleared), (~can_win, is_cleared):
            stage.exits.append(Exit(later, when, Side.DEFENDER, places))
        stage = later
    for stage in plan.stages if waves else ():
        stage.wins = Reward.of(ends_the_attack(stage))
    add_reply(plan, sequels.reply)


def sequel_of(attack: Attack, sequels: Sequels) -> Sequel:
    if sequels.reply and attack.goal in ("swing", "hold"):
        return "any"
    if not sequels.waves:
        return "none"
    is_steady = attack.goal in ("win", "hold") and not attack.sea
    return "steady" if is_steady and not any(c.leaving for c, _ in sequels.waves) else "any"


def ends_the_attack(wave: Stage) -> tuple[Mask, Mask]:
    """The attacking forces that can take the place, and the defending ones that leave it open."""
    matchup = wave.matchup
    is_held = staying(wave).having([unit.takes_hits for unit, _ in matchup.defenders.pieces])
    return matchup.attackers.has_land_unit | matchup.attack.sea, ~is_held


def staying(wave: Stage, change: Change | None = None) -> ForceTable:
    """What is left of each defending force once the stranded have gone, and those that leave."""
    defenders = wave.matchup.defenders
    return ForceTable(defenders.pieces, defenders.lasting).left_by(change.leaving if change else {})


def add_reply(plan: Plan, reply: Reply | None) -> None:
    """A territory is taken by a land unit, and a sea zone by a ship. Aircraft fly home."""
    if not reply:
        return
    takers = [stage for stage in plan.stages if stage.role != "crossing"]
    sides = [stage.matchup.attackers for stage in takers]
    takes = [side.staying @ [u.domain != "air" for u, _ in side.pieces] > 0 for side in sides]
    if not any(each.any() for each in takes):
        return
    left = [
        _holding(reply, side.pieces, side.staying[rows])
        for side, rows in zip(sides, takes, strict=True)
    ]
    holders, places = ForceTable.stacked(left).different(repaired=reply.attack.ruleset.repairs)
    with naming("the counterattack", "counter"):
        starts = holders.joined_by(reply.reinforcements)
        strongest = _strongest(plan, reply)
        scrambled = scrambled_in(strongest, reply.attack.scrambled)
        stage = plan.add("reply", strongest, reply.attack, starts, scrambled=scrambled)
    for taker, rows in zip(takers, takes, strict=True):
        own = np.zeros(len(rows), np.intp)
        own[rows], places = np.split(places, [np.count_nonzero(rows)])
        when = rows, ~taker.matchup.defenders.is_alive
        taker.exits.append(Exit(stage, when, Side.ATTACKER, own))


def _holding(reply: Reply, pieces: list[Piece], counts: Counts) -> ForceTable:
    """Those of the attacker's units that stay, as the defenders of the reply."""
    attack = reply.attack
    units, defence = attack.rules_of(Side.DEFENDER).units, role(Side.DEFENDER, attack.sea)
    own = [Piece(units[unit.name], damage) for unit, damage in pieces]
    kept = [n for n, (unit, _) in enumerate(own) if unit.domain != "air" and defence in unit.roles]
    return ForceTable([own[place] for place in kept], counts[:, kept])


def _strongest(plan: Plan, reply: Reply) -> Pieces:
    """The most of each unit that can be left to hold the place."""
    forces = []
    for stage in plan.stages:
        if stage.role in ("attack", "landing"):
            pieces = stage.matchup.attackers.pieces
            whole = _holding(reply, pieces, stage.matchup.tables[Side.ATTACKER].over(pieces)[:1])
            forces.append(
                Counter(whole.different(repaired=reply.attack.ruleset.repairs)[0].force(0))
            )
    return dict(reduce(or_, forces) + Counter(reply.reinforcements))


def reply_as_asked(plan: Plan, reply: Reply | None) -> dict[str, Any]:
    """The arguments that describe it, as they were understood."""
    attack, joining = reply or (None, {})
    holders = _strongest(plan, reply) if reply else {}
    attack = attack and ordered(attack, ForceTable.of(attack.force), ForceTable.of(holders))
    return {
        "counter": echo.named(attack.force) if attack else {},
        "reinforcements": echo.named(joining),
        "counter_options": echo.options(attack, holders) if attack else {},
    }


def reply_as_fought(plan: Plan, reply: Reply | None) -> dict[str, Any]:
    """With its odds, once the plan is fought."""
    last = plan.stages[-1]
    is_laid_out = last.role == "reply"
    holds = last.chance(last.retakes, happens=False) if is_laid_out else 0.0
    return reply_as_asked(plan, reply) | {
        "attacker_holds": holds if reply else None,
        "counter_fought": last.reached if is_laid_out else 0.0,
        "counterattack": last.result if is_laid_out else None,
    }
