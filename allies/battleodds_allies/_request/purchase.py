"""The arguments of a purchase, checked, with the play that it assumes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from battleodds import InputError
from battleodds.internal.checks import real_number, refusal, whole_number

from .._combat.force_table import ForceTable
from .._limits import DEFAULT_PRUNE
from .._parsing.forces import Force, Piece, Pieces
from .._results.echo import on_the_game
from .._rulesets.model import Ruleset, UnitType, on_sale, role
from ..engine import Side
from . import assumed_play
from .attack import check_goal
from .offer import MOST_BOUGHT, Offer
from .options import given_options
from .plan import Sequels, Wave, ask_sequels, with_options
from .question import Question, ask
from .setting import Setting
from .sides import check_place

MOST_BUDGET = 1_000_000


class Contest(NamedTuple):
    """A plan with one side's force yet to grow. `given` and `played` are its first options."""

    given: dict[str, Any]
    played: dict[str, Any]
    sea: bool
    goal: str
    forces: tuple[Pieces, Pieces]
    sequels: Sequels
    notes: list[str]


def ask_contest(
    rules: Ruleset,
    waves: list[Wave],
    defender: Force,
    reply: tuple[Force | None, Force | None, object],
    buyer: Side,
    kinds: Iterable[UnitType],
    sea: bool | None,
    options: Mapping[str, object],
) -> Contest:
    """The play depends on where the battle is, so that is settled first."""
    planned = [(force, given_options(own)) for force, own in with_options(waves, options)]

    def asked(attackers: list[tuple[Force, dict[str, Any]]], place: bool | None) -> Question:
        may_grow = buyer is Side.ATTACKER
        return ask(attackers, defender, rules, place, DEFAULT_PRUNE, None, may_grow=may_grow)

    sea = _is_at_sea(asked(planned, sea), kinds) if sea is None else sea
    given = planned[0][1]
    goal = given.get("goal", assumed_play.usual_goal(buyer, sea=sea))
    for place, (_, own) in enumerate(planned):
        if own.get("goal", goal) != goal:
            problem = f'wave {place + 1} cannot play for "{own["goal"]}" in a purchase for "{goal}"'
            raise InputError(problem, "goal", ("attacker", place, "goal"))
    aim = goal if goal == "swing" or reply[0] is None else "hold"
    assumed = [(force, assumed_play.assumed(own, aim)) for force, own in planned]
    question, played = asked(assumed, sea), given_options(assumed[0][1])
    check_goal(goal, sea=sea)
    if reply[0] is not None:
        reply = *reply[:2], assumed_play.assumed_of_reply(reply[2], played)
    defence, sequels = ask_sequels(question, waves, played, reply)
    first = question.attacks[0]
    notes = [*on_the_game(first), *(n for _, own in planned for n in assumed_play.notes(own, goal))]
    if sequels.reply:
        replying = reply[2] if isinstance(reply[2], Mapping) else {}
        notes += [
            f"In the counterattack: {note}"
            for note in assumed_play.notes(replying, "swing")
            if first.best_losses
        ]
    return Contest(
        given,
        played,
        sea,
        "win" if goal == "hold" else goal,
        (first.force, defence),
        sequels,
        notes,
    )


def _is_at_sea(question: Question, kinds: Iterable[UnitType]) -> bool:
    """Ships on offer put aircraft alone at sea."""
    forces = [question.defender, *(attack.force for attack in question.attacks)]
    if all(unit.domain == "air" for force in forces for unit, _ in force):
        return any(unit.domain == "sea" for unit in kinds)
    return question.attacks[0].sea


def ask_limits(chance: object, budget: object, goal: str, *, is_bounded: bool) -> dict[str, Any]:
    if goal == "swing" and (chance is not None or (budget is None and not is_bounded)):
        raise InputError(
            'with the goal "swing", give a budget, or the most of each kind in units'
            + ", and no chance" * (chance is not None),
            "budget" if chance is None else "goal",
        )
    if goal != "swing" and (chance is None) == (budget is None):
        raise InputError(
            "give either chance, for the cheapest buy that reaches it, or budget, for the best "
            f"buy within it{'' if chance is None else ', and not both'}",
            "chance" if chance is None else "budget",
        )
    if chance is None:
        return {} if budget is None else {"budget": whole_number("budget", budget, 0, MOST_BUDGET)}
    if not (checked := real_number("chance", chance, 0, 1)):
        raise refusal("chance", chance, "above 0 and at most 1")
    return {"chance": checked}


def can_capture(contest: Contest, offer: Offer) -> bool:
    """Whether an attacker could, with all that is on offer."""
    forces = [contest.forces[Side.ATTACKER], *(attack.force for _, attack in contest.sequels.waves)]
    units = [*(unit for force in forces for unit, _ in force), *offer.in_stock]
    return contest.sea or any(unit.domain == "land" for unit in units)


def ask_offer(
    setting: Setting, side: Side, force: Pieces, kinds: dict[UnitType, int], most: object
) -> Offer:
    rules, sea = setting.rules_of(side), setting.sea
    check_place(
        {Piece(unit): 1 for unit in kinds}, side, sea, "so it cannot be bought for it", "units"
    )
    able = rules.order[role(side, sea)]
    for_sale = on_sale(rules, (unit for unit, _ in force))
    kinds = kinds or {unit: MOST_BOUGHT for unit in for_sale if unit.name in able}
    most = MOST_BOUGHT if most is None else whole_number("most_units", most, 0, MOST_BOUGHT)
    decks = None
    if sea and side is Side.DEFENDER:  # aircraft that have no deck as it is have scrambled
        decks = max(0, -int(ForceTable.of(force).decks_wanted()[0]))
    return Offer(list(kinds), list(kinds.values()), most, decks)
