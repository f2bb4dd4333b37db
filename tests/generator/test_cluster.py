"""On a real Dask cluster on this machine, whose workers cannot see the caller's files by name."""

import os
import signal
import socket
import sys
from pathlib import Path

import distributed
import pytest

import battleodds
from battleodds import InputError, risk
from battleodds.internal.risk.table import open_table
from battleodds_generator import build, cluster, verify
from battleodds_generator.parallel import Workers

from ..cli.tools import run

# Dask leaves sockets for the garbage collector when a worker dies or a connection fails.
pytestmark = [
    pytest.mark.filterwarnings("ignore::ResourceWarning"),
    pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning"),
]
SWEEP = [risk.Rules(1, 1, defend_faces=faces) for faces in (5, 6)]
SWEEP += [risk.Rules(defend_faces=[8, 6], attack_bonus=[1]), risk.Rules(2, 2)]


def local_cluster(workers, processes=True):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp://",
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=60,
    )


@pytest.fixture(scope="module")
def address():
    with local_cluster(2) as running:
        yield running.scheduler_address


def checksums(tables):
    return [open_table(table.path).file.attributes["checksum"] for table in tables]


def test_the_command_builds_and_verifies_with_no_shared_folder(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the workers stay where they started
    Path("sweep.txt").write_text("--attack-dice 1 --defend-dice 1\n--bunker")
    words = ["--scheduler", address]
    run("tables", "build", "--rule-sets", "sweep.txt", "--out", "here", "--depth", 100, *words)
    assert "2 of 2 passed" in run("tables", "verify", "here", *words)
    assert "too lopsided" in run("tables", "build", "--attack-bonus", 6, *words, status=2)


def test_a_worker_of_another_release_is_named(address, tmp_path, monkeypatch):
    monkeypatch.setattr(battleodds, "__version__", "99")
    with pytest.raises(InputError, match="Install version 99 on every worker"):
        build(tmp_path, scheduler=address)


@pytest.mark.parametrize("work", ["build", "verify"])
def test_a_worker_killed_halfway_loses_nothing(address, work, tmp_path):
    local = build(tmp_path / "local", SWEEP, depth=100, jobs=1)
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2)
        doomed = [*client.run(os.getpid).values()][:1]

    def kill_one(share):
        if doomed:
            os.kill(doomed.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    options = {"scheduler": address, "progress": kill_one}
    if work == "build":
        assert checksums(build(tmp_path / "far", SWEEP, depth=100, **options)) == checksums(local)
    else:
        assert [table.ok for table in verify(tmp_path / "local", **options).tables] == [True] * 4
    assert not doomed


@pytest.mark.parametrize("listening", [False, True], ids=["closed", "silent"])
def test_an_address_that_does_not_answer(listening, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 0.3)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        message = run("tables", "build", "--out", tmp_path, "--scheduler", address, status=2)
    assert message.startswith(f"Error: the Dask scheduler at {address} did not answer")


def test_even_a_cluster_of_one_thread_does_the_work():
    with local_cluster(1) as small:
        processes = set(
            Workers.chosen(None, small.scheduler_address).run(os.getpid, [()] * 9, 9, None)
        )
    assert len(processes - {os.getpid()}) == len(processes) == 1


@pytest.mark.parametrize("work", ["build", "verify"])
def test_the_last_worker_dies(work, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_WITHOUT_WORKERS", 1)
    monkeypatch.setattr(cluster, "_TASKS_PER_THREAD", 0)  # so that none is done ahead
    with local_cluster(1, processes=False) as small:

        def end_the_worker(share):
            small.sync(small.workers[0].close)

        options = {"scheduler": small.scheduler_address, "progress": end_the_worker}
        with pytest.raises(InputError, match=r"lost its last worker.* 1 s\. 1 of 2 tables were"):
            if work == "build":
                build(tmp_path, SWEEP[:2], depth=100, **options)
            else:
                build(tmp_path, SWEEP[:2], depth=100, jobs=1)
                verify(tmp_path, **options)
    rest = build(tmp_path, SWEEP[:2], depth=100, jobs=1)
    assert [table.skipped for table in rest] == [True, work == "verify"]


def test_a_scheduler_with_no_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 2)
    with local_cluster(0) as empty, pytest.raises(InputError, match="has no workers"):
        build(tmp_path, scheduler=empty.scheduler_address)


def test_what_is_no_address_and_a_missing_extra(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="is not an address"):
        build(tmp_path, scheduler="tcp://127.0.0.1:port")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="cluster extra"):
        build(tmp_path, scheduler="tcp://127.0.0.1:1")
