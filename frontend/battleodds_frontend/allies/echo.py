"""The options of a battle as they were understood, from a result's `options`."""

from collections.abc import Mapping
from typing import Any

from battleodds_allies.internal import DEFAULT_PRUNE, OPTIONS

from . import wording


def orders(options: Mapping[str, Any]) -> dict[str, str]:
    """Each side's order of loss, as it would be typed."""
    sides = {side: options.get(f"{side.lower()}_order") for side in ("Attacker", "Defender")}
    return {side: ", ".join(order) for side, order in sides.items() if order}


def settings(options: Mapping[str, Any]) -> dict[str, str | bool]:
    """The other options that are not at their defaults: a switch, or a value as it is typed."""
    found: dict[str, str | bool] = {}
    for name, option in OPTIONS.items():
        value = options.get(name)
        if name == "low_luck_aa":
            if value not in (None, bool(options.get("low_luck"))):
                found[name] = value
        elif option.kind == "chance" and value is not None:
            found[name] = _percent(value)
        elif option.kind != "order" and (value or (name == "landed_units" and value == 0)):
            found[name] = _typed(value)
    if options.get("prune", DEFAULT_PRUNE) != DEFAULT_PRUNE:
        found["prune"] = _typed(options["prune"])
    return found


def search_settings(options: Mapping[str, Any]) -> dict[str, str]:
    """What a purchase was asked for, from its `options`, each as it is typed."""
    found = {name: str(options[name]) for name in ("budget", "most_units") if name in options}
    if "chance" in options:
        found = {"chance": _percent(options["chance"])} | found
    if "units" in options:
        kinds = options["units"].items()
        found["units"] = ", ".join(name if n is None else f"{n} {name}" for name, n in kinds)
    return found


def in_words(options: Mapping[str, Any]) -> list[str]:
    """The `settings` as short phrases, such as "low luck" or "bombard: 1 battleship"."""
    phrases = []
    for name, value in settings(options).items():
        words = name.replace("_aa", " anti-air").replace("_", " ")
        phrases.append(
            f"{words}: {value}" if isinstance(value, str) else "no " * (not value) + words
        )
    return phrases


def _percent(chance: float) -> str:
    return f"{100 * chance:.12g}%"


def _typed(value: object) -> str | bool:
    match value:
        case bool():
            return value
        case dict():
            return wording.force(value)
        case list():
            return ", ".join(value)
        case _:
            return f"{value:.12g}"
