"""What every answer is: frozen data that can be turned into JSON, and shown in a notebook."""

from __future__ import annotations

import dataclasses
import html
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from numpy.typing import NDArray

from battleodds import Distribution

from .._parsing.words import in_words

_ROWS_SHOWN = 10


class Record:
    """The base of a frozen dataclass."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, with the attributes' names for keys.

        >>> from battleodds_allies import battle
        >>> battle("2 inf", "1 tank").to_dict()["attacker"]
        {'infantry': 2}
        """
        return {name: _plain(value) for name, value in self._values().items()}

    def _values(self) -> dict[str, Any]:
        return {key.name: getattr(self, key.name) for key in self._fields()}

    def _fields(self) -> tuple[dataclasses.Field[Any], ...]:
        return dataclasses.fields(self)  # type: ignore[arg-type]

    def _repr_html_(self) -> str:
        """What `repr` has, as a table. The rest is named, but not worked out."""
        rows = "".join(
            f'<tr><th>{key.name}</th><td style="text-align:left">'
            f"{html.escape(_readable(getattr(self, key.name)))}</td></tr>"
            for key in self._fields()
            if key.repr
        )
        others = ", ".join(key.name for key in self._fields() if not key.repr)
        also = f"<small>Also: {others}</small>" if others else ""
        return f"<table><caption>{type(self).__name__}</caption>{rows}</table>{also}"


class OnDemand(Record):
    """A record that can leave some fields to be worked out when they are first read.

    Such a field must have no default, as that would be found first.
    """

    @classmethod
    def _of(cls, source: object, known: Mapping[str, Any]) -> Self:
        """The fields that are not `known` are the attributes of `source` of the same names."""
        record = cls.__new__(cls)
        vars(record).update(known, _source=source)
        return record

    if not TYPE_CHECKING:  # or no misspelt attribute would be noticed

        def __getattr__(self, name: str) -> Any:
            if name not in self.__dataclass_fields__:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return vars(self).setdefault(name, getattr(self._source, name))

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(key.name for key in self._fields())})

    def __getstate__(self) -> dict[str, Any]:
        return self._values()


class Tabular(ABC):
    """An answer with a row for each of many things."""

    @abstractmethod
    def to_columns(self) -> dict[str, NDArray[Any]]:
        """Flat arrays of one length, by name, as `pandas.DataFrame` takes them."""

    def _repr_html_(self) -> str:
        columns = self.to_columns()
        total = len(next(iter(columns.values())))
        rows = zip(*(column[:_ROWS_SHOWN].tolist() for column in columns.values()), strict=True)
        cells = "".join(
            f"<tr>{''.join(f'<td>{html.escape(_readable(cell))}</td>' for cell in row)}</tr>"
            for row in (columns, *rows)
        )
        return f"<table>{cells}</table><small>{min(total, _ROWS_SHOWN)} of {total:,} rows</small>"


def _plain(value: Any) -> Any:
    if isinstance(value, Record | Distribution):
        return value.to_dict()
    if isinstance(value, dict):
        return {
            key: _plain(each) if isinstance(each, dict | list) else each
            for key, each in value.items()
        }
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return value


def _readable(value: Any) -> str:
    match value:
        case float():
            return f"{value:.6g}"
        case dict() if all(isinstance(count, int) for count in value.values()):
            return in_words(value)
        case tuple():
            return "; ".join(map(_readable, value))
    return str(value)
