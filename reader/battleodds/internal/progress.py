"""Telling the caller how far a calculation has come."""

from collections.abc import Callable
from typing import TypeAlias

from .checks import refusal

Progress: TypeAlias = Callable[[float], object]


def unwatched(share: float) -> None:
    """The progress of a calculation that nobody watches."""


def stretch(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that takes the whole from `start` to `end`."""
    if progress is unwatched:
        return unwatched
    return lambda share: progress(min(end, start + share * (end - start)))


def never_falling(progress: Progress) -> Progress:
    """The progress of work that may have to start again."""
    if progress is unwatched:
        return unwatched
    done = 0.0

    def tell(share: float) -> None:
        nonlocal done
        progress(done := max(done, share))

    return tell


def checked_progress(progress: Progress | None) -> Progress:
    """Accept a function, or None for no watcher."""
    if progress is not None and not callable(progress):
        raise refusal("progress", progress, "a function")
    return unwatched if progress is None else progress
