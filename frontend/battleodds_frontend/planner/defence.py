"""The best defence, in words. With `stack`, attacker counts include the troop left behind."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

import battleodds_planner as planner

from ..wording import percent
from .phrases import listed, span

Roll = tuple[int, ...]

_DICE = ("", "one die", "two dice", "three dice", "four dice", "five dice", "six dice")
_RANKS = ("highest", "second", "third", "fourth", "fifth", "sixth")
_MOST_LISTED = 6


@dataclass(frozen=True)
class DefenceText:
    chances: list[tuple[str, str]]
    """Each way of defending, with the attacker's chance against it."""
    rule: list[str]
    """A sentence for each case, the battle's first roll first."""
    first_roll: str
    """How the first roll departs from the rule. Empty if it does not."""
    exceptions: list[tuple[str, str, str]]
    """The attacker's dice, the dice to throw, and the positions; the greatest gain first."""
    is_complete: bool
    """Whether nothing was left out to keep this short."""


class _Lister:
    """Shortens long lists, and remembers whether it had to."""

    def __init__(self, full: bool) -> None:
        self.most, self.is_complete = None if full else _MOST_LISTED, True

    def __call__(self, items: list[str], joiner: str = "or") -> str:
        text = listed(items, joiner, self.most)
        self.is_complete &= text == listed(items, joiner)
        return text


def defence_text(defence: planner.Defence, stack: bool = False, full: bool = False) -> DefenceText:
    """`full` lists every exception, however many there are.

    >>> from battleodds import risk
    >>> defence_text(planner.best_defence(risk.load(), 10, 10)).rule[0]
    "Against 2 or 3 dice: one die if the attacker's second die is 4 or more; otherwise two dice."
    """
    chances = [
        (name, percent(chance, certain_possible=False))
        for name, chance in (
            ("Best defence", defence.win_chance),
            ("The rule alone", defence.rule_chance),
            ("Always all dice", defence.all_dice_chance),
        )
    ]
    lister = _Lister(full)
    rule, first_roll = list(_rule(defence, lister)), _first_roll(defence, lister)
    by_answer: dict[tuple[Roll, int], list[planner.Departure]] = defaultdict(list)
    for departure in defence.exceptions:
        by_answer[departure.roll, departure.dice].append(departure)
    exceptions = [
        (_shown(roll), _DICE[dice], lister(_positions(departures, stack), "and"))
        for (roll, dice), departures in itertools.islice(by_answer.items(), lister.most)
    ]
    is_complete = lister.is_complete and len(exceptions) == len(by_answer)
    return DefenceText(chances, rule, first_roll, exceptions, is_complete)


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
