"""The best defence."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

import battleodds_planner as planner
from battleodds.internal.names import listed

from ..report import Facts, Report, Section, Table, Text, chance
from ..risk.game import Game
from .phrases import span

Roll = tuple[int, ...]

_DICE = ("", "one die", "two dice", "three dice", "four dice", "five dice", "six dice")
_RANKS = ("highest", "second", "third", "fourth", "fifth", "sixth")
_MOST_LISTED = 6


class _Lister:
    """Shortens long lists, and remembers whether it had to."""

    def __init__(self, full: bool) -> None:
        self.most, self.is_complete = None if full else _MOST_LISTED, True

    def __call__(self, items: list[str], joiner: str = "or") -> str:
        text = listed(items, joiner, self.most)
        self.is_complete &= text == listed(items, joiner)
        return text


def defence_report(game: Game, defence: planner.Defence, full: bool = False) -> Report:
    """`full` lists every exception, however many there are."""
    chances = [
        chance("best_defence_chance", defence.win_chance, "Best defence", certain=False),
        chance("rule_chance", defence.rule_chance, "The rule alone", certain=False),
        chance("all_dice_chance", defence.all_dice_chance, "Always all dice", certain=False),
    ]
    sections, lister = [Section("The attacker's chance against", [Facts(chances)])], _Lister(full)
    rule = [Text(each) for each in (*_rule(defence, lister), _first_roll(defence, lister)) if each]
    by_answer: dict[tuple[Roll, int], list[planner.Departure]] = defaultdict(list)
    for departure in defence.exceptions:
        by_answer[departure.roll, departure.dice].append(departure)
    exceptions = [
        (_shown(roll), _DICE[dice], lister(_positions(departures, game.stack), "and"))
        for (roll, dice), departures in itertools.islice(by_answer.items(), lister.most)
    ]
    if exceptions:
        table = Table("<<<", ["Highest dice", "Throw", "At attackers v defenders"], exceptions)
        sections.append(Section("Exceptions to the rule, the most valuable first", [table]))
    title = f"{game.title(defence.attackers, defence.defenders)}, the attack roll seen first"
    abridged = not lister.is_complete or len(exceptions) < len(by_answer)
    return Report(title, rule, sections, given=game.given, abridged=abridged)


def _rule(defence: planner.Defence, lister: _Lister) -> Iterator[str]:
    full_dice = min(defence.defenders, defence.rules.defend_dice)
    if full_dice == 1:
        yield "The defender has one die, and so no choice."
    for most in range(full_dice, 1, -1):
        by_wording: dict[str, list[str]] = defaultdict(list)
        for attack_dice in range(min(defence.attackers, defence.rules.attack_dice), 0, -1):
            wording = _choice(defence.rule[attack_dice, most], lister)
            by_wording[wording].insert(0, str(attack_dice))
        start = "Against" if most == full_dice else f"With {most} defenders left, against"
        for wording, counts in by_wording.items():
            dice = "1 die" if counts == ["1"] else f"{listed(counts, 'or')} dice"
            yield f"{start} {dice}: {wording}."


def _choice(rule: dict[Roll, int], lister: _Lister) -> str:
    clauses = []
    *fewer, usual = sorted(set(rule.values()))
    for dice in fewer:
        left = {roll: chosen == dice for roll, chosen in rule.items() if chosen >= dice}
        clauses.append(f"{_DICE[dice]} if {_condition(left, min(rule), lister)}")
    return "; otherwise ".join([*clauses, _DICE[usual]]) if clauses else f"always {_DICE[usual]}"


def _condition(holds: dict[Roll, bool], lowest: Roll, lister: _Lister) -> str:
    """Describe some rolls as all that are at least the least of them, but for a few."""
    rolls, chosen = np.array(list(holds)), np.array(list(holds.values()))
    least, covered = [], np.zeros(len(rolls), np.bool_)
    while (chosen & ~covered).any():  # rolls ascend, so the first one left is among the least
        least.append(tuple(rolls[np.argmax(chosen & ~covered)].tolist()))
        covered |= (rolls >= least[-1]).all(axis=1)
    if len(least) == 1:
        text = f"the attacker's {_at_least(least[0], lowest)}"
    else:
        text = f"the attacker's dice are, die for die, at least {lister(_all_shown(least))}"
    spared = _all_shown(rolls[covered & ~chosen].tolist())
    return f"{text} (but not {lister(spared)})" if spared else text


def _at_least(roll: Roll, lowest: Roll) -> str:
    """A die that equals the next needs no mention, as it cannot be below that one."""
    parts = [
        f"{rank} die is {die} or more"
        for rank, die, following, floor in zip(
            _RANKS, roll, (*roll[1:], None), lowest, strict=False
        )
        if die != following and die > floor
    ]
    return " and its ".join(parts) or "dice are anything"


def _first_roll(defence: planner.Defence, lister: _Lister) -> str:
    rolls: dict[int, list[Roll]] = defaultdict(list)
    for each in defence.exceptions:
        if (each.defenders, each.most_attackers) == (defence.defenders, defence.attackers):
            rolls[each.dice].append(each.roll)
    answers = [f"{_DICE[dice]} against {lister(_all_shown(rolls[dice]))}" for dice in sorted(rolls)]
    return f"In the first roll, make an exception: {'; '.join(answers)}." if answers else ""


def _positions(departures: list[planner.Departure], stack: bool) -> list[str]:
    """Such as `2 v 3–10`, from the fewest defenders up, with neighbouring positions joined."""
    spans = sorted((d.defenders, d.fewest_attackers, d.most_attackers) for d in departures)
    by_attackers = sorted(
        (attackers, defenders, defenders)
        for defenders, group in itertools.groupby(spans, lambda each: each[0])
        for attackers in _joined(each[1:] for each in group)
    )
    blocks = sorted(
        (defenders, attackers)
        for attackers, group in itertools.groupby(by_attackers, lambda each: each[0])
        for defenders in _joined(each[1:] for each in group)
    )
    return [
        f"{span(fewest + stack, most + stack, '–')} v {span(*defenders, '–')}"
        for defenders, (fewest, most) in blocks
    ]


def _joined(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Ascending (first, last) spans, with those that touch made one."""
    joined: list[tuple[int, int]] = []
    for first, last in spans:
        joined.append((joined.pop()[0] if joined and joined[-1][1] + 1 == first else first, last))
    return joined


def _shown(roll: Iterable[int]) -> str:
    return "-".join(str(die) if die >= 0 else f"({die})" for die in roll)


def _all_shown(rolls: Iterable[Iterable[int]]) -> list[str]:
    return list(map(_shown, rolls))
