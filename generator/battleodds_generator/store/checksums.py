"""What identifies a table: a hash of its arrays, since HDF5's own bytes vary with its version."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from battleodds import TableError
from battleodds.internal.risk.locate import file_name, packaged_folder
from battleodds.internal.risk.table import StoredTable
from battleodds.internal.tablefile import dataset_label
from battleodds.internal.text import NOT_TEXT, decoded

LIST_NAME = "array-checksums.txt"


def checksum(arrays: Mapping[str, NDArray[Any]]) -> str:
    digest = hashlib.sha256()
    for name in sorted(arrays):
        little_endian = arrays[name].astype(arrays[name].dtype.newbyteorder("<"), copy=False)
        digest.update(dataset_label(name, little_endian.dtype.str, little_endian.shape))
        digest.update(little_endian.tobytes())
    return digest.hexdigest()


def listed(folder: Path) -> dict[tuple[str, int], set[str]]:
    """The checksums that a folder lists, by file name and depth. Each format has its own."""
    path = folder / LIST_NAME
    if not path.is_file():
        return {}
    checksums: dict[tuple[str, int], set[str]] = {}
    if (text := decoded(path.read_bytes())) is None:
        raise TableError(f"{path} {NOT_TEXT}")
    for number, line in enumerate(text.splitlines(), 1):
        match line.partition("#")[0].split():
            case []:
                pass
            case [digest, depth, name] if depth.isdecimal() and len(depth) < 9:
                checksums.setdefault((name, int(depth)), set()).add(digest.lower())
            case _:
                raise TableError(f"{path}, line {number}, must read: checksum depth file-name")
    return checksums


def known_checksums(table: StoredTable) -> list[set[str]]:
    """What the published list allows its checksum to be, and what one beside the table does."""
    key = (file_name(table.rules), table.arrays.depth)
    lists = [listed(folder) for folder in (packaged_folder(), table.path.parent)]
    return [checksums[key] for checksums in lists if key in checksums]
