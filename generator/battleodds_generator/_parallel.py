"""Running one job for each table, on several cores."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import joblib

from battleodds._checks import whole_number

Progress: TypeAlias = Callable[[float], None] | None
Result = TypeVar("Result")

MOST_JOBS = 1024


def job_count(jobs: int | None) -> int:
    """None, or joblib's own -1, means every core."""
    if jobs is None or (type(jobs) is int and jobs == -1):
        return int(joblib.cpu_count())
    return whole_number("jobs", jobs, 1, MOST_JOBS)


def run_all(
    work: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], jobs: int, progress: Progress
) -> list[Result]:
    """The results of `work(*task)`, in order. `progress` is told the share that is done."""
    parallel = joblib.Parallel(max(1, min(jobs, len(tasks))), return_as="generator")
    results = []
    for result in parallel(joblib.delayed(work)(*task) for task in tasks):
        results.append(result)
        if progress:
            progress(len(results) / len(tasks))
    return results
