"""The options of a call's other battle: a counterattack, or the sea battle before a landing."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from battleodds import InputError
from battleodds.internal.names import shown

from .options import FOR_ALL_WAVES, OPTIONS, given_options
from .question import naming_options


def second_options(
    argument: str, own: object, first: Mapping[str, Any], *, sides_swap: bool
) -> dict[str, Any]:
    """Its `own` options, over those given for the `first` battle that carry over to any other."""
    own = {} if own is None else own
    if not isinstance(own, Mapping):
        raise InputError(
            f'{argument} must be a mapping of options such as {{"rounds": 1}}, not {shown(own)}',
            argument,
        )
    for name in FOR_ALL_WAVES:
        if name in own:
            raise InputError(f"{argument}: {name} cannot differ between the battles", argument)
    carried = {
        (option.twin or name) if sides_swap else name: first.get(name)
        for name, option in OPTIONS.items()
        if option.carries == "always"
    }
    with naming_options(argument):
        return given_options({**carried, **own})
