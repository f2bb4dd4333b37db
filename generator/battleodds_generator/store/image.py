"""A computed table as the bytes of its file, and putting those in place."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import battleodds
from battleodds import TableError
from battleodds.internal.files import whole_file
from battleodds.internal.risk.datasets import DATASETS
from battleodds.internal.risk.rules import Rules, plainest
from battleodds.internal.tablefile import FORMAT_VERSION

from ..compute.arrays import Computed
from ..compute.fixed_point import CUTOFF
from .checksums import checksum
from .writer import file_image


def table_image(rules: Rules, computed: Computed) -> bytes:
    arrays = vars(computed.arrays)
    attributes = {
        **plainest(rules).to_dict(),
        "depth": computed.arrays.depth,
        "cutoff": CUTOFF,
        "extrapolation_error": computed.extrapolation_error,
        "format_version": FORMAT_VERSION,
        "generator_version": battleodds.__version__,
        "checksum": checksum(arrays),
    }
    return file_image(arrays, attributes, {name: str(DATASETS[name]) for name in arrays})


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal into ours."""
    try:
        yield
    except OSError as error:
        raise TableError(
            f"cannot write {path}: {error.strerror}. Any table that was there is unchanged"
        ) from error


def write_table(path: Path, image: bytes) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path, read_only=True) as file:
            file.write(image)
