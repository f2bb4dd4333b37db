import os
import shlex
import signal
import subprocess
import sys
import time
from dataclasses import replace

import h5py
import numpy as np
import pytest

from battleodds import InputError, MissingTableError, TableError, risk
from battleodds.internal.risk.table import open_table
from battleodds_generator import build, verify

from ..cli.tools import run
from ..risk.twins import OTHER_DICE
from ..tables.tools import edit

CLASSIC = risk.Rules()
COMMAND = [sys.executable, "-m", "battleodds_cli", "tables", "build", "--force"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.mark.parametrize(
    "rules",
    [
        risk.Rules(3, 3),
        risk.Rules(1, 1),
        risk.Rules(1, 2, "attacker", 12, 4),
        risk.Rules(4, 1, "defender", 4, 10),
        risk.Rules(6, 6, "attacker", 20, 20),
        risk.Rules(5, 6, "defender", 3, 2),
        *OTHER_DICE,
        risk.Rules(attack_bonus=[0, -6, -6]),  # the second pair is never won
    ],
    ids=str,
)
def test_your_own_rules_agree_with_direct_recursion(rules, tmp_path):
    build(tmp_path, rules, depth=200)
    assert verify(tmp_path).tables[0].problems == ()


def test_shallow_tables_are_small_and_accurate(tmp_path):
    tables = build(tmp_path, depth=300, jobs=1)
    assert max(built.path.stat().st_size for built in tables) <= 800_000
    report = verify(tmp_path, jobs=1)
    assert report.ok
    assert 0 < max(table.worst_error for table in report.tables) < 1e-11


def test_a_missing_table_gives_the_command_that_builds_it(tmp_path):
    folder = tmp_path / "my tables"
    folder.mkdir()
    rules = risk.Rules(defend_faces=[8, 6], defend_bonus=[-1], attack_extra_dice=1, capped=True)
    with pytest.raises(MissingTableError) as caught:
        risk.load(rules, capital=True, tables=folder)
    run(*shlex.split(str(caught.value).partition("with: battleodds ")[2]))
    assert risk.load(rules, capital=True, tables=folder).rules == replace(rules, defend_dice=3)


def test_too_shallow_a_table_is_refused_with_a_depth_that_works(tmp_path):
    lopsided = risk.Rules(1, 6)
    with pytest.raises(InputError, match=r"too shallow .* at least (\d+)") as caught:
        build(tmp_path, [CLASSIC, lopsided], depth=100, jobs=1)
    assert not list(tmp_path.iterdir())
    build(tmp_path, lopsided, depth=int(str(caught.value).split()[-1].strip(")")))
    assert verify(tmp_path).ok


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": risk.Rules(6, 1, "attacker", 20, 2)}, "too lopsided .* fewer dice"),
        ({"rules": risk.Rules(3, 1, "attacker", 4, 2)}, "too lopsided .* nearly every roll"),
        ({"depth": 10**9}, "depth must be a whole number from 1 to 5,000"),
        ({"rules": CLASSIC, "depth": 1}, "too shallow"),
        ({"jobs": 0}, "jobs must be"),
        ({"rules": "classic"}, "rules must be"),
        ({"rules": []}, "rules must be"),
    ],
)
def test_what_cannot_be_built_well_is_refused(options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        build(tmp_path, **options)
    assert not list(tmp_path.iterdir())


def test_only_a_table_that_is_up_to_date_is_skipped(tmp_path):
    def skipped(**options):
        return build(tmp_path, CLASSIC, **{"depth": 100, **options})[0].skipped

    assert [skipped(), skipped(), skipped(force=True)] == [False, True, False]
    edit(next(tmp_path.iterdir()), "small_win_chances", 9)
    assert [skipped(), skipped(depth=101), skipped(depth=101)] == [False, False, True]


def test_h5py_and_the_reader_see_the_same_file(tmp_path):
    path = build(tmp_path, CLASSIC, depth=100)[0].path
    with h5py.File(path) as file:
        assert (file.attrs["depth"], file.attrs["ties"]) == (100, b"defender")
        for name, array in open_table(path).file.arrays.items():
            assert np.array_equal(file[name], array)
            assert file[name].attrs["description"]


def test_an_interrupted_build_leaves_the_old_table_and_no_litter(table, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    before = table.read_bytes()
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        build(table.parent, CLASSIC, depth=100)
    assert [path.read_bytes() for path in table.parent.iterdir()] == [before]


@posix_only
def test_a_full_disk_leaves_the_old_table_and_no_litter(table):
    import resource

    before = table.read_bytes()
    result = subprocess.run(
        [*COMMAND, "--attack-dice", "3", "--out", table.parent],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000)),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert f"cannot write {table}" in result.stderr
    assert [path.read_bytes() for path in table.parent.iterdir()] == [before]


@posix_only
def test_a_killed_build_leaves_the_old_table_and_a_later_one_sweeps_up(table):
    before = table.read_bytes()
    script = (
        "import os, sys, battleodds.risk, battleodds_generator as generator;"
        "os.fsync = lambda _: os.kill(os.getpid(), 9);"
        "generator.build(sys.argv[1], battleodds.risk.Rules(), depth=100)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script, table.parent]).returncode == -signal.SIGKILL
    )
    assert table.read_bytes() == before
    (litter,) = table.parent.glob(".*")
    os.utime(litter, (time.time() - 7200,) * 2)
    build(table.parent, CLASSIC, depth=100)
    assert list(table.parent.iterdir()) == [table]


@posix_only
def test_readers_keep_answering_while_builds_race(table):
    running = risk.load(tables=table.parent)
    expected = running.battle(100, 110).to_dict()
    builds = [
        subprocess.Popen(
            [*COMMAND, "--attack-dice", "3", "--depth", depth, "--out", table.parent],
            stdout=subprocess.DEVNULL,
        )
        for depth in ("200", "201", "202")
    ]
    while any(process.poll() is None for process in builds):
        assert risk.load(tables=table.parent).win_chance(1, 1) == 15 / 36
    assert [process.wait() for process in builds] == [0, 0, 0]
    assert open_table(table).arrays.depth in (200, 201, 202)
    assert list(table.parent.iterdir()) == [table]
    assert running.battle(100, 110).to_dict() == expected


def test_a_folder_that_is_a_file(table):
    with pytest.raises(TableError, match="cannot write"):
        build(table, CLASSIC, depth=100)


@posix_only
def test_tables_are_read_only_and_can_be_built_again(table):
    table.chmod(0o640)
    for depth in (100, 101):
        build(table.parent, CLASSIC, depth=depth)
        assert (table.stat().st_mode & 0o777, open_table(table).arrays.depth) == (0o440, depth)
