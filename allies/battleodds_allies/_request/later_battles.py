"""The options of a call's other battle: a counterattack, or the sea battle before a landing."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from battleodds import InputError
from battleodds.internal.names import shown

from .options import FOR_ALL_WAVES, given_options
from .question import naming

# These are rules that the players have agreed on, and not choices made for one battle.
_HOUSE_RULES = ("low_luck", "low_luck_aa", "lone_aa_fires")
_TECHNOLOGIES = ("attacker_tech", "defender_tech")


def second_options(
    argument: str, own: object, first: Mapping[str, Any], *, sides_swap: bool
) -> dict[str, Any]:
    """Its `own` options, over the house rules and technologies given for the `first` battle."""
    own = {} if own is None else own
    if not isinstance(own, Mapping):
        raise InputError(
            f'{argument} must be a mapping of options such as {{"rounds": 1}}, not {shown(own)}',
            argument,
        )
    for name in FOR_ALL_WAVES:
        if name in own:
            raise InputError(f"{argument}: {name} cannot differ between the battles", argument)
    owners = _TECHNOLOGIES[::-1] if sides_swap else _TECHNOLOGIES
    carried = {name: first.get(name) for name in _HOUSE_RULES}
    carried |= {name: first.get(owner) for name, owner in zip(_TECHNOLOGIES, owners, strict=True)}
    with naming(argument, argument):
        return given_options({**carried, **own})
