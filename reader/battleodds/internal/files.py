"""Writing a file so that it appears whole or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_WRITABLE = 0o222
_TAG_BYTES = 6
_PARTIALS = f".*.{'[0-9a-f]' * 2 * _TAG_BYTES}.partial"


@contextmanager
def whole_file(path: Path, *, read_only: bool = False) -> Iterator[BinaryIO]:
    """Write beside `path`, then rename over it. Whoever has the old file open keeps the old one.

    A `read_only` file can be replaced in the same way, but not written into.
    """
    # Windows would not let it be replaced, and itself refuses a copy over a mapped file.
    read_only = read_only and sys.platform != "win32"
    mode = _mode_to_keep(path, even_if_protected=read_only)
    remove_abandoned(path.parent)
    with _new_partial(path) as partial:
        with partial.open("wb") as file:
            if mode is not None:
                with suppress(OSError):  # there may be no modes on this disk
                    partial.chmod(mode | stat.S_IWUSR if read_only else mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if read_only:  # at the last, as an abandoned file must be writable to be swept up
            with suppress(OSError):
                partial.chmod(partial.stat().st_mode & ~_WRITABLE)
        partial.replace(path)


def remove_abandoned(folder: Path) -> None:
    """Remove the partial files of writers that were killed. A living writer holds its own."""
    with suppress(OSError):
        for partial in folder.glob(_PARTIALS):
            with suppress(OSError), _held(partial):
                partial.unlink()


def _mode_to_keep(path: Path, even_if_protected: bool) -> int | None:
    """A rename would get past the old file's write protection, so that is checked here."""
    try:
        mode = stat.S_IMODE(path.stat().st_mode)
    except OSError:
        return None
    if not (even_if_protected or (mode & _WRITABLE and os.access(path, os.W_OK))):
        raise PermissionError(errno.EACCES, "it is write-protected", str(path))
    return mode


@contextmanager
def _new_partial(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, held while in use, and then removed if it is still there."""
    partial = path.with_name(f".{path.name[:100]}.{os.urandom(_TAG_BYTES).hex()}.partial")
    try:
        with ExitStack() as holding:
            while not partial.exists():  # another writer may remove it before it is held
                partial.touch(exist_ok=False)
                with suppress(OSError):  # there may be no locks on this disk
                    holding.enter_context(_held(partial, wait=True))
            yield partial
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def _held(path: Path, *, wait: bool = False) -> Iterator[None]:
    """Hold a lock that ends with the process. Windows needs none, as it removes no open file."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(path, os.O_RDWR | os.O_NONBLOCK | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
