"""Running one job for each table, on several cores."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

import joblib

from battleodds.internal.checks import whole_number
from battleodds.internal.progress import Progress

Result = TypeVar("Result")

MOST_JOBS = 1024


def job_count(jobs: int | None) -> int:
    """None, or joblib's own -1, means every core."""
    if jobs is None or (type(jobs) is int and jobs == -1):
        return int(joblib.cpu_count())
    return whole_number("jobs", jobs, 1, MOST_JOBS)


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Workers that start now inherit this, so Ctrl+C stops them through us and not with a trace."""
    handler = signal.getsignal(signal.SIGINT)
    if handler is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def run_all(
    work: Callable[..., Result],
    tasks: Sequence[tuple[Any, ...]],
    jobs: int,
    progress: Progress | None,
) -> list[Result]:
    """The results of `work(*task)`, in order. `progress` is told the share that is done."""
    workers = max(1, min(jobs, len(tasks)))
    with _interrupts_ignored() if workers > 1 else nullcontext():
        parallel = joblib.Parallel(workers, return_as="generator")
        pending = parallel(joblib.delayed(work)(*task) for task in tasks)
    results = []
    for result in pending:
        results.append(result)
        if progress:
            progress(len(results) / len(tasks))
    return results
