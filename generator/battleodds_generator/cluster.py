"""Running joblib's tasks on a Dask cluster. Dask is imported only when one is named."""

import asyncio
import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import battleodds
from battleodds import InputError
from battleodds.internal.checks import refusal

_PATIENCE_SECONDS = 5
# Long enough for a worker that has died to be started again.
_SECONDS_WITHOUT_WORKERS = 30
# Enough to keep the workers busy, without the whole of a long sweep in their memory.
_TASKS_PER_THREAD = 4


class ClusterLost(InputError):
    """The cluster stopped working partway. The results so far are good."""


def checked_address(scheduler: object) -> str:
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise refusal("scheduler", scheduler, "a Dask scheduler's address, such as tcp://host:8786")
    return scheduler.strip()


def on_cluster(address: str, calls: Iterator[Any]) -> Generator[Any, None, None]:
    """The results of joblib's delayed `calls`, in order.

    Each task holds its own input, so the scheduler can give a lost one to another worker. They are
    submitted directly, as joblib's own back end runs them here when a cluster has just one thread.
    """
    with _connected(address) as client:
        try:
            _check_workers(client, address)
            most_pending = _TASKS_PER_THREAD * sum(client.nthreads().values())
            pending: deque[Any] = deque()
            for work, arguments, keywords in calls:
                pending.append(client.submit(work, *arguments, pure=False, **keywords))
                if len(pending) > most_pending:
                    yield _result(pending.popleft(), client, address)
            while pending:
                yield _result(pending.popleft(), client, address)
        except battleodds.BattleOddsError:
            raise
        except Exception as error:  # Dask has many types for a lost scheduler or a dead worker
            why = f"failed: {str(error) or type(error).__name__}"
            raise _fault(address, why, ClusterLost) from error


def _result(task: Any, client: Any, address: str) -> Any:
    """Dask would wait for ever for a new worker."""
    last_worker_seen = time.monotonic()
    while time.monotonic() - last_worker_seen < _SECONDS_WITHOUT_WORKERS:
        try:
            return task.result(timeout=_SECONDS_WITHOUT_WORKERS / 10)
        except TimeoutError:
            if task.status == "error":
                raise
            if client.nthreads():
                last_worker_seen = time.monotonic()
    why = f"lost its last worker, and none came within {_SECONDS_WITHOUT_WORKERS} s"
    raise _fault(address, why, ClusterLost)


def _connected(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            'a scheduler needs Dask, which the cluster extra brings: run pip install ".[cluster]" '
            "in the project, or pip install distributed",
            "scheduler",
        ) from None
    try:
        # In a thread, as the caller's may have an event loop running, like a notebook's.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _greet(distributed.comm.core.connect, address)).result()
        connect: Any = distributed.Client
        return connect(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise _fault(address, f"is not an address such as tcp://host:8786 ({error})") from error
    except OSError as error:
        why = f"did not answer within {_PATIENCE_SECONDS} s. Check the address, and that it runs"
        raise _fault(address, why) from error


async def _greet(connect: Any, address: str) -> None:
    """Dask's client would wait for ever at a port that accepts a call and then says nothing."""
    connection = await asyncio.wait_for(connect(address), _PATIENCE_SECONDS)
    await connection.close()


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
    except TimeoutError as error:
        raise _fault(address, f"has no workers. Start one with: dask worker {address}") from error

    def release() -> str | None:  # nested, so that it travels as code and not as our module's name
        import importlib

        try:
            importlib.import_module("battleodds_generator.cluster")
        except ImportError:
            return None
        return str(importlib.import_module("battleodds").__version__)

    for worker, found in client.run(release, on_error="ignore").items():
        if found != battleodds.__version__:
            has = f"battleodds {found}" if found else "no battleodds"
            cure = f"Install version {battleodds.__version__} on every worker"
            raise _fault(address, f"has a worker, {worker}, with {has}. {cure}")


def _fault(address: str, what: str, kind: type[InputError] = InputError) -> InputError:
    return kind(f"the Dask scheduler at {address} {what}", "scheduler")
