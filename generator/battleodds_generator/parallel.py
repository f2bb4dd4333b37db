"""Running one task for each table: on this machine's cores, or on a Dask cluster."""

import signal
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import joblib

from battleodds import InputError
from battleodds.internal.checks import whole_number
from battleodds.internal.progress import Progress

from .cluster import checked_address, on_cluster

Result = TypeVar("Result")

MOST_JOBS = 1024

_owns_the_pool = ContextVar("owns_the_pool", default=False)


class Workers(NamedTuple):
    """Who does the work: so many processes here, or the cluster of the scheduler at an address."""

    jobs: int
    scheduler: str | None = None

    @classmethod
    def chosen(cls, jobs: object, scheduler: object) -> "Workers":
        """With no `jobs`, the caller's `joblib.parallel_config` decides, or else every core."""
        if scheduler is not None:
            if jobs is not None:
                raise InputError(
                    "jobs counts processes on this machine, and a scheduler has its own workers: "
                    "give one or the other",
                    "jobs",
                )
            return cls(-1, checked_address(scheduler))
        if jobs is None:
            return cls(joblib.effective_n_jobs(joblib.parallel.get_active_backend()[1] or -1))
        if type(jobs) is int and jobs == -1:  # joblib's own word for every core
            return cls(joblib.effective_n_jobs(-1))
        return cls(whole_number("jobs", jobs, 1, MOST_JOBS))

    def run(
        self,
        work: Callable[..., Result],
        tasks: Iterable[tuple[Any, ...]],
        count: int,
        progress: Progress | None,
    ) -> Iterator[Result]:
        """The result of `work(*task)` for each of the `count` tasks, in order.

        A task carries all that it needs, as a worker may have another folder or another disk.
        """
        calls = (joblib.delayed(work)(*task) for task in tasks)
        if self.scheduler:
            results = on_cluster(self.scheduler, calls)
        else:
            results = _on_this_machine(max(1, min(self.jobs, count)), calls)
        try:
            for done, result in enumerate(results, 1):
                yield result
                if progress:
                    progress(done / count)
        finally:
            with warnings.catch_warnings(action="ignore"):  # that Ctrl+C has left tasks unused
                results.close()


def _on_this_machine(jobs: int, calls: Iterator[Any]) -> Generator[Any, None, None]:
    if not joblib.parallel.get_active_backend()[0].supports_return_generator:
        with joblib.Parallel(jobs) as parallel:
            while batch := list(islice(calls, 2 * jobs)):
                yield from parallel(batch)
        return
    with _interrupts_ignored() if jobs > 1 and _owns_the_pool.get() else nullcontext():
        pending = joblib.Parallel(jobs, return_as="generator", batch_size=1)(calls)
    yield from pending


@contextmanager
def owning_the_pool() -> Iterator[None]:
    """Let workers ignore Ctrl+C, so that it stops them through us and not each with a trace.

    They go on ignoring it, and joblib reuses them. So this is for a program that has no other use
    for joblib, such as the command.
    """
    token = _owns_the_pool.set(True)
    try:
        yield
    finally:
        _owns_the_pool.reset(token)


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Processes that start meanwhile inherit this."""
    handler = signal.getsignal(signal.SIGINT)
    if handler is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
