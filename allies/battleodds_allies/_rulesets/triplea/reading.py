"""A TripleA game as a `Ruleset`."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from ..model import Ruleset
from ..schema import build_ruleset
from ..toml_values import Table
from .document import document_of
from .files import blaming, game_in_bytes, game_on_disk, parse_game
from .game import Game
from .names import one_line
from .positions import alliances_of, exported, placed_in, positions_of


def from_disk(path: Path, familiar: Ruleset) -> Ruleset:
    """Units that the edition `familiar` has too answer to its names for them."""
    with blaming(path):
        file, data = game_on_disk(path)
    return _read(file, data, familiar, str(file))


def from_bytes(file_name: str, data: bytes, game: str | None, familiar: Ruleset) -> Ruleset:
    with blaming(file_name):
        file, data = game_in_bytes(file_name, data, game)
    return _read(file, data, familiar, None)


@lru_cache(2)  # for a program that names the file in every call
def _read(file: Path, data: bytes, familiar: Ruleset, place: str | None) -> Ruleset:
    with blaming(file):
        game = Game(parse_game(data))
        document = Table([document_of(game, familiar.units.values())], str(file))
        rules = build_ruleset(one_line(file.stem), document, lambda _: familiar)
        positions = positions_of(placed_in(game), rules.bystanders)
        return dataclasses.replace(
            rules, positions=positions, alliances=alliances_of(game), file=place
        )


def at_position(rules: Ruleset, paths: Iterable[Path]) -> Ruleset:
    positions = positions_of(exported(paths), rules.bystanders)
    return dataclasses.replace(rules, positions=positions)
