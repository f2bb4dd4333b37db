"""Reading checked values out of a TOML table, with errors that name the file, key and cure."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from numbers import Real
from typing import Any

from battleodds import InputError
from battleodds.internal.names import advice, folded, shown

# Persian, Hebrew and others are written with these invisible signs, as are emoji.
_JOINERS_AND_MARKS = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u061c\xad\u2060"))
_MOST_TEXT = 80
_MOST_SENTENCES, _LONGEST_SENTENCE = 30, 300


class Table:
    """A table whose keys may be in any letter case, and spelled `defense` or `defence`.

    TOML tells `[Units.a]` from `[units.b]`, so a table can come in several `parts`.
    """

    def __init__(self, parts: Iterable[Mapping[str, Any]], file: str, prefix: str = "") -> None:
        self._file, self._prefix = file, prefix
        self._values: dict[str, Any] = {}
        self._tables: dict[str, list[Mapping[str, Any]]] = {}
        for written, value in (item for part in parts for item in part.items()):
            if not isinstance(written, str):
                raise self.refusal(str(written), "is not a key, as it is not text")
            key = folded(written)
            if key in self._values and not (key in self._tables and isinstance(value, Mapping)):
                raise self.refusal(key, "is given twice, in different spellings; keep one")
            self._values[key] = value
            if isinstance(value, Mapping):
                self._tables.setdefault(key, []).append(value)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __getitem__(self, key: str) -> object:
        return self._values[key]

    def refusal(self, key: str, problem: str) -> InputError:
        return InputError(f"{self._file}: {self._prefix}{shown(key)[1:-1]} {problem}", "ruleset")

    def wrong(self, key: str, allowed: str) -> InputError:
        value = self._values[key]
        written = str(value).lower() if isinstance(value, bool) else shown(value)
        return self.refusal(key, f"must be {allowed}, not {written}")

    def allow(self, keys: Collection[str]) -> None:
        """Refuse any other key."""
        for key in list(self._values):
            british = key.replace("defense", "defence")
            if british not in keys:
                raise self.refusal(key, f"is not a key that belongs here; {advice(key, keys)}")
            if british != key and british in self._values:
                raise self.refusal(key, f"is given twice, also as {british}; keep one")
            self._values[british] = self._values.pop(key)
            if key in self._tables:
                self._tables[british] = self._tables.pop(key)

    def table(self, key: str, example: str) -> Table:
        if key in self._values and key not in self._tables:
            raise self.wrong(key, f"a table such as {example}")
        return Table(self._tables.get(key, []), self._file, f"{self._prefix}{shown(key)[1:-1]}.")

    def number(self, key: str, least: int, most: int, otherwise: str = "") -> int:
        value = self._values[key]
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and least <= value <= most and value % 1 == 0:
            return int(value)
        quotes = " without quotes" if isinstance(value, str) and value.isdigit() else ""
        raise self.wrong(key, f"a whole number from {least} to {most:,}{quotes}{otherwise}")

    def flag(self, key: str, otherwise: str = "") -> bool:
        value = self._values[key]
        if not isinstance(value, bool):
            raise self.wrong(key, f"true or false, without quotes{otherwise}")
        return value

    def is_word(self, key: str, word: str) -> bool:
        return folded(str(self._values[key])) == word

    def text(self, key: str) -> str:
        value = self._values[key]
        if not _is_line(value, _MOST_TEXT):
            raise self.wrong(key, f"one line of text in quotes, of up to {_MOST_TEXT} characters")
        return str(value)

    def sentences(self, key: str) -> tuple[str, ...]:
        values = self._values[key]
        is_list = isinstance(values, list | tuple) and len(values) <= _MOST_SENTENCES
        if not (is_list and all(_is_line(each, _LONGEST_SENTENCE) for each in values)):
            size = f"{_MOST_SENTENCES} lines of {_LONGEST_SENTENCE} characters"
            raise self.wrong(key, f"a list of text in quotes, of up to {size}")
        return tuple(values)

    def choice(self, key: str, choices: Collection[str]) -> str:
        value = self._values[key]
        if not (isinstance(value, str) and folded(value) in choices):
            raise self.wrong(key, "one of " + ", ".join(f'"{choice}"' for choice in choices))
        return folded(value)

    def names(self, key: str) -> list[str]:
        values = self._values.get(key, [])
        if not (
            isinstance(values, list | tuple) and all(isinstance(value, str) for value in values)
        ):
            raise self.wrong(key, 'a list of names such as ["infantry", "tank"]')
        return list(dict.fromkeys(map(folded, values)))

    def names_among(self, key: str, known: Collection[str], kind: str) -> list[str]:
        names = self.names(key)
        for name in names:
            if name not in known:
                cure = advice(name, known) if known else 'add extends = "1942"'
                raise self.refusal(key, f"names {shown(name)}, which is not {kind}; {cure}")
        return names


def _is_line(value: object, longest: int) -> bool:
    is_short = isinstance(value, str) and len(value) <= longest
    return is_short and str(value).translate(_JOINERS_AND_MARKS).isprintable()
