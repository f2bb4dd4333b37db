"""Comparing names as people write them."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

_LEAST_LIKENESS = 0.7
# Also what pasting leaves unseen: zero-width signs, and a terminal's colour codes.
_ACCENTS_AND_STOPS = re.compile("\x1b\\[\\d*m|[\u200b-\u200f\ufeff\xad\u0300-\u036f.'’‘`´ʼ!?]")
_SIGNS = re.compile(r"[^\w,;+&/|>→•]|_")  # but not those that stand between names
_SHOWN = reprlib.Repr()
_SHOWN.maxstring = _SHOWN.maxother = 60


def folded(name: str) -> str:
    """`Anti-Air Gun` becomes `anti_air_gun`."""
    return "_".join(re.split(r"[\s_-]+", unicodedata.normalize("NFKC", name).casefold().strip()))


def squeezed(name: str) -> str:
    """A name without its word breaks, so that `aagun` finds `aa_gun`."""
    return folded(name).replace("_", "")


def letters(name: str) -> str:
    """The same without its stops and other signs, so that `Mech.Inf` finds `mech_inf`."""
    return _SIGNS.sub("", folded(name))


def name_key(name: str) -> str:
    """For a place: the same for `St. Jöhn’s` and `st johns`."""
    bare = _ACCENTS_AND_STOPS.sub("", unicodedata.normalize("NFD", name))
    return squeezed(re.sub(r"(?<=\d)[\s_-]+(?=\d)", ":", bare)) or name


def plurals(name: str) -> Iterator[str]:
    yield f"{name}s"
    if name.endswith(("s", "x", "ch", "sh", "o")):
        yield f"{name}es"
    if name.endswith("y"):
        yield f"{name[:-1]}ies"
    if name.endswith("man"):
        yield f"{name[:-2]}en"


def listed(items: Sequence[str], joiner: str = "and", most: int | None = None) -> str:
    """`a, b and c`; past `most` of them, `a, b and 3 more`."""
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def shown(value: object) -> str:
    """A user's value for a message: short, quoted, and with control characters spelled out."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number of over 30 digits"
    return _SHOWN.repr(value)


def closest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` may be a slip for. A far-fetched hint is worse than none."""
    alike = [choice for choice in choices if choice[:1].casefold() == name[:1].casefold()]
    return next(iter(difflib.get_close_matches(name[:60], alike, 1, _LEAST_LIKENESS)), None)


def advice(name: str, choices: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest choice, or else all of them."""
    choices = list(choices)
    match = closest(name, choices)
    return f"did you mean {match}?" if match else f"choose from {', '.join(choices)}"
