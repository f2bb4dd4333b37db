"""What every Risk command is told first: the rules, the dice, and how attackers are counted."""

import functools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from battleodds import risk
from battleodds.internal.progress import Progress
from battleodds.internal.risk.locate import as_path
from battleodds.internal.risk.modifiers import Modifiers
from battleodds.internal.risk.sources import Setting
from battleodds_frontend.risk.dice import modifier_names
from battleodds_frontend.risk.territories import parse_territory
from battleodds_frontend.wording import percent

from .. import display
from ..rule_options import Command, rule_options
from .building import FoldersOrBuild


@dataclass(frozen=True)
class Game:
    odds: risk.Odds
    base_rules: risk.Rules
    modifiers: Modifiers
    balanced: bool
    stack: bool
    tables: Path | None

    def against(self, typed: str) -> tuple["Game", int]:
        """The game at one typed territory, such as 8 or 8:bunker, and its defenders."""
        territory = parse_territory("defenders", typed, self.base_rules)
        if not isinstance(territory, risk.Territory):
            return self, territory
        odds, modifiers = self.odds.against(territory), self.modifiers.against(territory)
        return replace(self, odds=odds, modifiers=modifiers), territory.defenders

    def shown(self, attackers: int) -> int:
        return attackers + self.stack

    def percent(self, chance: float) -> str:
        return percent(chance, certain_possible=self.balanced)

    @property
    def rules_line(self) -> str:
        chosen = modifier_names(self.modifiers)
        because = f" ({', '.join(chosen)})" if chosen else ""
        return f"{dice_name(self.balanced)}, {self.odds.rules}{because}."

    @property
    def counting_line(self) -> str:
        if self.stack:
            return "Attacker counts include the troop left behind."
        return "Attacker counts do not include the troop left behind (--stack includes it)."

    @contextmanager
    def progress(
        self, description: str, territories: Iterable[int | risk.Territory]
    ) -> Iterator[Progress]:
        """A bar for work on `territories`. Any table to build comes first, as it has its own."""
        for territory in territories:
            if isinstance(territory, risk.Territory):
                self.odds.against(territory)
        with display.progress(description) as progress:
            yield progress

    def print_heading(self, title: str) -> None:
        console = display.console()
        console.print(title, style="bold")
        console.print(f"{self.rules_line}\n{self.counting_line}\n", style="dim")

    def print_json(self, data: dict[str, Any]) -> None:
        rules = self.odds.rules.to_dict()
        display.print_json({"rules": rules, **data, "balanced": self.balanced, "stack": self.stack})


def dice_name(balanced: object) -> str:
    return "Balanced Blitz" if balanced else "Fair dice"


def game_options(command: Command) -> Command:
    """Add the options that all Risk commands share, and pass the command a `game`."""

    @click.option("--balanced", is_flag=True, help="Balanced Blitz instead of fair dice.")
    @click.option("--stack", is_flag=True, help="Attacker counts include the troop left behind.")
    @rule_options
    @click.option(
        "--tables",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="Look here for tables first.",
    )
    @functools.wraps(command)
    def with_game(
        rules: risk.Rules | None,
        modifiers: Modifiers,
        tables: Path | None,
        balanced: bool,
        stack: bool,
        **options: Any,
    ) -> None:
        source = FoldersOrBuild(tables and as_path("tables", tables).absolute())
        odds = risk.Odds(Setting(rules or risk.Rules(), modifiers, source))
        command(
            game=Game(odds, rules or risk.Rules(), modifiers, balanced, stack, tables), **options
        )

    return with_game
