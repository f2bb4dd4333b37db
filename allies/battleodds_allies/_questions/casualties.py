"""Hits have been scored: which units should go?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Literal, Unpack

import numpy as np

from battleodds import InputError
from battleodds.internal.checks import flag, whole_number
from battleodds.internal.names import advice, shown
from battleodds.internal.progress import Progress, stretch

from .._arrays import Chances
from .._combat.choices import Breadth, LossChoices, Play, is_safe_to_skip
from .._combat.force_table import ForceTable, scrambled_in
from .._combat.mid_round import SCORERS, Volley
from .._combat.weakest import ordered
from .._limits import DEFAULT_PRUNE, MOST_UNITS, TIE, TooLargeError
from .._parsing.forces import Force, Pieces, by_kind
from .._request.attack import Attack
from .._request.options import Options
from .._request.question import ask
from .._request.setting import side_named
from .._results import echo
from .._results.losses import cost
from .._results.play import not_exact
from .._results.searches import Casualties, Choice
from .._rulesets.loading import RulesetSource
from .._solving.best_play import lay_out
from ..engine import Side, distinct, legal_choices, start_values

_MOST_SHOWN = 5
# Past so many choices, those that lose a unit while a worse one is there are not compared.
_MOST_OF_EVERY = 60
_MOST_CHOICES = 2_000


def casualties(
    attacker: Force,
    defender: Force,
    hits: int | Mapping[str, int],
    side: Literal["attacker", "defender"] = "attacker",
    *,
    surprise: bool = False,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Casualties:
    """The best way for `side` to take the `hits` that have just been scored on it.

    >>> best = casualties("2 inf, 3 fighters", "2 inf", 2)
    >>> best.lost, round(best.value, 3)
    ({'infantry': 1, 'fighter': 1}, 0.837)

    hits: a count, or how many were scored by "submarines", "aircraft" and "other" units.
    surprise: whether they are those of the submarines' surprise strike.

    An attacker is asked once the defender has removed its losses; a defender is yet to throw.
    Both sides play best from there on, unless `best_losses` names one. Anti-air guns and ships that
    bombard have fired. The other keywords are as for `battle`.
    """
    asked, surprise = side_named("side", side), flag("surprise", surprise)
    if options.get("best_losses") is None:
        options["best_losses"] = "both"
    question = ask([(attacker, options)], defender, ruleset, sea, prune, progress)
    first, defending = question.attacks[0], question.defender
    first = ordered(first, ForceTable.of(first.force), ForceTable.of(defending))
    # Which aircraft have scrambled is settled now, as the choices may leave fewer decks.
    attack = replace(first, under_way=True, scrambled=scrambled_in(defending, first.scrambled))
    volley = Volley(attack, defending, asked, surprise=surprise)
    scored = volley.scored(_checked_hits(hits))

    force = (attack.force, defending)[asked]
    choices, are_all = _choices(volley, attack, asked, force, scored)
    sides = [ForceTable.of(each, len(choices.counts)) for each in (attack.force, defending)]
    sides[asked] = choices
    matchup = lay_out(
        attack,
        sides[Side.DEFENDER],
        question.prune,
        stretch(question.progress, 0.0, 0.5),
        attackers=sides[Side.ATTACKER],
        resume=volley.resume,
    )
    rest = stretch(question.progress, 0.5, 1.0)
    values = start_values(matchup.layout, matchup.policy(), matchup.reward(), rest)
    is_swing = attack.goal == "swing"
    values = values + cost(defending) - cost(attack.force) if is_swing else values.clip(0, 1)
    best = [
        _choice(force, choices.force(place), float(values[place]))
        for place in _best_first(values if asked is Side.ATTACKER else -values)
    ]
    is_exact = are_all and matchup.is_exact
    narrowed = [not_exact(is_quick=attack.quick_play)] * (not is_exact)
    question.progress(1.0)
    return Casualties(
        **vars(best[0]),
        choices=tuple(best),
        side=side,
        goal=attack.goal or "win",
        exact_play=is_exact,
        hits=scored,
        surprise=surprise,
        ruleset=attack.ruleset.name,
        ruleset_file=attack.ruleset.file,
        sea=attack.sea,
        attacker=echo.named(attack.force),
        defender=echo.named(defending),
        options=echo.options(first, defending) | {"prune": question.prune},
        notes=(*echo.on_the_game(attack), *narrowed),
    )


def _checked_hits(hits: object) -> int | dict[str, int]:
    if not isinstance(hits, Mapping):
        return whole_number("hits", hits, 0, MOST_UNITS)
    for scorer in hits:
        if scorer not in SCORERS:
            cure = advice(str(scorer), SCORERS)
            raise InputError(f"hits are not told apart by {shown(scorer)}; {cure}", "hits")
    return {scorer: whole_number("hits", n, 0, MOST_UNITS) for scorer, n in hits.items()}


def _choices(
    volley: Volley, attack: Attack, side: Side, force: Pieces, scored: Mapping[str, int]
) -> tuple[ForceTable, bool]:
    """What the hits can leave, by the order of loss first; and if the best is sure to be there."""
    combat, hits = volley.combat, volley.by_kind(scored)
    roster = combat.rosters[side]
    start = volley.in_play(combat, side, roster.forces(ForceTable.of(force)))[0]
    is_safe = is_safe_to_skip(attack, *(each.types for each in combat.rosters))
    for breadth in (Breadth.EVERY, Breadth.WORTHWHILE, Breadth.LINES):
        chooser = LossChoices(combat, attack, Play(breadth, is_exact=True), side).chooser(hits)
        with suppress(*[] if breadth is Breadth.LINES else [TooLargeError]):
            left = legal_choices(combat, side, start, chooser, hits) if hits else start[None]
            counts = roster.piece_counts(left)
            counts = counts[np.sort(np.unique(distinct(counts)[1], return_index=True)[1])]
            is_every = breadth is Breadth.EVERY
            if len(counts) <= (_MOST_OF_EVERY if is_every and is_safe else _MOST_CHOICES):
                break
    are_all = breadth is Breadth.EVERY or (breadth is Breadth.WORTHWHILE and is_safe)
    return ForceTable(roster.pieces, counts), are_all


def _best_first(worth: Chances) -> list[int]:
    """The few best. Of those that are as good as each other, the earliest comes first."""
    worth, places = worth.copy(), []
    for _ in range(min(_MOST_SHOWN, len(worth))):
        places.append(int(np.argmax(worth >= worth.max() - TIE * max(1, abs(worth.max())))))
        worth[places[-1]] = -np.inf
    return places


def _choice(force: Pieces, left: Pieces, value: float) -> Choice:
    hurt = {u.name: n for (u, damage), n in (Counter(left) - Counter(force)).items() if damage}
    return Choice(dict(by_kind(force) - by_kind(left)), hurt, echo.named(left), value)
