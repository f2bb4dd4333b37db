"""The dice of the form, and their odds. A table that the page lacks is computed on the device."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from battleodds import InputError, MissingTableError, risk
from battleodds.internal.limits import MOST_TROOPS
from battleodds.internal.progress import Progress, unwatched
from battleodds.internal.risk.modifiers import MODIFIERS, Modifiers
from battleodds.internal.risk.rules import MOST_DICE
from battleodds.internal.risk.sources import Folders, Setting
from battleodds.internal.risk.table import Table
from battleodds_frontend.risk.dice import parse_bonus, parse_faces
from battleodds_frontend.risk.game import Game
from battleodds_frontend.risk.territories import parse_territory
from battleodds_frontend.typed import parse_count_within

from ..reading import Reading
from ..shapes import Json

_MOST_KEPT = 32
# How each field of the custom dice is read, by the last word of its name.
_PARSERS: dict[str, Callable[[str, str], Any]] = {
    "dice": lambda name, text: parse_count_within(name, text, int("extra" not in name), MOST_DICE),
    "faces": parse_faces,
    "bonus": parse_bonus,
    "ties": lambda name, text: text,
    "capped": lambda name, text: True,
}


class _Tables:
    """A table source. It outlives a question, so each question sets `progress` afresh."""

    def __init__(self) -> None:
        self.progress: Progress = unwatched
        self._kept = lru_cache(_MOST_KEPT)(self._table_or_refusal)

    def __call__(self, rules: risk.Rules) -> Table:
        kept = self._kept(rules)
        if isinstance(kept, str):
            raise InputError(kept, "rules")
        return kept

    def _table_or_refusal(self, rules: risk.Rules) -> Table | str:
        """A refusal is kept too, as it can take longer to reach than a table."""
        with suppress(MissingTableError):
            return Folders()(rules)
        from battleodds_generator.compute.arrays import computed_table

        try:
            return computed_table(rules, progress=self.progress)
        except InputError as error:
            return str(error)


_TABLES = _Tables()


@lru_cache(_MOST_KEPT)
def _odds(written: str, rules: risk.Rules, modifiers: Modifiers) -> risk.Odds:
    """Equal rules can differ in dice that only a modifier brings in, so `written` is in the key."""
    return risk.Odds(Setting(rules, modifiers, _TABLES))


def read_territory(
    read: Reading, game: Game, field: str, label: str, text: str
) -> int | risk.Territory:
    """Read "5:capital", and have its table ready, so that any fault in it is put down to it."""
    typed, colon, kind = text.partition(":")
    count = read.count(field, label, typed, 1, MOST_TROOPS)
    if colon and not kind.strip():
        read.want("the territory’s dice or modifiers")
        return count
    with read.field(f"{field}.kind"):
        territory = parse_territory(label, f"{count}{colon}{kind}", game.base_rules)
        game.odds.against(territory)
        return territory
    return count


def read_game(read: Reading, question: Json, progress: Progress) -> Game:
    """If the dice are wrong, the usual ones stand in."""
    _TABLES.progress = progress
    rules, chosen = risk.Rules(), dict[str, Any]()
    for name, text in question["dice"].items():
        with read.field(name):
            rules = replace(rules, **{name: _PARSERS[name.rpartition("_")[2]](name, text)})
    for name, text in question["modifiers"].items():
        most = MODIFIERS[name].most
        chosen[name] = read.count(name, name, text, 0, most, 0) if most > 1 else True
    how = question["balanced"], question["stack"]
    try:
        modifiers = Modifiers(**chosen)
        return Game(_odds(repr(rules), rules, modifiers), *how, rules, modifiers)
    except InputError as error:
        read.mark(error.argument or "rules", error)
    return Game(_odds("", risk.Rules(), Modifiers()), *how)
