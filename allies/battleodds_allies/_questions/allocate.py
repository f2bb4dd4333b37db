"""Which units go to which of a turn's battles."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import add
from typing import Unpack

import numpy as np

from battleodds import Distribution, InputError
from battleodds.internal.progress import (
    Progress,
    checked_progress,
    never_falling,
    stretch,
    unwatched,
)

from .._arrays import Chances, Counts
from .._combat.force_table import ForceTable, scrambled_in
from .._combat.goals import figure
from .._limits import DEFAULT_PRUNE, MOST_BATTLES_SEARCHED, TIE
from .._parsing.forces import Pieces
from .._request.landing import LANDING_OPTIONS
from .._request.options import Options, given_options
from .._request.plan import Sequels
from .._request.question import checked_prune
from .._request.setting import one_of
from .._request.turn import Front, Group, Pool, Target, ask_turn, naming_target
from .._results.echo import as_given, named, on_the_game
from .._results.result import Result
from .._results.searches import Allocation
from .._rulesets.loading import RulesetSource, load_ruleset
from .._solving import sharing
from .._solving.valuation import Batches, Search, Valuation

_LEAST_TIME = 0.25  # for one target, as a share of that for a search
_HOPELESS = 1e-300  # in place of a chance of 0, so that the other targets still count
_HOPELESS_NOTE = "nothing that can be sent there can succeed, so no turn does in full."
_TOLL = 2e-14  # on each unit sent, so that one which only rounding favours stays at home


def allocate(
    targets: Mapping[str, Target],
    pools: Iterable[Pool],
    *,
    ruleset: RulesetSource = "1942",
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Allocation:
    """The best way to share the `pools` among the `targets`, allowing for the defender's scramble.

    >>> turn = allocate(
    ...     {"East": Target("3 inf", "2 inf"), "West": Target("2 inf", "3 inf")},
    ...     [Pool("2 tanks, 1 ftr", reach=["East", "West"])],
    ... )
    >>> turn.sent, round(turn.chance, 3)
    ({'East': {'tank': 1}, 'West': {'tank': 1, 'fighter': 1}}, 0.802)

    The `goal` "win", the default, is the best chance that every attack succeeds, and "swing" is the
    best mean swing in all. A side with no order of loss chooses its losses best for that goal. The
    options are those of `battle`, and hold for every target.
    """
    if "sea" in options:
        raise InputError("sea is a matter of each target, so give it to Target()", "sea")
    rules, given = load_ruleset(ruleset), given_options(options)
    prune, progress = checked_prune(prune), never_falling(checked_progress(progress))
    goal = one_of("goal", given.get("goal", "win"), ("win", "swing"))
    fronts, groups = ask_turn(rules, prune, targets, pools, goal, given)
    stock = list(groups.values())
    reaches = {name: [n * (name in g.reach) for g, n in groups.items()] for name in fronts}
    sharing.check_size(stock, list(reaches.values()))
    battles = _laid_out(fronts, stretch(progress, 0.0, 0.3))
    solving = stretch(progress, 0.3, 0.9)
    takes, worths = [sharing.every_take(reach) for reach in reaches.values()], []
    for done, (own, each) in enumerate(zip(takes, battles.values(), strict=True)):
        each.solve(stretch(solving, done / len(takes), (done + 1) / len(takes)))
        values = each.values[each.place_of(own, groups)]
        toll = _TOLL * own.sum(axis=1) * (100 if goal == "swing" else 1)
        worths.append((values if goal == "swing" else np.log(np.maximum(values, _HOPELESS))) - toll)
    shares = sharing.best_shares(stock, takes, worths, stretch(progress, 0.9, 0.95))

    sent, scrambled, results, chances, at_home = {}, {}, {}, {}, Counter[str]()
    for (name, each), share in zip(battles.items(), shares, strict=True):
        sent[name], scrambled[name], results[name] = each.fought(
            each.place_of(share[None], groups).item()
        )
        aim = figure("win" if goal == "swing" else each.front.goal, sea=each.front.setting.sea)
        chances[name] = getattr(results[name], aim) if results[name] else 0.0
    for group, left in zip(groups, (stock - np.sum(shares, axis=0)).tolist(), strict=True):
        at_home[group.piece] += left
    swings = [result.ipc_swing for result in results.values() if result]
    attacks = [front.setting.without(*LANDING_OPTIONS).attack({}) for front in fronts.values()]
    progress(1.0)
    return Allocation(
        sent=sent,
        scrambled=scrambled,
        at_home=dict(+at_home),
        chance=math.prod(chances.values()),
        ipc_swing=reduce(add, swings) if swings else Distribution([0], [1.0]),
        chances=chances,
        results=results,
        goal=goal,
        exact_play=all(each.valuation.is_exact for each in battles.values()),
        ruleset=rules.name,
        ruleset_file=rules.file,
        options=as_given(rules, given) | {"prune": prune},
        notes=(
            *dict.fromkeys(note for attack in attacks for note in on_the_game(attack)),
            *(
                f"{name}: {_HOPELESS_NOTE}"
                for name, each in battles.items()
                if goal != "swing" and not each.values.any()
            ),
            *(f"{name}: {note}" for name, front in fronts.items() for note in front.notes),
        ),
    )


def _laid_out(fronts: Mapping[str, Front], progress: Progress) -> dict[str, _Battles]:
    """All of them, so as to refuse before any is solved. The smaller leave time to the larger."""
    for name, front in fronts.items():
        with naming_target(name):
            _check_size(front)
    battles, time = {}, 1.0
    for done, name in enumerate(sorted(fronts, key=lambda name: _count(fronts[name]))):
        with naming_target(name):
            battles[name] = _Battles(fronts[name], max(time / (len(fronts) - done), _LEAST_TIME))
        time -= battles[name].valuation.time_taken
        progress((done + 1) / len(fronts))
    return {name: battles[name] for name in fronts}


def _count(front: Front) -> int:
    return sharing.count_takes([*front.reaching.values(), *front.scramble.values()])


def _check_size(front: Front) -> None:
    if (battles := _count(front)) > MOST_BATTLES_SEARCHED:
        raise InputError(
            f"this turn is too large: the forces that could meet there make {battles:,} battles, "
            f"and the limit is {MOST_BATTLES_SEARCHED:,}. Put units where they surely go",
            "attacker",
        )


class _Battles:
    """One target's battle for each addition to the attack, against each scramble."""

    def __init__(self, front: Front, time: float) -> None:
        self.front = front
        self._sent, self._scrambled = (
            ForceTable(list(force), sharing.every_take(list(force.values())))
            for force in (front.reaching, front.scramble)
        )
        self._attackers = self._sent.joined_by(front.attacker, first=True)
        self._defenders = self._scrambled.joined_by(front.defender, first=True)
        there = scrambled_in(front.defender, front.setting.options.get("scrambled"))
        self._from_land: Counts = there + self._scrambled.without_carrier()
        """By scramble, the aircraft that need no carrier."""
        largest = self._attackers.force(-1), self._defenders.force(-1)
        search = Search(front.setting, Sequels(), front.goal)
        self.valuation, self._batches = search.played(self._laid_out, *largest, time=time)

    def _laid_out(self, valuation: Valuation) -> tuple[Valuation, Batches]:
        sizes = len(self._attackers.counts), len(self._defenders.counts)
        rows, columns = np.indices(sizes).reshape(2, -1)
        sides = self._attackers.part(rows), self._defenders.part(columns)
        options = self.front.setting.options
        scrambled = self._from_land[columns] if options.get("stranded_lost") else None
        return valuation, valuation.laid_out(*sides, scrambled=scrambled)

    def solve(self, progress: Progress) -> None:
        """Of scrambles that are as bad as each other, the defender makes the smallest."""
        values = self._batches.values(self.front.goal, progress).reshape(len(self._sent.counts), -1)
        self.values: Chances = values.min(axis=1)
        is_worst = values <= self.values[:, None] + TIE * np.abs(values)
        sizes = np.where(is_worst, self._scrambled.counts.sum(axis=1), np.inf)
        self._replies = sizes.argmin(axis=1)

    def place_of(self, takes: Counts, groups: Iterable[Group]) -> Counts:
        """Among the additions, that which each take comes to."""
        strides, stride = {}, 1
        for piece, most in reversed(self.front.reaching.items()):
            strides[piece.name], stride = stride, stride * (most + 1)
        return takes @ np.array([strides.get(group.piece, 0) for group in groups], np.int64)

    def fought(self, place: int) -> tuple[dict[str, int], dict[str, int], Result | None]:
        reply = int(self._replies[place])
        attacker: Pieces = self._attackers.force(place)
        if not attacker:
            return {}, {}, None
        from_land = int(self._from_land[reply]) if self.front.setting.sea else None
        plan = self.valuation.plan(attacker, self._defenders.force(reply), from_land)
        plan.fight(unwatched, distributions=False)
        return (
            named(self._sent.force(place)),
            named(self._scrambled.force(reply)),
            plan.stages[0].result,
        )
