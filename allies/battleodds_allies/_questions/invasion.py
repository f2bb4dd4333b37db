"""An attack from the sea, from the sea battle to the shore."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

import numpy as np

from battleodds import InputError
from battleodds.internal.progress import Progress, checked_progress, stretch, unwatched

from .._arrays import Counts, Mask, add_up
from .._combat.force_table import ForceTable
from .._combat.matchup import Matchup
from .._combat.retreats import looks_ahead
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force
from .._request.attack import Attack
from .._request.invasion import InvasionRequest, ask_invasion
from .._request.options import Options, given_options
from .._request.question import checked_prune, naming
from .._results.echo import as_given, named
from .._results.losses import Branches, cost, distribution
from .._results.on_demand import LEAST_SEEN
from .._results.retreats.advice import Advice
from .._results.series import InvasionResult, Landing
from .._rulesets.loading import RulesetSource, load_ruleset
from .._solving.best_play import Sequel, lay_out
from .._solving.series import check_work, total_losses
from .._solving.solution import Solution, branches
from ..engine import Reward, States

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
    sea_battle: bool | None = None,
    ruleset: RulesetSource = "1942",
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> InvasionResult:
    """The odds of a sea battle and of the landing after it.

    `cargo` has a force for each transport of `fleet`, and the last is sunk first. What is afloat
    lands if no enemy is left in the battle. The `overland` units and aircraft attack either way.
    With no `enemy_fleet` there is no sea battle, and the fleet bombards. So it is with one that the
    rules let it ignore, of submarines and transports, unless `sea_battle` is true.

    The options are those of `battle`, for the land battle. `sea_options` are those of the sea
    battle, whose `best_retreat` and best losses look to the whole invasion. The house rules, best
    losses, technologies and `territory_value` carry over.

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
    prune, progress = checked_prune(prune), checked_progress(progress)
    landings = Landings(request, prune)

    at_sea = advice = None
    if request.enemy_fleet:
        matchup, is_advised = landings.sea_matchup(), looks_ahead(request.at_sea)
        is_weighed = is_advised or landings.sequel != "none"
        sequel = landings.reward(matchup, stretch(progress, 0.0, 0.4)) if is_weighed else None
        at_sea = Solution(
            matchup, stretch(progress, 0.4 if is_weighed else 0.0, 0.6), sequel=sequel
        )
        advice = landings.advice(at_sea, stretch(progress, 0.6, 0.7)) if is_advised else None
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
        states = at_sea.states
        unloading, sunk = landings.after_sea(at_sea.matchup, states)
        voyage = branches(at_sea.matchup, states, 0)
    possible, follows = np.unique(-unloading, return_inverse=True)
    numbers, chances = (-possible).tolist(), np.minimum(add_up(follows, voyage.chances), 1.0)
    voyage = voyage._replace(attacker_lost=voyage.attacker_lost + sunk, follows=follows)

    ashore = landings.solved(numbers, progress)
    results = [solution.result(request.defender) if solution else None for solution in ashore]
    on_land = [branches(each.matchup, each.states, 0) if each else _NO_BATTLE for each in ashore]
    least = min(solution.least_chance() if solution else 1.0 for solution in ashore)
    captures = chances @ [result.attacker_captures if result else 0.0 for result in results]
    pruned = chances @ [result.pruned if result else 0.0 for result in results]
    return InvasionResult(
        lands=min(1.0, float(chances @ [any(request.cargo[:number]) for number in numbers])),
        attacker_captures=min(1.0, float(captures)),
        pruned=float(pruned) + (at_sea.pruned if at_sea else 0.0),
        complete=least * (at_sea.least_chance() if at_sea else 1.0) > LEAST_SEEN,
        exact_play=all(each.matchup.is_exact for each in (at_sea, *ashore) if each),
        **total_losses([[voyage], on_land])._asdict(),
        cargo_ipc_lost=distribution(sunk, voyage.chances),
        ruleset=rules.name,
        ruleset_file=rules.file,
        fleet=named(request.at_sea.force),
        enemy_fleet=named(request.enemy_fleet or request.ignored),
        cargo=tuple(map(named, request.cargo)),
        overland=named(request.overland),
        defender=named(request.defender),
        options=as_given(rules, request.land_options) | {"prune": prune},
        sea_options=as_given(rules, request.sea_options),
        sea_battle=at_sea.result(request.enemy_fleet) if at_sea else None,
        sea_advice=advice,
        landings=tuple(
            Landing(transports=number, chance=chance, result=result)
            for number, chance, result in zip(numbers, chances.tolist(), results, strict=True)
        ),
        notes=tuple(request.notes()),
    )


class Landings:
    """Landings are numbered by how many transports unload, and each is fought when first needed."""

    def __init__(self, request: InvasionRequest, prune: float) -> None:
        self.request, self._prune = request, prune
        self._landings: dict[int, Solution | None] = {}
        loads = [cost(load) for load in request.cargo]
        self._cargo_lost: Counts = sum(loads) - np.cumsum([0, *loads])

    @property
    def sequel(self) -> Sequel:
        """Best losses at sea play for the territory or the whole swing, unless they are to sink."""
        attack = self.request.at_sea
        if not attack.best_losses or attack.goal == "sink":
            return "none"
        return "any" if attack.goal == "swing" else "steady"

    def _at_sea(self, attack: Attack) -> Matchup:
        enemy = ForceTable.of(self.request.enemy_fleet)
        return lay_out(attack, enemy, self._prune, sequel=self.sequel, battles=2)

    def sea_matchup(self) -> Matchup:
        """The sea battle, laid out, unless it or the landings together are too large."""
        request, most = self.request, len(self.request.cargo)
        with naming("the sea battle", "fleet"):
            matchup = self._at_sea(request.at_sea)
        largest = self._land_matchup(most)
        assert largest is not None  # there is some cargo
        check_work(
            matchup.layout.states + (most + 1) * largest.layout.states // 2, "the landings", "cargo"
        )
        return matchup

    def _land_matchup(self, transports: int) -> Matchup | None:
        if (attack := self.request.ashore(transports)) is None:
            return None
        with naming("the land battle", "defender"):
            battles = 2 * len(self.request.cargo) if self.request.enemy_fleet else 1
            return lay_out(
                attack, ForceTable.of(self.request.defender), self._prune, battles=battles
            )

    def solved(self, wanted: list[int], progress: Progress) -> list[Solution | None]:
        for done, transports in enumerate(wanted):
            if transports not in self._landings:
                matchup = self._land_matchup(transports)
                share = stretch(progress, done / len(wanted), (done + 1) / len(wanted))
                self._landings[transports] = Solution(matchup, share) if matchup else None
        return [self._landings[transports] for transports in wanted]

    def after_sea(self, matchup: Matchup, states: States) -> tuple[Counts, Counts]:
        """Where the sea battle ends in those states: the landing, and the IPC of the cargo sunk."""
        afloat = _afloat(matchup)[states.attackers]
        return afloat * _is_clear(matchup)[states.defenders], self._cargo_lost[afloat]

    def reward(self, matchup: Matchup, progress: Progress) -> Reward:
        """What cargo and landing add to the swing of the sea battle; or the chance of a capture."""
        every = self.solved(list(range(len(self.request.cargo) + 1)), progress)
        afloat, is_clear, value = _afloat(matchup), _is_clear(matchup), self.request.territory_value
        sunk = self._cargo_lost[afloat] * (self.sequel != "steady")
        ashore = np.zeros(len(every))
        for transports, solution in enumerate(every):
            if solution:
                is_chance = self.sequel == "steady"
                ashore[transports] = solution.mean("win") if is_chance else solution.value(value)
        return Reward.of((ashore[afloat] - sunk, is_clear), (ashore[0] - sunk, ~is_clear))

    def advice(self, at_sea: Solution, progress: Progress) -> Advice:
        """For a sea battle in which a round has left the two fleets."""
        enemy = self.request.enemy_fleet
        if any(unit.anti_air for unit, _ in enemy):  # nothing else sets a first round apart
            matchup = self._at_sea(replace(at_sea.matchup.attack, under_way=True))
            at_sea = Solution(matchup, progress, sequel=self.reward(matchup, unwatched))
        return at_sea.advice(enemy)


def _afloat(matchup: Matchup) -> Counts:
    """The transports in each of the attacker's forces."""
    attackers = matchup.attackers
    return attackers.counts @ [unit.carries_cargo for unit, _ in attackers.pieces]


def _is_clear(matchup: Matchup) -> Mask:
    return np.asarray(matchup.defenders.units_in_battle == 0)
