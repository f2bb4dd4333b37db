"""What a front end must know to play a battle out. Each takes the arguments of `battle`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from battleodds.internal.progress import Progress, stretch, unwatched

from .._combat.facts import ForceFacts
from .._combat.force_table import ForceTable
from .._combat.matchup import combat_of
from .._combat.mid_round import Volley
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force, Pieces
from .._request.attack import Attack
from .._request.question import ask
from .._request.setting import side_named
from .._results.losses import cost
from .._rulesets.loading import RulesetSource
from .._solving.best_play import lay_out
from .._solving.solution import Solution
from ..engine import Side


def _read(
    attacker: Force,
    defender: Force,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    **options: Any,
) -> tuple[Attack, Pieces]:
    question = ask([(attacker, options)], defender, ruleset, sea, DEFAULT_PRUNE, None)
    return question.attacks[0], question.defender


def possible_hits(side: str, *, surprise: bool, **battle: Any) -> tuple[dict[str, int], bool]:
    """The most hits that each scorer can score on `side`, and whether it matters who scored them.

    >>> possible_hits("attacker", surprise=False, attacker="dd, ftr", defender="2 subs, ca")
    ({'submarines': 2, 'other': 1}, True)
    """
    attack, defender = _read(**battle)
    attack = replace(attack, under_way=True)
    most = Volley(attack, defender, side_named("side", side), surprise=surprise).at_most()
    return {scorer: number for scorer, _, number in most}, len({hit for _, hit, _ in most}) > 1


def anti_air_shots(**battle: Any) -> tuple[dict[str, int], int]:
    """The aircraft that guns fire at before the first round, and the most that can be shot down.

    >>> anti_air_shots(attacker="inf, 5 fighters", defender="inf, aa")
    ({'fighter': 5}, 3)
    """
    attack, defender = _read(**battle)
    tables = ForceTable.of(attack.force), ForceTable.of(defender)
    combat = combat_of(attack, *tables)
    forces = (roster.forces(table) for roster, table in zip(combat.rosters, tables, strict=True))
    shots, targets = combat.anti_air.most_hits(*forces), combat.anti_air.exposed()
    return {piece.name: n for piece, n in attack.force.items() if piece.unit in targets}, shots


def stranded_cost(**battle: Any) -> int:
    """Of the defender's aircraft that would be lost for want of a deck, if the battle ended now.

    >>> stranded_cost(attacker="ca", defender="dd, 2 ftr", stranded_lost=True, scrambled=1)
    10
    """
    attack, defender = _read(**battle)
    table = ForceTable.of(defender)
    roster = combat_of(attack, ForceTable.of(attack.force), table).rosters[Side.DEFENDER]
    facts = ForceFacts(
        roster, roster.forces(table), attack.scrambled, stranded_lost=attack.stranded_lost
    )
    return int(cost(defender) - facts.ipc[0])


def playing_to_win(progress: Progress = unwatched, **battle: Any) -> tuple[float, float]:
    """The chance and the mean swing from here, if both sides' losses are the best for the chance.

    >>> [round(each, 2) for each in playing_to_win(attacker="inf, 3 ftr", defender="3 inf")]
    [0.84, -8.09]
    """
    battle |= {
        "best_losses": battle.get("best_losses") or "both",
        "goal": "win",
        "quick_play": True,
    }
    attack, defender = _read(**battle)
    attack = replace(attack, under_way=True)
    matchup = lay_out(attack, ForceTable.of(defender), DEFAULT_PRUNE, stretch(progress, 0, 0.5))
    solution = Solution(matchup, stretch(progress, 0.5, 1))
    return solution.mean("win"), solution.value(attack.territory_value)
