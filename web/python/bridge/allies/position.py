"""The position on the board, between two rounds: press on or retreat, or how lucky the end was."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

import battleodds_allies as allies
from battleodds.internal.progress import Progress, stretch
from battleodds_allies.internal import (
    OPTIONS,
    kind_of,
    options_from_here,
    playing_to_win,
    stranded_cost,
)
from battleodds_frontend.allies.figures import can_succeed
from battleodds_frontend.allies.play import best_play_options
from battleodds_frontend.allies.played import ending, from_here, luck, price_of_winning
from battleodds_frontend.allies.retreats import advice_report
from battleodds_frontend.report import Report

from ..reading import Reading
from ..shapes import Json
from .form import Force, read_counter, read_first, read_force


@dataclass(frozen=True)
class Position:
    start: Json  # the arguments of `allies.battle`
    left: dict[str, Force]  # by side
    withdrawn: Force  # the attacker's units that have retreated

    @classmethod
    def read(cls, read: Reading, question: Json) -> Self:
        start = read_first(read, question)
        left = {side: read_force(read, f"{side}_left", n) for side, n in question["left"].items()}
        return cls(start, left, read_force(read, "withdrawn", question["withdrawn"]))

    @property
    def rules(self) -> allies.Ruleset:
        rules: allies.Ruleset = self.start["ruleset"]
        return rules

    @property
    def survivors(self) -> tuple[Force, Force]:
        return Counter(self.left["attacker"]) + Counter(self.withdrawn), self.left["defender"]

    @property
    def can_succeed(self) -> bool:
        return can_succeed(self.left["attacker"], self.rules, self.start["sea"])

    def arguments(self) -> Json:
        """Those of a question about the battle from here on."""
        setting = {"ruleset": self.rules, "sea": self.start["sea"]}
        return self.left | setting | options_from_here(self.survivors, **self.start)

    def leaving(self, side: str, force: Force) -> Self:
        return replace(self, left=self.left | {side: force})

    def swing(self) -> int:
        """So far."""

        def cost(force: Force) -> int:
            return sum(self.rules.units[kind_of(piece)].cost * n for piece, n in force.items())

        attackers, defenders = map(cost, self.survivors)
        return cost(self.start["defender"]) - defenders - cost(self.start["attacker"]) + attackers


def standing(question: Json, progress: Progress) -> Json:
    """`stays` is what a retreat would leave behind, or None if there can be none."""
    with Reading() as read:
        now = Position.read(read, question)
        reply = read_counter(read, question)
    asked = now.arguments()
    if not all(now.left.values()):
        # Any attacker will do for the question of who has a deck.
        ended = replace(now, withdrawn={}).leaving("attacker", now.start["attacker"])
        return _ended(now, stranded_cost(**ended.arguments()), progress)
    advice = allies.advise(**asked | reply, progress=stretch(progress, 0, 0.5))
    if advice.over:
        rest = advice.pressing_on
        return _ended(now, round(rest.ipc_swing.mean()), progress, rest.attacker_wins > 0)

    to_the_end: Json = {
        name: value
        for name, value in asked.items()
        if name not in OPTIONS or OPTIONS[name].group != "Retreat"
    }
    won, worth = playing_to_win(stretch(progress, 0.5, 1), **to_the_end)
    report = advice_report(advice, now.rules)
    if asked.get("goal") != "swing" and not asked.get("best_retreat"):  # as losses are proposed
        report = replace(report, headline=[*report.headline, *price_of_winning(worth, advice)])
    stays = advice.retreating.attacker if advice.retreating else {}
    return {
        "pinned": Report("", [from_here(won, asked["sea"], now.can_succeed)]),
        "advice": report,
        "stays": None if advice.retreating_worth is None else stays,
    }


def _ended(now: Position, still_to_come: int, progress: Progress, is_overrun: bool = False) -> Json:
    """What is `still_to_come` falls without a throw, as transports and stranded aircraft do."""
    fought = now.start | best_play_options(now.start)
    expected = allies.battle(**fought, progress=progress).ipc_swing
    left = now.left | {"defender": {}} if is_overrun else now.left
    end = ending(left, bool(now.withdrawn), now.can_succeed)
    said = luck(end, now.swing() + still_to_come, expected)
    return {"pinned": Report("", said), "advice": None, "stays": None}
