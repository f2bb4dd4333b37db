"""Files that the user asks a command to write."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from battleodds._files import whole_file

from .failure import Failure


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """Write `path` whole, or fail in one line and leave things as they were."""
    try:
        # A pipe or a device must be written into, never replaced; a link is followed.
        is_special = path.exists() and not path.is_file()
        with path.open("wb") if is_special else whole_file(path.resolve()) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror or error}", 2) from error
