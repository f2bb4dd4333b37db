"""Maps the arrays of an HDF5 file through the index in its user block. Knows nothing of any game.

The layout is described in docs/tables.md.
"""

from __future__ import annotations

import json
import math
import mmap
import os
import stat
import struct
import sys
import time
import weakref
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._errors import TableError

if TYPE_CHECKING:
    from numpy.typing import NDArray

FORMAT_VERSION = 2
MAGIC = b"\x89battleodds\r\n\x1a\n\0"
BLOCK_SIZE = 4096
# The block is this preamble, a JSON index padded with zeros, and a CRC of all before it.
PREAMBLE = struct.Struct("<16sIIQ")  # magic, format version, index length, file size
CRC = struct.Struct("<I")
TYPES = ("<f8", "<i8")
_ITEM_SIZE = 8
_SEAL = slice(BLOCK_SIZE - CRC.size, BLOCK_SIZE)
# Asking for a file's times costs more than a win chance. No table is copied this quickly.
_TRUSTED_SECONDS = 50e-6


class Unusable(Exception):
    """Says what is wrong with a file, in words that follow its name."""


class Extent(NamedTuple):
    """Where one dataset lies in the file."""

    offset: int
    type: str
    shape: tuple[int, ...]

    @property
    def end(self) -> int:
        return self.offset + _ITEM_SIZE * math.prod(self.shape)


def unshared() -> None:
    """The check of a table that is ours alone."""


class TableFile(NamedTuple):
    format_version: int
    image: memoryview
    attributes: dict[str, Any]
    extents: dict[str, Extent]
    arrays: dict[str, NDArray[Any]]
    # Raises `TableError` if the file has been written into, which cannot harm a private copy.
    check: Callable[[], None] = unshared
    # The same, but it may not notice at once. That is enough for an answer from copies.
    glance: Callable[[], None] = unshared


class _Watch:
    """A mapped file shows whatever is later written into it, and kills us if it is cut short."""

    def __init__(self, path: Path, descriptor: int) -> None:
        self._path, self._descriptor = path, os.dup(descriptor)
        weakref.finalize(self, os.close, self._descriptor)
        status = os.fstat(descriptor)
        self._size, self._times = status.st_size, (status.st_mtime, status.st_ctime)
        self.image = mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ)
        self._seal: bytes | None = self.image[_SEAL]
        self._trusted_until = 0.0

    def check(self) -> None:
        if os.lseek(self._descriptor, 0, os.SEEK_END) != self._size:
            raise self._changed()
        if time.perf_counter() < self._trusted_until:
            return
        # The seal sums up the whole table, so it tells of a copy within one tick of the clock.
        if self.image[_SEAL] != self._seal:
            raise self._changed()
        status = os.fstat(self._descriptor)
        if (status.st_mtime, status.st_ctime) != self._times:  # which a mere rename changes too
            try:
                parse_table_file(memoryview(self.image))
            except Unusable:
                raise self._changed() from None
            self._times = status.st_mtime, status.st_ctime
        self._trusted_until = time.perf_counter() + _TRUSTED_SECONDS

    def glance(self) -> None:
        if time.perf_counter() >= self._trusted_until:
            self.check()

    def _changed(self) -> TableError:
        self._trusted_until = 0.0
        self._seal = None  # for good, as what was worked out from it meanwhile may be wrong
        return TableError(
            f"{self._path} was written into while it was open. Load it again. To replace a table "
            "that is in use, rename the new one into place"
        )


def dataset_crc(image: memoryview, name: str, extent: Extent) -> int:
    """Covers the label too, so that the right bytes cannot pass under a wrong name or shape."""
    label = dataset_label(name, extent.type, extent.shape)
    return zlib.crc32(image[extent.offset : extent.end], zlib.crc32(label))


def dataset_label(name: str, kind: str, shape: tuple[int, ...]) -> bytes:
    return f"{name} {kind} {'x'.join(map(str, shape))}\n".encode()


def structure_crc(image: memoryview, extents: Iterable[Extent]) -> int:
    """Covers every byte that is neither user block nor dataset: HDF5's own records."""
    crc, position = 0, BLOCK_SIZE
    for extent in sorted(extents):
        crc = zlib.crc32(image[position : extent.offset], crc)
        position = max(position, extent.end)
    return zlib.crc32(image[position:], crc)


def open_table_file(path: Path, in_memory: bool = False) -> TableFile:
    """Map `path`, or read it whole, and check every byte. The bytes live as long as any array."""
    try:
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise Unusable("is not a regular file")
        with path.open("rb") as file:
            # Nothing empty can be mapped, and in a browser a mapping is a copy anyway.
            if in_memory or not os.fstat(file.fileno()).st_size or sys.platform == "emscripten":
                return parse_table_file(memoryview(file.read()))
            watch = _Watch(path, file.fileno())
    except OSError as error:
        raise Unusable(f"cannot be read: {error.strerror}") from error
    return parse_table_file(memoryview(watch.image))._replace(
        check=watch.check, glance=watch.glance
    )


def parse_table_file(image: memoryview) -> TableFile:
    version, text = _read_block(image)
    try:
        index = json.loads(text)
        attributes = dict(index["attributes"].items())
        extents = {
            name: _extent(name, entry, len(image)) for name, entry in index["datasets"].items()
        }
        for name, extent in extents.items():
            if dataset_crc(image, name, extent) != index["datasets"][name]["crc32"]:
                raise Unusable(f"is damaged: dataset {name!r} fails its checksum")
        if structure_crc(image, extents.values()) != index["structure_crc32"]:
            raise Unusable("is damaged: its HDF5 structure fails its checksum")
        arrays = {
            name: np.frombuffer(image, kind, math.prod(shape), offset).reshape(shape)
            for name, (offset, kind, shape) in extents.items()
        }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise Unusable("is damaged: its index cannot be understood") from error
    return TableFile(version, image, attributes, extents, arrays)


def _read_block(image: memoryview) -> tuple[int, bytes]:
    if len(image) < BLOCK_SIZE:
        raise Unusable(f"has {len(image)} bytes, too few for a table" if image else "is empty")
    magic, version, index_length, size = PREAMBLE.unpack_from(image)
    if magic != MAGIC:
        raise Unusable("is not a battleodds table")
    if not 1 <= version <= FORMAT_VERSION:
        raise Unusable(
            f"has format version {version}, and this release reads up to version {FORMAT_VERSION}"
            " (a newer battleodds may read it)"
        )
    covered = BLOCK_SIZE - CRC.size
    if (zlib.crc32(image[:covered]),) != CRC.unpack_from(image, covered):
        raise Unusable("is damaged: its index fails its checksum")
    if size != len(image):
        raise Unusable(
            f"has {len(image):,} bytes instead of {size:,}: it was cut short, edited or repacked"
        )
    return version, bytes(image[PREAMBLE.size : covered][:index_length])


def _extent(name: str, entry: dict[str, Any], size: int) -> Extent:
    extent = Extent(entry["offset"], entry["type"], tuple(entry["shape"]))
    numbers = (extent.offset, *extent.shape)
    if extent.type not in TYPES or not all(type(n) is int and n >= 0 for n in numbers):
        raise ValueError(f"no such dataset layout: {extent}")
    if extent.offset < BLOCK_SIZE or extent.end > size or extent.offset % _ITEM_SIZE:
        raise Unusable(f"is damaged: its index points outside the file for dataset {name!r}")
    return extent
