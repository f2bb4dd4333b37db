"""Turns arrays into the bytes of an HDF5 file whose user block lets NumPy alone map them."""

import io
import json
import zlib
from collections.abc import Mapping
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from battleodds.internal.tablefile import (
    BLOCK_SIZE,
    CRC,
    MAGIC,
    PREAMBLE,
    Extent,
    dataset_crc,
    structure_crc,
)

_ALIGNMENT = 64


def file_image(
    arrays: Mapping[str, NDArray[Any]], attributes: Mapping[str, Any], notes: Mapping[str, str]
) -> bytes:
    """Made in memory, so that libhdf5 never meets a full disk. `notes` describe the datasets."""
    buffer = io.BytesIO()
    extents = {}
    with h5py.File(
        buffer,
        "w",
        userblock_size=BLOCK_SIZE,
        libver=("v110", "v110"),
        alignment_threshold=1,
        alignment_interval=_ALIGNMENT,
    ) as file:
        for name, value in attributes.items():
            file.attrs[name] = _as_attribute(value)
        for name, array in arrays.items():
            kind = array.dtype.newbyteorder("<").str
            dataset = file.create_dataset(name, data=array, dtype=kind, track_times=False)
            dataset.attrs["description"] = _fixed_length(notes[name])
            # An empty dataset has no place in the file, and libhdf5 reports nonsense for it.
            offset = dataset.id.get_offset() if array.size else BLOCK_SIZE
            extents[name] = Extent(offset, kind, array.shape)

    image = buffer.getbuffer()
    index = {
        "attributes": dict(attributes),
        "datasets": {
            name: {**extent._asdict(), "crc32": dataset_crc(image, name, extent)}
            for name, extent in extents.items()
        },
        "structure_crc32": structure_crc(image, extents.values()),
    }
    image[:BLOCK_SIZE] = user_block(
        json.dumps(index).encode(), len(image), attributes["format_version"]
    )
    return bytes(image)


def user_block(index: bytes, file_size: int, format_version: int) -> bytes:
    block = PREAMBLE.pack(MAGIC, format_version, len(index), file_size) + index
    block = block.ljust(BLOCK_SIZE - CRC.size, b"\0")
    return block + CRC.pack(zlib.crc32(block))


def _fixed_length(value: Any) -> Any:
    """One damaged byte in a variable-length string can hang libhdf5."""
    return np.bytes_(value.encode()) if isinstance(value, str) else value


def _as_attribute(value: Any) -> Any:
    return np.array(value, "<i8") if isinstance(value, list) else _fixed_length(value)
