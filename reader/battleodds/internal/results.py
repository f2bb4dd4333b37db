"""What every result can do: turn into JSON data, and show itself in a notebook."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np


class Result:
    """The base of a frozen dataclass, or of a class that has its own `_attributes`."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, with the attributes' names for keys."""
        return {name: plain(getattr(self, name)) for name in self._attributes()}

    def __eq__(self, other: object) -> bool:
        """For a result that holds arrays, which a dataclass cannot compare."""
        if not isinstance(other, Result) or type(other) is not type(self):
            return NotImplemented
        return self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((type(self), getattr(self, "win_chance", None)))

    def _attributes(self) -> dict[str, bool]:
        """The public ones, and whether each is short enough to show."""
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        return {each.name: each.repr for each in fields if not each.name.startswith("_")}

    def _shown(self) -> dict[str, str]:
        names = (name for name, is_short in self._attributes().items() if is_short)
        return {name: _readable(name, getattr(self, name)) for name in names}

    def _repr_html_(self) -> str:
        """The long attributes are named, but not worked out."""
        from html import escape

        shown = self._shown()
        rows = "".join(
            f'<tr><th>{name}</th><td style="text-align:left; white-space:pre-line">'
            f"{escape(text)}</td></tr>"
            for name, text in shown.items()
        )
        others = ", ".join(name for name in self._attributes() if name not in shown)
        also = f"<small>Also: {others}</small>" if others else ""
        return f"<table><caption>{type(self).__name__}</caption>{rows}</table>{also}"


def plain(value: Any) -> Any:
    """`value` as JSON data."""
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return list(map(plain, value))


def _readable(name: str, value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_readable(name, each)}" for key, each in value.items())
    if isinstance(value, np.ndarray | Sequence) and not isinstance(value, str):
        return ("\n" if name == "rules" else ", ").join(_readable(name, each) for each in value)
    if isinstance(value, float):
        is_plain = value in (0, 1) or 1e-4 <= value <= 1 - 1e-4
        digits = ".2%" if is_plain else ".3g" if value < 0.5 else ".15g"
        return format(value, digits if "chance" in name else ",.2f")
    return f"{value:,}" if type(value) is int else str(value).strip("<>")
