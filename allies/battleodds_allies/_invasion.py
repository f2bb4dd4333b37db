"""An attack from the sea, from the sea battle to the shore."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Unpack

import numpy as np

from battleodds import InputError
from battleodds.internal.progress import Progress, stretch, unwatched

from ._arrays import add_up
from ._combat.retreats import looks_ahead
from ._limits import DEFAULT_PRUNE
from ._request.convoy import ask_convoy
from ._request.forces import Force
from ._request.options import Options, given_options
from ._request.question import checked_progress, checked_prune
from ._results.advice import Advice
from ._results.crossing import Crossing
from ._results.details import LEAST_SEEN
from ._results.echo import named
from ._results.fought import Fought, branches, fight_alone
from ._results.losses import Branches, distribution, total_losses
from ._results.series import InvasionResult, Landing
from ._rulesets.loading import RulesetSource, load_ruleset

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
    battle, whose `best_retreat` looks to the whole swing; Low Luck and technologies carry over.

    >>> cargo = ["inf, tank", "inf, art", "2 inf"]
    >>> result = invasion("dd, 2 ca, 3 transports", "dd, ca", cargo, "4 inf, tank", "2 ftr")
    >>> print(f"{result.attacker_captures:.1%} {result.ipc_swing.mean():+.2f}")
    82.7% +7.47
    """
    if "sea" in options:
        raise InputError("an invasion is fought at sea and then on land, so leave out sea", "sea")
    rules, given = load_ruleset(ruleset), given_options(options)
    convoy = ask_convoy(rules, fleet, enemy_fleet, cargo, defender, overland, sea_options, given)
    prune, progress = checked_prune(prune), checked_progress(progress)
    crossing = Crossing(convoy, prune)

    at_sea = advice = None
    if convoy.enemy_fleet:
        matchup, prize = crossing.sea_matchup(), None
        if looks_ahead(convoy.at_sea):
            advice = crossing.advice(stretch(progress, 0.0, 0.4))
            prize = crossing.prize(matchup, unwatched)
        at_sea = fight_alone(matchup, stretch(progress, 0.4 if advice else 0.0, 0.7), prize)
    result = _landed(
        crossing, at_sea, advice, prune, stretch(progress, 0.7 if at_sea else 0.0, 1.0)
    )
    progress(1.0)
    return result


def _landed(
    crossing: Crossing,
    at_sea: Fought | None,
    advice: Advice | None,
    prune: float,
    progress: Progress,
) -> InvasionResult:
    convoy = crossing.convoy
    voyage, unloading, sunk = _NO_BATTLE, np.array([len(convoy.cargo)]), _NOTHING
    if at_sea:
        standing = at_sea.standing
        unloading, sunk = crossing.after_sea(at_sea.matchup, standing.rows, standing.columns)
        voyage = branches(at_sea.matchup, standing, 0)
    possible, follows = np.unique(-unloading, return_inverse=True)
    numbers, chances = (-possible).tolist(), np.minimum(add_up(follows, voyage.chances), 1.0)
    voyage = voyage._replace(attacker_lost=voyage.attacker_lost + sunk, follows=follows)

    ashore = crossing.landings(numbers, progress)
    results = [fought.result(convoy.defender, prune) if fought else None for fought in ashore]
    on_land = [branches(each.matchup, each.standing, 0) if each else _NO_BATTLE for each in ashore]
    least = min(fought.least_chance() if fought else 1.0 for fought in ashore)
    captures = chances @ [result.attacker_captures if result else 0.0 for result in results]
    pruned = chances @ [result.pruned if result else 0.0 for result in results]
    is_silenced = convoy.enemy_fleet and convoy.land_options.get("bombard")
    return InvasionResult(
        lands=min(1.0, float(chances @ [any(convoy.cargo[:number]) for number in numbers])),
        attacker_captures=min(1.0, float(captures)),
        pruned=float(pruned) + (at_sea.standing.pruned if at_sea else 0.0),
        complete=least * (at_sea.least_chance() if at_sea else 1.0) > LEAST_SEEN,
        **total_losses([[voyage], on_land])._asdict(),
        cargo_ipc_lost=distribution(sunk, voyage.chances),
        ruleset=convoy.at_sea.ruleset.name,
        fleet=named(convoy.at_sea.force),
        enemy_fleet=named(convoy.enemy_fleet),
        cargo=tuple(map(named, convoy.cargo)),
        overland=named(convoy.overland),
        defender=named(convoy.defender),
        sea_battle=at_sea.result(convoy.enemy_fleet, prune) if at_sea else None,
        sea_advice=advice,
        landings=tuple(
            Landing(transports=number, chance=chance, result=result)
            for number, chance, result in zip(numbers, chances.tolist(), results, strict=True)
        ),
        notes=("No ship bombards, as there is a sea battle.",) if is_silenced else (),
    )
