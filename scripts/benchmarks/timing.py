"""Measuring, and the fixed work that relates this machine to the one the peers were timed on."""

import time
import tracemalloc
from collections.abc import Callable

import numpy as np

# What `_fixed_work` took on the 2.0 GHz Xeon on which the peers' times were taken.
PEER_MACHINE_SECONDS = 0.0296


def best_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The shortest of several timings, which is the one least disturbed by other programs."""
    timings = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        timings.append(time.perf_counter() - start)
    return min(timings)


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def _fixed_work() -> None:
    """Half interpreter, half NumPy. Any change here voids `PEER_MACHINE_SECONDS`."""
    checksum = 0
    for number in range(100_000):
        checksum += number * number % 7
    curve = np.linspace(0.0, 1.0, 2_000)
    for _ in range(1_000):
        curve = np.exp(-curve * curve) * 0.5 + curve * 0.25


def peer_scale() -> float:
    """The factor that turns a peer's recorded time into its likely time on this machine."""
    return best_seconds(_fixed_work, repeats=60) / PEER_MACHINE_SECONDS
