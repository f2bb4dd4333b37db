"""Checks of arguments. Each returns the clean value or raises `InputError`."""

from __future__ import annotations

import math
import numbers
import reprlib
from typing import TYPE_CHECKING, Any

import numpy as np

from .._errors import InputError

if TYPE_CHECKING:
    from numpy.typing import NDArray


def refusal(name: str, value: object, allowed: str) -> InputError:
    """The error for a wrong value: "`name` must be `allowed`, not `value`"."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int) and not isinstance(value, bool):
        shown = f"{value:,}" if abs(value) < 10**30 else "a number of over 30 digits"
    else:
        shown = reprlib.repr(value)
    return InputError(f"{name} must be {allowed}, not {shown}", name)


def _is_real(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool | np.timedelta64)


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """Accept an integer, or a float such as 3.0, from `least` to `most`."""
    if type(value) is int and least <= value <= most:
        return value
    if _is_real(value):
        number: Any = value.item() if isinstance(value, np.generic) else value
        if least <= number <= most and number % 1 == 0:
            return int(number)
    raise refusal(name, value, f"a whole number from {least:,} to {most:,}")


def whole_numbers(name: str, values: object, least: int, most: int) -> NDArray[np.int64]:
    """Accept anything array-like that holds only what `whole_number` accepts."""
    if np.any(getattr(values, "_mask", False)):
        raise InputError(f"{name} has masked entries; fill or drop them first", name)
    # A list is kept as objects, as NumPy would turn [True, 2] into integers.
    try:
        array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
        if array.dtype == object and set(map(type, array.flat)) <= {int, float}:
            array = np.array(array.tolist()).reshape(array.shape)
    except ValueError:
        raise refusal(name, values, "a number or a rectangular array of numbers") from None
    if array.dtype.kind in "iuf" and array.size:
        in_range = least <= array.min().item() and array.max().item() <= most
        if in_range and (array.dtype.kind != "f" or not (array % 1).any()):
            return array.astype(np.int64, copy=False)
    checked = [whole_number(name, value, least, most) for value in array.flat]
    return np.array(checked, dtype=np.int64).reshape(array.shape)


def real_number(
    name: str, value: object, least: float = -math.inf, most: float = math.inf
) -> float:
    """Accept a finite number from `least` to `most`."""
    if _is_real(value):
        try:
            number = float(value)  # type: ignore[arg-type]
        except OverflowError:
            number = math.inf
        if math.isfinite(number) and least <= number <= most:
            return number
    if most < math.inf:
        raise refusal(name, value, f"a number from {least:g} to {most:g}")
    floor = f" of at least {least:g}" if least > -math.inf else ""
    raise refusal(name, value, f"a finite number{floor}")


def flag(name: str, value: object) -> bool:
    """Accept True or False, so that a stray "no" does not count as yes."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise refusal(name, value, "True or False")
