import os
import shutil
import signal
import subprocess
import sys

import joblib
import pytest

from battleodds import InputError, risk
from battleodds_generator import build, verify
from battleodds_generator.parallel import Workers

from ..tables.tools import FORMAT_1, FORMAT_2

TWO = [risk.Rules(1, 1), risk.Rules(1, 1, "attacker")]


def test_reused_workers_keep_no_folder_and_still_heed_ctrl_c(tmp_path, monkeypatch):
    joblib.externals.loky.get_reusable_executor().shutdown()  # whatever other tests left
    (tmp_path / "t").mkdir()
    for table in (FORMAT_1, FORMAT_2):
        shutil.copy(table, tmp_path / "t")
    monkeypatch.chdir(tmp_path)
    assert verify("t", jobs=2).ok
    monkeypatch.chdir("t")
    assert verify(".", jobs=2).ok
    handlers = joblib.Parallel(2)([joblib.delayed(signal.getsignal)(signal.SIGINT)] * 8)
    assert signal.SIG_IGN not in handlers or signal.getsignal(signal.SIGINT) == signal.SIG_IGN


def test_the_callers_configuration_decides_unless_jobs_is_given():
    assert Workers.chosen(None, None).jobs == joblib.cpu_count()
    with joblib.parallel_config(backend="threading"):
        assert Workers.chosen(None, None).jobs == joblib.cpu_count()
    with joblib.parallel_config(n_jobs=7):
        assert [Workers.chosen(jobs, None).jobs for jobs in (None, 3)] == [7, 3]
    with joblib.parallel_config(n_jobs=1):
        assert set(Workers.chosen(None, None).run(os.getpid, [()] * 4, 4, None)) == {os.getpid()}


@pytest.mark.parametrize("backend", ["multiprocessing", "threading", "sequential"])
def test_every_back_end_serves(backend, tmp_path):
    shares = []
    with joblib.parallel_config(backend=backend, n_jobs=2):
        built = build(tmp_path, TWO, depth=60, progress=shares.append)
    assert ([table.path.exists() for table in built], shares) == ([True, True], [0.5, 1])


@pytest.mark.parametrize(
    ("options", "argument"),
    [({"scheduler": 8786}, "scheduler"), ({"scheduler": "127.0.0.1:1", "jobs": 2}, "jobs")],
)
def test_wrong_workers(options, argument, tmp_path):
    with pytest.raises(InputError) as caught:
        build(tmp_path, **options)
    assert caught.value.argument == argument


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_ends_the_command_and_its_workers_without_a_trace(tmp_path):
    script = (
        "import os, signal; from battleodds_cli import output, main; import contextlib;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "press = lambda share: os.killpg(0, signal.SIGINT);"
        "output.progress_bar = lambda description: contextlib.nullcontext(press);"
        "main.main()"
    )
    words = ["tables", "build", "--out", tmp_path, "--depth", "60", "--jobs", "2"]
    command = [sys.executable, "-c", script, *words]
    ended = subprocess.run(command, capture_output=True, text=True, start_new_session=True)
    assert (ended.returncode, ended.stderr, list(tmp_path.iterdir())) == (130, "", [])
