"""The compiled kernel, through `ctypes`. `kernel/kernel.h` says what each field means.

The kernel trusts what it is given, so nothing that a `Game` returns may reach it unchecked. Each
call releases the GIL.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable
from ctypes import POINTER, Structure, c_bool, c_double, c_int32, c_int64, c_ssize_t, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

LIBRARY = (
    Path(__file__).parent / "kernel" / f"libkernel.{'dll' if sys.platform == 'win32' else 'so'}"
)

NEVER, BELOW, WORSE, ABOVE = range(4)
GATHER, CLEAR, SEED, PUSH, WITHDRAW, REPEAT, EXPLORE, SWEEP, LIST, FILL, PULL, INDUCE, READ = range(
    13
)
ALL, OPEN, STAYING, STARTING = range(4)
OVER, STOPPED, LEFT, PRESSED, FOUGHT = 1, 2, 4, 8, 16
DONE, PAUSED, NEEDS_GRID, NEEDS_LISTS, FAULTY = range(5)


def _pointing_to(item: Any) -> Callable[[NDArray[Any]], Any]:
    """Makes pointers that keep their arrays alive, and refuse any of another type or layout."""
    dtype, view = np.dtype(item), (item * 0).from_buffer

    def pointer(array: NDArray[Any]) -> Any:
        if array.dtype != dtype:
            raise TypeError(f"the kernel needs an array of {dtype}, not of {array.dtype}")
        return view(array)

    return pointer


indices, counts, doubles, flags = map(_pointing_to, (c_ssize_t, c_int64, c_double, c_bool))

_Indices, _Counts, _Doubles = POINTER(c_ssize_t), POINTER(c_int64), POINTER(c_double)
_Scratch = POINTER(ctypes.c_char)


def _fields(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


_any_memory = (ctypes.c_char * 0).from_buffer
INDEX, WORD = ctypes.sizeof(c_ssize_t), 8


def scratch(size: int) -> Any:
    """So many bytes of zeros, for the kernel alone."""
    return _any_memory(bytearray(size))


class Numbering(Structure):
    _fields_ = _fields(
        width=c_ssize_t, count=c_ssize_t, room=c_ssize_t, rows=_Counts, slots=_Scratch
    )


class Order(Structure):
    _fields_ = _fields(
        units=c_ssize_t, kinds=c_ssize_t, groups=c_ssize_t, has=_Indices, pays=_Indices
    )


class Graph(Structure):
    _fields_ = _fields(
        forces=POINTER(Numbering),
        hit_points=_Counts,
        links=c_ssize_t,
        after=_Indices,
        order=_Scratch,
        rank=_Scratch,
        count=c_ssize_t,
    )


class Hits(Structure):
    _fields_ = _fields(dropped=c_double, zero=c_int32, least=c_int32, end=c_int32)


class Menus(Structure):
    _fields_ = _fields(
        **dict.fromkeys(
            ["targets", "menu_count", "member_count", "menu_room", "member_room"], c_ssize_t
        ),
        **dict.fromkeys(["first_menus", "first_members", "members"], _Indices),
    )


class Choices(Structure):
    _fields_ = _fields(
        **dict.fromkeys(["targets", "forces", "columns", "kinds"], c_ssize_t),
        spans=_Indices,
        strikes=POINTER(c_bool),
        links=_Indices,
        flaws=_Counts,
        by_preference=_Indices,
        preference=_Indices,
        sets=_Scratch,
        slot_count=c_ssize_t,
        slots=_Scratch,
        ends_plain=c_bool,
    )


class Fire(Structure):
    _fields_ = _fields(
        **dict.fromkeys(["shooters", "targets", "kinds", "aimed_kinds", "scores"], c_ssize_t),
        views=_Indices,
        hits=_Scratch,
        chances=_Doubles,
        **dict.fromkeys(["strides", "after_aimed", "after_plain"], _Indices),
        menus=POINTER(Menus),
    )


class Throws(Structure):
    _fields_ = _fields(
        **dict.fromkeys(["lots", "views", "most_hits"], c_ssize_t),
        numbers=_Counts,
        labels=_Indices,
        chances=_Doubles,
    )


class Closing(Structure):
    _fields_ = _fields(views=_Indices, throws=_Indices, after=_Indices)


class Layout(Structure):
    _fields_ = _fields(
        sides=POINTER(Graph) * 2,
        closing=POINTER(Closing) * 2,
        cycle=c_ssize_t,
        opening=c_ssize_t,
        opened=c_ssize_t * 2,
        fires=POINTER(POINTER(Fire)),
        after_retreat=_Indices,
    )


class Reward(Structure):
    _fields_ = _fields(
        terms=c_ssize_t,
        rule=c_ssize_t,
        tie=c_double,
        limit=c_double,
        trim=c_double,
        factors=_Doubles * 2,
        levels=_Counts,
    )


class List(Structure):
    _fields_ = _fields(count=c_ssize_t, room=c_ssize_t, entries=_Indices, chances=_Doubles)


class Remnants(Structure):
    _fields_ = _fields(
        count=c_ssize_t,
        places=_Indices,
        chances=_Doubles,
        stays=c_double,
        dropped=c_double,
        first_members=_Indices,
        members=_Indices,
        in_a_row=c_bool,
    )


class Job(Structure):
    _fields_ = _fields(
        layout=POINTER(Layout),
        battle_count=c_ssize_t,
        step_count=c_ssize_t,
        steps=_Indices,
        first_starts=_Indices,
        starts=_Indices * 2,
        start_chances=_Doubles,
        prune=c_double,
        most_unpruned=c_ssize_t,
        may_leave=POINTER(c_bool),
        stays=POINTER(c_int64) * 2,
        reward_count=c_ssize_t,
        rewards=POINTER(Reward),
        least_noted=c_double,
        endings=List,
        decisions=List,
        pruned=_Doubles,
        values=_Doubles,
        most_states=c_ssize_t,
        most_width=c_ssize_t,
        matrices=_Doubles,
        marks=_Scratch,
        size=c_ssize_t * 2,
        forces=_Scratch * 2,
        places=_Scratch * 2,
        most_remnants=c_ssize_t,
        found=_Scratch * 2,
        remnants=_Scratch,
        remnant_places=_Scratch,
        remnant_chances=_Scratch,
        sums=_Scratch,
        stopping=_Scratch,
        most_menus=c_ssize_t,
        best=_Doubles,
        best_rows=_Indices,
        **dict.fromkeys(["best_stamps", "rows", "columns", "by_column", "column_stamps"], _Scratch),
        visit=c_int64,
        weighing=c_int64,
        drift=_Doubles * 2,
        **dict.fromkeys(["battle", "step", "row", "round"], c_ssize_t),
        work=c_int64,
        most_work=c_int64,
        has_fired=c_bool,
        is_faulty=c_bool,
    )


HITS, REMNANTS = ctypes.sizeof(Hits), ctypes.sizeof(Remnants)

_N, _ARRAY = c_ssize_t, c_void_p
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "number_rows": (_N, POINTER(Numbering), _ARRAY, _N, _N, _ARRAY),
    "lose_in_order": (None, POINTER(Order), _ARRAY, _N, _ARRAY, _ARRAY),
    "strike_in_order": (_N, POINTER(Order), POINTER(Numbering), _N, _N, _ARRAY, _N, _ARRAY, _ARRAY),
    "sort_forces": (c_bool, POINTER(Graph), _N),
    "leads_on": (c_bool, POINTER(Graph), _ARRAY, _N, _N),
    "measure_throws": (c_int64, POINTER(Fire), POINTER(Throws), _ARRAY),
    "convolve_throws": (None, POINTER(Fire), POINTER(Throws), POINTER(Graph), c_double, _ARRAY),
    "list_menus": (c_bool, POINTER(Menus), POINTER(Choices), _ARRAY),
    "run_job": (_N, POINTER(Job)),
}


@cache
def library() -> ctypes.CDLL:
    """Loaded when first needed, so that importing the package costs a Risk player nothing."""
    loaded = ctypes.CDLL(str(LIBRARY))
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    return loaded
