"""What every answer is: frozen data that can be turned into JSON."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from battleodds import Distribution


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
        keys = dataclasses.fields(self)  # type: ignore[arg-type]
        return {key.name: getattr(self, key.name) for key in keys}


class OnDemand(Record):
    """A record that can leave some fields to be worked out when they are first read.

    Such a field must have no plain default, as that would be found first; a factory will do.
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

    def __getstate__(self) -> dict[str, Any]:
        return self._values()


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
