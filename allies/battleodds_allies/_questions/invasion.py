"""An attack from the sea, from the sea battle to the shore."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import flag
from battleodds.internal.progress import Progress, checked_progress, never_falling, unwatched

from .._arrays import Chances, Counts, add_up
from .._combat import goals
from .._combat.force_table import ForceTable
from .._combat.retreats import looks_ahead
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.invasion import InvasionRequest, ask_invasion
from .._request.options import Options, given_options
from .._request.plan import Reply, Sequels, ask_reply
from .._request.question import checked_prune, naming
from .._results.echo import as_given, named
from .._results.losses import cost, distribution
from .._results.retreats.advice import Advice
from .._results.series import InvasionResult, Landing
from .._rulesets.loading import RulesetSource, load_ruleset
from .._solving.best_play import for_a_plan
from .._solving.plan import Exit, Plan, Stage, check_work
from .._solving.solution import Solution
from .._solving.stages import add_reply, reply_as_fought, sequel_of
from ..engine import Side


def invasion(
    fleet: Force,
    enemy_fleet: Force | None,
    cargo: Iterable[Force],
    defender: Force | None,
    overland: Force | None = None,
    sea_options: Options | None = None,
    counter: Force | None = None,
    reinforcements: Force | None = None,
    counter_options: Options | None = None,
    *,
    sea_battle: bool | None = None,
    ruleset: RulesetSource = "1942",
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    distributions: bool = False,
    **options: Unpack[Options],
) -> InvasionResult:
    """The odds of a sea battle and of the landing after it.

    `cargo` has a force for each transport of `fleet`, and the last is sunk first. What is afloat
    lands if no enemy is left in the battle. The `overland` units and aircraft attack either way.
    With no `enemy_fleet` there is no sea battle, and the fleet bombards. So it is with one that the
    rules let it ignore, of submarines and transports, unless `sea_battle` is true.

    The options are those of `battle`, for the land battle. `sea_options` are those of the sea
    battle, whose `best_retreat` and best losses look to the whole invasion. The house rules, best
    losses, technologies and `territory_value` carry over. `counter`, its two companions and
    `distributions` are as for `trade`, on the shore.

    >>> cargo = ["inf, tank", "inf, art", "2 inf"]
    >>> result = invasion("dd, 2 ca, 3 transports", "dd, ca", cargo, "4 inf, tank", "2 ftr")
    >>> print(f"{result.attacker_captures:.1%} {result.ipc_swing.mean():+.2f}")
    82.7% +11.33
    """
    if "sea" in options:
        raise InputError("an invasion is fought at sea and then on land, so leave out sea", "sea")
    rules, given = load_ruleset(ruleset), given_options(options)
    request = ask_invasion(
        rules, fleet, enemy_fleet, cargo, defender, overland, sea_options, sea_battle, given
    )
    prune, progress = checked_prune(prune), never_falling(checked_progress(progress))
    strongest = request.ashore(len(request.cargo))
    assert strongest  # there is some cargo
    reply = ask_reply([strongest], given, counter, reinforcements, counter_options)
    plan, landings = _planned(request, reply, prune)
    totals = plan.fight(progress, distributions=flag("distributions", distributions))

    at_sea = plan.stages[0] if request.enemy_fleet else None
    unloading, sunk, ends = _crossings(request, at_sea)
    chances = np.minimum(add_up(unloading, ends), 1.0).tolist()
    numbers = np.unique(unloading)[::-1].tolist()
    result = InvasionResult(
        lands=min(1.0, sum(chances[number] for number in numbers if any(request.cargo[:number]))),
        attacker_captures=min(1.0, sum(each.chance(each.wins) for each in landings.values())),
        **totals,
        **reply_as_fought(plan, reply),
        cargo_ipc_lost=distribution(sunk, ends),
        ruleset=rules.name,
        ruleset_file=rules.file,
        fleet=named(request.at_sea.force),
        enemy_fleet=named(request.enemy_fleet or request.ignored),
        cargo=tuple(map(named, request.cargo)),
        overland=named(request.overland),
        defender=named(request.defender),
        options=as_given(rules, request.land_options) | {"prune": prune},
        sea_options=as_given(rules, request.sea_options),
        sea_battle=at_sea.result if at_sea else None,
        sea_advice=_advice(request, reply, at_sea) if at_sea else None,
        landings=tuple(
            Landing(
                transports=n,
                chance=chances[n],
                result=landings[n].result if n in landings else None,
            )
            for n in numbers
        ),
        notes=tuple(request.notes()),
    )
    progress(1.0)
    return result


def _planned(
    request: InvasionRequest, reply: Reply | None, prune: float
) -> tuple[Plan, dict[int, Stage]]:
    """With its landings, by how many transports unload. The largest is the first to be refused."""
    most, crossing, enemy = len(request.cargo), request.at_sea, request.enemy_fleet
    plan, at_sea = Plan(for_a_plan(prune, unwatched, 1 + bool(reply))), None
    if enemy:
        # Best losses at sea play for the territory or the whole swing, unless they are to sink.
        is_steady = crossing.goal == "win" or (crossing.goal == "hold" and not reply)
        sequel = "none" if crossing.goal == "sink" else "steady" if is_steady else "any"
        with naming("the sea battle", "fleet"):
            at_sea = plan.add(
                "crossing", enemy, crossing, ForceTable.of(enemy), sequel=sequel, battles=2
            )
        at_sea.wins = goals.never(at_sea.matchup.attackers, at_sea.matchup.defenders)
        loads = [cost(load) for load in request.cargo]
        at_sea.sunk = (sum(loads) - np.cumsum([0, *loads]))[_afloat(at_sea)]

    landings: dict[int, Stage] = {}
    shore, shares = ForceTable.of(request.defender), {"battles": 2 * most} if enemy else {}
    for number in range(most, -1 if enemy else most - 1, -1):
        if attack := request.ashore(number):
            sequel = sequel_of(attack, Sequels(reply=reply))
            with naming("the land battle", "defender"):
                stage = plan.add(
                    "landing", request.defender, attack, shore, sequel=sequel, **shares
                )
            stage.territory_value, landings[number] = request.territory_value, stage
            if at_sea and number == most:
                smaller = (most - 1) * stage.matchup.layout.states // 2
                check_work(plan.states + smaller, "the landings", "cargo")
    if at_sea:
        afloat, is_clear = _afloat(at_sea), at_sea.matchup.defenders.units_in_battle == 0
        ways = [(number, (afloat == number, is_clear)) for number in landings]
        ways += [(0, (afloat >= 0, ~is_clear))] * (0 in landings)
        only = np.zeros(len(afloat), np.intp)
        at_sea.exits += [Exit(landings[number], when, Side.ATTACKER, only) for number, when in ways]
    add_reply(plan, reply)
    return plan, landings


def _crossings(request: InvasionRequest, at_sea: Stage | None) -> tuple[Counts, Counts, Chances]:
    """For each way in which the crossing can end: the loads that land, the IPC sunk, its chance."""
    if not at_sea:
        return np.array([len(request.cargo)], np.int64), np.zeros(1, np.int64), np.ones(1)
    _, attackers, defenders, _, chances = at_sea.solution.states
    is_clear = at_sea.matchup.defenders.units_in_battle[defenders] == 0
    return _afloat(at_sea)[attackers] * is_clear, at_sea.sunk[attackers], chances


def _advice(request: InvasionRequest, reply: Reply | None, at_sea: Stage) -> Advice | None:
    """For a sea battle in which a round has left the two fleets."""
    if not looks_ahead(request.at_sea):
        return None
    # Nothing but anti-air fire sets a first round apart.
    if any(unit.anti_air for unit, _ in request.enemy_fleet):
        under_way = replace(request, at_sea=replace(request.at_sea, under_way=True))
        at_sea = _planned(under_way, reply, at_sea.matchup.layout.prune)[0].stages[0]
    elif request.at_sea.best_retreat:
        return at_sea.solution.advice(request.enemy_fleet)
    solution = Solution(at_sea.matchup, unwatched, sequel=at_sea.later("swing"))
    return solution.advice(request.enemy_fleet)


def _afloat(at_sea: Stage) -> Counts:
    """The transports in each of the attacker's forces."""
    attackers = at_sea.matchup.attackers
    return attackers.counts @ np.array(
        [unit.carries_cargo for unit, _ in attackers.pieces], np.int64
    )
