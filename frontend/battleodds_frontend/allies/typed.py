"""The value of an option, as players type it."""

from battleodds.internal.checks import refusal
from battleodds_allies.internal import OPTIONS

from ..typed import parse_chance, parse_count


def parse_option(name: str, text: str) -> int | float | str:
    """Read a count, a chance such as 30% or 0.3, or IPC. Other text is the library's to read."""
    match OPTIONS[name].kind:
        case "count":
            return parse_count(name, text)
        case "chance":
            return parse_chance(text, name, zero=True)
        case "ipc":
            try:
                return float(text.replace("−", "-"))
            except ValueError:
                raise refusal(name, text.strip(), "a number such as 5, -3 or 2.5") from None
        case _:
            return text
