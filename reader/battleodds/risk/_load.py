"""The reader's one door."""

import os
from typing import Any

from ..internal.checks import flag, refusal
from ..internal.risk.locate import as_path
from ..internal.risk.modifiers import MODIFIERS, Modifiers
from ..internal.risk.rules import Rules
from ..internal.risk.sources import Folders, Setting
from ._odds import Odds


def load(
    rules: Rules | None = None,
    *,
    capital: bool = False,
    wall: bool = False,
    zombie_attacker: bool = False,
    zombie_defender: bool = False,
    tables: str | os.PathLike[str] | None = None,
    in_memory: bool = False,
    **modifiers: Any,
) -> Odds:
    """Open the table for `rules` (the classic ones by default) with the modifiers applied.

    The modifiers of other games are keywords too: `bunker`, `ammo_shortage`, `fortification`,
    `attack_commanders`, `defend_commanders`, `space_station`, `attack_leader`, `defend_leader` and
    `stronghold`. Their tables must be built first.

    A table is sought in the folder `tables`, then in the user's folder, then in the package.
    The file is mapped, so processes share it. If it is written into, answers raise `TableError`.
    With `in_memory` a private copy is read instead, which nothing on the disk can disturb.

    >>> from battleodds import risk
    >>> risk.load(capital=True)
    <Odds for 3d6 v 3d6, ties to the defender>
    """
    if rules is not None and not isinstance(rules, Rules):
        raise refusal("rules", rules, "a risk.Rules")
    for name in sorted(modifiers.keys() - MODIFIERS.keys()):
        raise TypeError(
            f"load() got an unexpected keyword argument {name!r}. Dice go in a risk.Rules, "
            f"and the modifiers are {', '.join(MODIFIERS)}"
        )
    chosen = Modifiers(
        capital=capital,
        wall=wall,
        zombie_attacker=zombie_attacker,
        zombie_defender=zombie_defender,
        **modifiers,
    )
    folder = None if tables is None else as_path("tables", tables).absolute()
    return Odds(Setting(rules or Rules(), chosen, Folders(folder, flag("in_memory", in_memory))))
