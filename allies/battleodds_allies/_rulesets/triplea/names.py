"""A game's names as a ruleset may have them: `Mech.Inf` is `mech_inf`, and `aaGun` is `aa_gun`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from battleodds.internal.names import folded, letters

from ..unit_keys import is_name

_WORD_BREAK = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[a-zA-Z])(?=[A-Z][a-z])")
_LONGEST_KEY, _LONGEST_LINE = 34, 80


def key_for(name: str, kind: str) -> str:
    """A name that will not do as it is, such as `88mm`, gets its `kind` in front."""
    words = re.findall(r"[^\W_]+", folded(_WORD_BREAK.sub("_", name[:200])))
    whole = "".join(words)
    choices = "_".join(words), whole, f"{kind}_{whole}"[:_LONGEST_KEY]
    return next(filter(is_name, choices), f"{kind}{whole}"[:_LONGEST_KEY])


def keys_for(names: Iterable[str], kind: str) -> dict[str, str]:
    """Names that only letter case or stops tell apart are numbered, so that neither is assumed."""
    keys = {name: key_for(name, kind) for name in names}
    uses, taken = Counter(map(letters, keys.values())), set(map(letters, keys.values()))
    for name, key in keys.items():
        if uses[letters(key)] > 1:
            numbered = (f"{key[:_LONGEST_KEY]}_{n}" for n in range(1, 2 * len(keys) + 1))
            keys[name] = next(each for each in numbered if letters(each) not in taken)
            taken.add(letters(keys[name]))
    return keys


def one_line(text: str) -> str:
    """Without whatever could steer a terminal."""
    words = "".join(sign if sign.isprintable() else " " for sign in text[:1000]).split()
    return " ".join(words)[:_LONGEST_LINE]
