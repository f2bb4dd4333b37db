"""Reading a table the ordinary way, through h5py, with no use of its index."""

import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

import h5py
import numpy as np
from numpy.typing import NDArray

from battleodds import TableError

_MOST_BYTES = 2**30
_PATIENCE_SECONDS = 20
_CHILD = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as m; m._serve()"


class Contents(NamedTuple):
    attributes: dict[str, Any]
    arrays: dict[str, NDArray[Any]]
    offsets: dict[str, int | None]


def read(path: Path) -> Contents:
    arrays: dict[str, NDArray[Any]] = {}
    offsets: dict[str, int | None] = {}

    def visit(name: str, item: Any) -> None:
        if isinstance(item, h5py.Dataset):
            if item.nbytes + sum(array.nbytes for array in arrays.values()) > _MOST_BYTES:
                raise ValueError(f"its datasets hold over {_MOST_BYTES:,} bytes")
            arrays[name], offsets[name] = np.asarray(item[()]), item.id.get_offset()

    try:
        with h5py.File(path, "r", locking=False) as file:
            file.visititems(visit)
            attributes = {name: _plain(value) for name, value in file.attrs.items()}
    except Exception as error:  # h5py passes libhdf5's complaints on under many types
        raise TableError(f"{path} cannot be read as HDF5: {error}") from error
    return Contents(attributes, arrays, offsets)


def read_suspect(path: Path) -> Contents:
    """Read in another process, because a damaged file can crash or hang libhdf5."""
    try:
        child = subprocess.run(
            [sys.executable, "-c", _CHILD, str(path), *sys.path],
            capture_output=True,
            check=True,
            timeout=_PATIENCE_SECONDS,
        )
    except subprocess.SubprocessError as error:
        raise TableError(f"{path} cannot be read as HDF5: it stops the HDF5 library") from error
    result: Contents | TableError = pickle.loads(child.stdout)
    if isinstance(result, TableError):
        raise result
    return result


def _serve() -> None:
    result: Contents | TableError
    try:
        result = read(Path(sys.argv[1]))
    except TableError as error:
        result = error
    sys.stdout.buffer.write(pickle.dumps(result))


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind == "i":
        return value.tolist()
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    is_plain = isinstance(value, int | str) or (isinstance(value, float) and np.isfinite(value))
    return value if is_plain else str(value)
