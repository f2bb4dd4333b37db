"""A plan of conquest."""

from collections.abc import Iterator
from dataclasses import replace

import battleodds_planner as planner
from battleodds.internal.names import listed

from ..report import Part, Report, Section, Table, Text
from ..risk.game import Game, won_or_lost
from ..wording import counted, percent
from .phrases import on_borders, placing, span
from .steps import Run, Step, merged

NARROWED = (
    "There were too many plans to weigh them all. This one wins as often as it says, "
    "but another may win a little more often."
)

# A plan with more lines than this loses its rarest, by the first of these shares that is enough.
# It may outgrow a screen only if it then covers nearly every success.
_SCREEN, _MOST_LINES = 14, 30
_RARE = (0.0, 1e-9, 1e-6, 1e-4, 1e-3, 1e-2, 0.03, 0.1, 0.2, 0.4, 2.0)
_ASK_AGAIN = "ask again from the board as it stands"


def plan_report(game: Game, plan: planner.Plan, full: bool = False) -> Report:
    """`full` gives every step and every ending, however rare."""
    certain = game.balanced and plan.win_chance == 1 if plan.attacks else plan.exhaustive
    labels = "Every target taken", "Stopped on the way"
    parts, abridged = _instructions(game, plan, full)
    parts[:0] = on_borders(plan.borders)
    return Report(
        f"Taking {counted(len(plan.targets), 'target')} from {counted(len(plan.stacks), 'stack')}",
        [won_or_lost("conquest_chance", plan.win_chance, labels, certain)],
        [
            Section(
                "The whole plan", [*parts, *[Text(NARROWED, aside=True)] * (not plan.exhaustive)]
            )
        ],
        given=game.given,
        abridged=abridged,
    )


def _instructions(game: Game, plan: planner.Plan, full: bool) -> tuple[list[Part], bool]:
    """The plan, and whether rare cases were left out of it."""
    if not plan.targets:
        return [Text("Every target is taken.")], False
    if not plan.attacks:
        hint = " Fair dice, rolled by hand, may still have a chance." * game.balanced
        none = "No plan can take" if plan.exhaustive else "No plan was found that takes"
        return [Text(f"{none} every target.{hint}")], False

    steps, step_of = merged(plan)
    firsts = [step_of[place] for place in plan.first_attacks]
    main_line = {step_of[place] for place in plan.main_line}
    for rare in _RARE:
        shown = _likely(steps, firsts, main_line, rare)
        left_out = _left_out(steps, shown)
        is_thorough = sum(run.share for run in left_out) < 0.1
        if full or sum(map(_lines, shown.values())) <= (_MOST_LINES if is_thorough else _SCREEN):
            break
    order = [step for step in dict.fromkeys(step_of) if step in shown]
    numbers = {step: number for number, step in enumerate(order, 1)}
    parts: list[Part] = [Text(each) for each in _opening(plan, [numbers[step] for step in firsts])]
    for step in order:
        parts += _step(game, steps[step], shown[step], numbers, numbers[step])
    return [*parts, Text(_otherwise(left_out), aside=True)], bool(left_out)


def _left_out(steps: list[Step], shown: dict[int, Step]) -> list[Run]:
    return [
        run
        for step, part in shown.items()
        for whole, kept in ((steps[step].wins, part.wins), (steps[step].defeats, part.defeats))
        for run in whole
        if run not in kept
    ]


def _otherwise(left_out: list[Run]) -> str:
    if not left_out:
        return "If a battle ends in any other way, this plan has failed."
    if (covered := 1 - sum(run.share for run in left_out)) < 0.5:
        return f"Only the likeliest cases are shown. If a battle ends in another way, {_ASK_AGAIN}."
    share = percent(covered, certain_possible=False)
    return (
        f"Rare cases are left out; these steps cover {'at least ' * (share[0] != '>')}{share} of "
        f"successes. If a battle ends in another way, {_ASK_AGAIN}."
    )


def _opening(plan: planner.Plan, firsts: list[int]) -> Iterator[str]:
    if plan.place:
        yield placing(plan.placement)
    if len(firsts) > 1:
        starts = [
            f"{plan.attacks[place].source} at step {number}"
            for place, number in zip(plan.first_attacks, firsts, strict=True)
        ]
        yield f"Play each stack out in turn: {listed(starts)}."
    busy = {attack.source for attack in plan.attacks}
    if idle := [name for name, troops in plan.stacks.items() if troops and name not in busy]:
        yield f"The troops in {listed(idle)} are not needed."


def _likely(
    steps: list[Step], firsts: list[int], main_line: set[int], rare: float
) -> dict[int, Step]:
    """The steps that are reached without a `rare` run, with only the runs to show."""
    shown, waiting = {}, list(firsts)
    while waiting:
        if (number := waiting.pop()) in shown:
            continue
        step = steps[number]
        usual = [run for run in step.wins + step.defeats if main_line >= {number, *run.sequels}]
        always = [max(runs, key=lambda run: run.share) for runs in (usual, step.wins) if runs]
        wins, defeats = (
            [run for run in runs if run.share >= rare or run in always]
            for runs in (step.wins, step.defeats)
        )
        shown[number] = replace(step, wins=wins, defeats=defeats)
        waiting += [sequel for run in wins + defeats for sequel in run.sequels]
    return shown


def _lines(step: Step) -> int:
    return 1 + sum(len(runs) + 1 for runs in (step.wins, step.defeats) if len(runs) > 1)


def _step(game: Game, whole: Step, step: Step, numbers: dict[int, int], number: int) -> list[Part]:
    defenders = f"{min(step.defenders):,}" if len(step.defenders) == 1 else "what is left"
    lead = f"{number}. From {step.source}, attack {step.target} ({defenders})."
    wins = [
        (
            span(game.shown(run.first), game.shown(run.last)),
            _move_in(game, run),
            _then(run, numbers),
        )
        for run in step.wins
    ]
    defeats = [(span(run.first, run.last), _then(run, numbers)) for run in step.defeats]
    sentences, tables = [], []
    if len(wins) > 1:
        headings = ["Survivors", "Move in", "Go to"]
        tables.append(Table("><<", headings, wins, caption=f"After step {number}"))
    elif wins:
        survivors, move_in, then = wins[0]
        is_only = len(whole.wins) == 1
        if not step.wins[0].sequels:
            which = "A win" if whole.defeats else "That"
            sentences.append(f"{which if is_only else f'A win with {survivors}'} ends this line.")
        else:
            start = "Move" if is_only else f"With {survivors} left, move"
            sentences.append(f"{start} in {move_in}, and go to {then}.")
    if len(defeats) > 1:
        headings = ["If beaten, defenders left", "Go to"]
        tables.append(Table("><", headings, defeats, caption=f"After a defeat at step {number}"))
    elif defeats:
        left = f" with {defeats[0][0]} defending" * (len(whole.defeats) > 1)
        sentences.append(f"If beaten{left}, go to {defeats[0][1]}.")
    return [Text(" ".join(sentences), lead), *tables]


def _move_in(game: Game, run: Run) -> str:
    if not run.sequels:
        return "any"
    if run.move_in > 0:
        return f"{run.move_in:,}"
    return (
        f"all but {counted(game.shown(-run.move_in), 'attacker')}" if run.move_in else "all you can"
    )


def _then(run: Run, numbers: dict[int, int]) -> str:
    return ", afterwards ".join(f"step {numbers[step]}" for step in run.sequels) or "this line ends"
