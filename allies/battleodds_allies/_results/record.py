"""What every answer is: frozen data that can be turned into JSON, and shown in a notebook."""

from __future__ import annotations

import html
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from numpy.typing import NDArray

from battleodds.internal.results import Result

from .._parsing.words import in_words

_ROWS_SHOWN = 10


class Record(Result):
    """The base of a frozen dataclass. A notebook shows its forces in words."""

    def _shown(self) -> dict[str, str]:
        names = (name for name, is_short in self._attributes().items() if is_short)
        return {name: _readable(getattr(self, name)) for name in names}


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
        return sorted({*super().__dir__(), *self._attributes()})

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._attributes()}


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


def _readable(value: Any) -> str:
    match value:
        case float():
            return f"{value:.6g}"
        case dict() if all(isinstance(count, int) for count in value.values()):
            return in_words(value)
        case tuple():
            return "; ".join(map(_readable, value))
    return str(value)
