"""The call that plans a conquest."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from battleodds import risk
from battleodds.internal.progress import Progress, checked_progress, stretch

from .placing import Placing
from .plan import Plan
from .policy import Policy
from .question import checked_question
from .search import Search
from .work import refuse_too_much


def conquest(
    odds: risk.Odds,
    stacks: Mapping[str, int],
    targets: Mapping[str, int | risk.Territory],
    borders: str | Iterable[Sequence[str]] = "classic",
    place: int = 0,
    through: Mapping[str, int | risk.Territory] | Collection[str] | None = None,
    balanced: bool | risk.Balance = False,
    *,
    progress: Progress | None = None,
) -> Plan:
    """The best plan for taking every one of `targets` in one turn.

    `stacks` gives the troops free to attack, and `place` more may be added to them first.
    `through` is territories that may be taken on the way but need not be: with their defenders, or
    as names from `targets`. `borders` is "classic" or pairs of names. `progress` is called with
    the share of the work done.

    The plan is the best in which each battle is fought to its end, each territory is the duty of
    one stack, and duties and troops are split afresh after each win.

    >>> stacks, targets = {"Brazil": 12, "Egypt": 7}, {"North Africa": 4, "Congo": 3}
    >>> plan = conquest(risk.load(), stacks, targets, place=3)
    >>> round(plan.win_chance, 4), plan.placement
    (0.9578, {'Brazil': 3, 'Egypt': 0})
    >>> [(plan.attacks[step].source, plan.attacks[step].target) for step in plan.main_line]
    [('Brazil', 'North Africa'), ('North Africa', 'Congo')]
    """
    question = checked_question(odds, stacks, targets, borders, place, through, balanced)
    progress = checked_progress(progress)
    search = Search(question)
    placing = Placing(search)
    to_search, to_place = search.work(), placing.work()
    refuse_too_much(to_search, to_place)
    searched = 0.9 * to_search.steps / (to_search.steps + to_place.steps)
    search.solve(stretch(progress, 0, searched))
    win_chance, orders = placing.best_orders(stretch(progress, searched, 0.9))
    policy = Policy(search, orders if win_chance else [], stretch(progress, 0.9, 1))
    placed = {search.names[order.holder]: order.placed for order in orders}
    return Plan(
        question.stacks,
        {enemy.name: enemy.defenders for enemy in question.enemies if enemy.is_target},
        {enemy.name: enemy.defenders for enemy in question.enemies if not enemy.is_target},
        question.place,
        question.balanced,
        {enemy.name: enemy.odds.rules for enemy in question.enemies},
        win_chance,
        dict.fromkeys(question.stacks, 0) | placed,
        *policy.written_out(),
    )
