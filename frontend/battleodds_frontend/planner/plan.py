"""A plan of conquest."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import battleodds_planner as planner

from ..report import Part, Report, Section, Table, Text
from ..risk.game import Game, won_or_lost
from ..wording import counted, percent
from .phrases import listed, span

KIND = (
    "This is the best of all plans in which each battle is fought to its end, each territory is "
    "left to one stack, and a stack's troops and targets are divided afresh after each win. "
    "Attacking one territory from two stacks can do better still."
)

# A plan with more rows than this loses its rarest, by the first of these shares that is enough.
_MOST_ROWS = 40
_RARE = (1e-9, 1e-6, 1e-4, 1e-3, 1e-2)


class _Run(NamedTuple):
    """Moves for neighbouring numbers of survivors that one instruction covers."""

    moves: Sequence[planner.Move]
    moves_a_fixed_number: bool

    @property
    def share(self) -> float:
        return sum(move.share for move in self.moves)

    @property
    def sequels(self) -> list[int]:
        return [step for step in (self.moves[0].ahead, self.moves[0].behind) if step is not None]


def plan_report(game: Game, plan: planner.Plan, full: bool = False) -> Report:
    """`full` gives every step and every number of survivors, however rare."""
    certain = not plan.attacks or (game.balanced and plan.win_chance == 1)
    labels = "Every target taken", "Stopped on the way"
    steps, abridged = _steps(game, plan, full)
    return Report(
        f"Taking {counted(len(plan.targets), 'target')} from {counted(len(plan.stacks), 'stack')}",
        [won_or_lost("conquest_chance", plan.win_chance, labels, certain)],
        [Section("The whole plan", [*steps, Text(KIND, aside=True)])],
        given=game.given,
        abridged=abridged,
    )


def _steps(game: Game, plan: planner.Plan, full: bool) -> tuple[list[Part], bool]:
    """The plan, and whether rare cases were left out of it."""
    if not plan.attacks:
        hint = " Fair dice, rolled by hand, may still have a chance." * game.balanced
        return [Text(f"No plan can take every target.{hint}")], False

    runs = [list(_runs(attack.moves)) for attack in plan.attacks]
    for rare in (0.0, *_RARE):
        shown = _likely(plan, runs, rare)
        if full or sum(map(len, shown.values())) <= _MOST_ROWS:
            break
    parts: list[Part] = [Text(sentence) for sentence in _opening(plan)]
    for place in sorted(shown):
        parts += _step(plan, place, runs[place], shown[place], game.stack)
    too_few = (
        "fewer survivors than its rows list"
        if any(isinstance(part, Table) for part in parts)
        else "too few troops left to go on"
    )
    note = f"If you lose a battle, or win it with {too_few}, the conquest has failed."
    left_out = [run for place in shown for run in runs[place] if run not in shown[place]]
    if left_out:
        covered = percent(max(1 - sum(run.share for run in left_out), 0.0), certain_possible=False)
        covered = covered if covered.startswith(">") else f"at least {covered}"
        note = (
            f"Rare cases are left out; these steps cover {covered} of successes. "
            "For survivors that have no row, ask again from the board as it stands."
        )
    return [*parts, Text(note, aside=True)], bool(left_out)


def _opening(plan: planner.Plan) -> Iterator[str]:
    if plan.place:
        placed = [f"{troops:,} on {name}" for name, troops in plan.placement.items() if troops]
        yield f"Place {listed(placed)}."
    if len(plan.first_attacks) > 1:
        starts = [
            f"{plan.attacks[place].source} at step {place + 1}" for place in plan.first_attacks
        ]
        yield f"Play each stack out in turn: {listed(starts)}."
    busy = {plan.attacks[place].source for place in plan.first_attacks}
    if idle := [name for name in plan.stacks if name not in busy]:
        yield (
            f"{listed(idle)} {'has' if len(idle) == 1 else 'have'} no part in this plan. An idle "
            "stack can weaken a target next door first, without taking it; then ask again."
        )


def _runs(moves: Sequence[planner.Move]) -> Iterator[_Run]:
    """Cover the moves that have a chance with few instructions, each as long as it can be."""
    for (hopeful, *_), group in itertools.groupby(
        moves, lambda move: (move.chance > 0, move.ahead, move.behind)
    ):
        left = list(group) if hopeful else []
        is_fixed = bool(left) and left[0].behind is not None
        while left:
            same_move = _leading([move.move_in for move in left])
            same_stay = _leading([move.survivors - move.move_in for move in left])
            length = max(same_move, same_stay)
            is_fixed = (
                same_move > same_stay if length > 1 else is_fixed
            )  # a lone row is as the last
            yield _Run(left[:length], is_fixed)
            left = left[length:]


def _leading(numbers: list[int]) -> int:
    """How many at the start are equal."""
    return next((i for i, number in enumerate(numbers) if number != numbers[0]), len(numbers))


def _likely(plan: planner.Plan, runs: list[list[_Run]], rare: float) -> dict[int, list[_Run]]:
    """The steps that are reached without a `rare` run, with the runs to show of each."""
    shown, waiting = {}, list(plan.first_attacks)
    while waiting:
        if (place := waiting.pop()) not in shown:
            least = min(rare, max((run.share for run in runs[place]), default=0.0))
            shown[place] = [run for run in runs[place] if run.share >= least]
            waiting += [sequel for run in shown[place] for sequel in run.sequels]
    return shown


def _step(
    plan: planner.Plan, place: int, runs: list[_Run], shown: list[_Run], stack: bool
) -> list[Part]:
    attack = plan.attacks[place]
    defenders = (plan.targets | plan.through)[attack.target]
    title = f"{place + 1}. From {attack.source}, attack {attack.target} ({defenders:,})."
    rows = [
        (
            span(run.moves[0].survivors + stack, run.moves[-1].survivors + stack),
            _move_in(run, stack),
            _then(run),
        )
        for run in shown
    ]
    if not rows:
        return [Text(lead=title)]
    if len(runs) > 1:
        headings, caption = ["Survivors", "Move in", "Go to"], f"After step {place + 1}"
        return [Text(lead=title), Table("><<", headings, rows, caption=caption)]
    if not runs[0].sequels:
        return [Text("That ends this line.", title)]
    return [Text(f"Move in {rows[0][1]}, and go to {rows[0][2]}.", title)]


def _move_in(run: _Run, stack: bool) -> str:
    move = run.moves[0]
    if not run.sequels:
        return "any"
    if run.moves_a_fixed_number:
        return f"{move.move_in:,}"
    staying = move.survivors - move.move_in
    return f"all but {counted(staying + stack, 'attacker')}" if staying else "all you can"


def _then(run: _Run) -> str:
    steps = [f"step {sequel + 1}" for sequel in run.sequels]
    return ", afterwards ".join(steps) or "this line ends"
