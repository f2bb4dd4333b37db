"""The public call, and its answer put together."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Unpack

import numpy as np

from battleodds import InputError
from battleodds.internal.progress import Progress, checked_progress, stretch

from .._arrays import add_up
from .._combat.retreats import looks_ahead
from .._limits import DEFAULT_PRUNE
from .._request.forces import Force
from .._request.options import Options, given_options
from .._request.question import checked_prune
from .._results.echo import as_given, named
from .._results.losses import Branches, distribution
from .._results.on_demand import LEAST_SEEN
from .._results.retreats.advice import Advice
from .._results.solution import Solution, branches, solve
from .._rulesets.loading import RulesetSource, load_ruleset
from .._series.totals import total_losses
from .landings import Landings
from .request import ask_invasion
from .result import InvasionResult, Landing

_NOTHING = np.zeros(1, np.int64)
_NO_BATTLE = Branches(_NOTHING, _NOTHING, np.ones(1))


def invasion(
    fleet: Force,
    enemy_fleet: Force | None,
    cargo: Iterable[Force],
    defender: Force | None,
    overland: Force | None = None,
    sea_options: Options | None = None,
    *,
    ruleset: RulesetSource = "1942",
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> InvasionResult:
    """The odds of a sea battle and of the landing after it.

    `cargo` has a force for each transport of `fleet`, and the last is sunk first. What is afloat
    lands if no enemy is left in the battle. The `overland` units and aircraft attack either way.
    With no `enemy_fleet` there is no sea battle, and the fleet bombards.

    The options are those of `battle`, for the land battle. `sea_options` are those of the sea
    battle, whose `best_retreat` looks to the whole swing. Low Luck, technologies and
    `territory_value` carry over.

    >>> cargo = ["inf, tank", "inf, art", "2 inf"]
    >>> result = invasion("dd, 2 ca, 3 transports", "dd, ca", cargo, "4 inf, tank", "2 ftr")
    >>> print(f"{result.attacker_captures:.1%} {result.ipc_swing.mean():+.2f}")
    82.7% +7.47
    """
    if "sea" in options:
        raise InputError("an invasion is fought at sea and then on land, so leave out sea", "sea")
    rules, given = load_ruleset(ruleset), given_options(options)
    request = ask_invasion(rules, fleet, enemy_fleet, cargo, defender, overland, sea_options, given)
    prune, progress = checked_prune(prune), checked_progress(progress)
    landings = Landings(request, prune)

    at_sea = advice = None
    if request.enemy_fleet:
        matchup, is_weighed = landings.sea_matchup(), looks_ahead(request.at_sea)
        prize = landings.prize(matchup, stretch(progress, 0.0, 0.4)) if is_weighed else None
        at_sea = solve(matchup, stretch(progress, 0.4 if is_weighed else 0.0, 0.6), prize)
        advice = landings.advice(at_sea, stretch(progress, 0.6, 0.7)) if is_weighed else None
    result = _landed(
        landings, at_sea, advice, prune, stretch(progress, 0.7 if at_sea else 0.0, 1.0)
    )
    progress(1.0)
    return result


def _landed(
    landings: Landings,
    at_sea: Solution | None,
    advice: Advice | None,
    prune: float,
    progress: Progress,
) -> InvasionResult:
    request, rules = landings.request, landings.request.at_sea.ruleset
    voyage, unloading, sunk = _NO_BATTLE, np.array([len(request.cargo)]), _NOTHING
    if at_sea:
        standing = at_sea.standing
        unloading, sunk = landings.after_sea(at_sea.matchup, standing.rows, standing.columns)
        voyage = branches(at_sea.matchup, standing, 0)
    possible, follows = np.unique(-unloading, return_inverse=True)
    numbers, chances = (-possible).tolist(), np.minimum(add_up(follows, voyage.chances), 1.0)
    voyage = voyage._replace(attacker_lost=voyage.attacker_lost + sunk, follows=follows)

    ashore = landings.solved(numbers, progress)
    results = [
        solution.result(request.defender, prune) if solution else None for solution in ashore
    ]
    on_land = [branches(each.matchup, each.standing, 0) if each else _NO_BATTLE for each in ashore]
    least = min(solution.least_chance() if solution else 1.0 for solution in ashore)
    captures = chances @ [result.attacker_captures if result else 0.0 for result in results]
    pruned = chances @ [result.pruned if result else 0.0 for result in results]
    return InvasionResult(
        lands=min(1.0, float(chances @ [any(request.cargo[:number]) for number in numbers])),
        attacker_captures=min(1.0, float(captures)),
        pruned=float(pruned) + (at_sea.standing.pruned if at_sea else 0.0),
        complete=least * (at_sea.least_chance() if at_sea else 1.0) > LEAST_SEEN,
        **total_losses([[voyage], on_land])._asdict(),
        cargo_ipc_lost=distribution(sunk, voyage.chances),
        ruleset=rules.name,
        ruleset_file=rules.file,
        fleet=named(request.at_sea.force),
        enemy_fleet=named(request.enemy_fleet),
        cargo=tuple(map(named, request.cargo)),
        overland=named(request.overland),
        defender=named(request.defender),
        options=as_given(rules, request.land_options) | {"prune": prune},
        sea_options=as_given(rules, request.sea_options),
        sea_battle=at_sea.result(request.enemy_fleet, prune) if at_sea else None,
        sea_advice=advice,
        landings=tuple(
            Landing(transports=number, chance=chance, result=result)
            for number, chance, result in zip(numbers, chances.tolist(), results, strict=True)
        ),
        notes=tuple(request.notes()),
    )
