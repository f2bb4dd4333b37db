"""Files that the user asks a command to write."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from battleodds.internal.files import whole_file

from .failure import Failure


def _opened(path: Path) -> AbstractContextManager[BinaryIO]:
    """A pipe or a device is written into, never replaced. A link is followed."""
    is_descriptor = str(path).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    if is_descriptor or (os.path.lexists(path) and not path.is_file()):
        return path.open("ab")
    return whole_file(Path(os.path.realpath(path)))


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """Write `path` whole, or fail in one line and leave things as they were."""
    try:
        with _opened(path) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror or error}", 2) from error
