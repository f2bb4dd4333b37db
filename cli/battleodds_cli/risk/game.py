"""The options that every Risk command shares, which give it a `Game`."""

import functools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from battleodds import risk
from battleodds.internal.progress import Progress
from battleodds.internal.risk.locate import as_path
from battleodds.internal.risk.modifiers import Modifiers
from battleodds.internal.risk.sources import Setting
from battleodds_frontend.risk.game import Game

from ..options import Callback
from ..output import progress_bar
from ..rule_options import rule_options
from .building import FoldersOrBuild


def game_options(command: Callback) -> Callback:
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
        command(game=Game(odds, balanced, stack, rules or risk.Rules(), modifiers), **options)

    return with_game


@contextmanager
def working_on(
    game: Game, territories: Iterable[int | risk.Territory], description: str
) -> Iterator[Progress]:
    """A progress bar. Any table that `territories` need is built first, as that has its own."""
    for territory in territories:
        if isinstance(territory, risk.Territory):
            game.odds.against(territory)
    with progress_bar(description) as progress:
        yield progress


def with_setting(game: Game, data: dict[str, Any]) -> dict[str, Any]:
    """A command's JSON."""
    rules = game.odds.rules.to_dict()
    return {"rules": rules, **data, "balanced": game.balanced, "stack": game.stack}
