"""The value of an option, as players type it."""

import re

from battleodds import InputError
from battleodds.internal.checks import refusal
from battleodds_allies.internal import OPTIONS

from ..typed import parse_chance, parse_count


def parse_option(name: str, text: str) -> int | float | str:
    """Read a count, a chance such as 30% or 0.3, or IPC. Other text is the library's to read."""
    match OPTIONS[name].kind:
        case "count":
            return parse_count(name, text)
        case "chance":
            return _chance(name, text)
        case "ipc":
            try:
                return float(text.replace("−", "-"))
            except ValueError:
                raise refusal(name, text.strip(), "a number such as 5, -3 or 2.5") from None
        case _:
            return text


def _chance(name: str, text: str) -> float:
    if re.fullmatch(r"0+([.,]0*)?\s*%?", text.strip()):
        return 0.0
    try:
        return parse_chance(text)
    except InputError as error:
        raise InputError(f"{name}: {error}", name) from None
