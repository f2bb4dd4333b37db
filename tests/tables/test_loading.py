import multiprocessing
import operator
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from battleodds import MissingTableError, TableError, risk

from .tools import PROJECT_TABLES


def path_of(odds):
    return odds._table.path


def test_tables_are_sought_in_the_given_then_the_users_then_the_packaged_folder(
    table, tmp_path, monkeypatch
):
    users = shutil.copytree(table.parent, tmp_path / "users")
    monkeypatch.setenv("BATTLEODDS_TABLES", str(users))
    assert path_of(risk.load(tables=table.parent)) == table
    assert path_of(risk.load(tables=tmp_path)).parent == users
    assert path_of(risk.load(capital=True, tables=table.parent)).parent == PROJECT_TABLES.resolve()


def test_a_damaged_table_in_the_users_folder_is_never_skipped(table, monkeypatch):
    monkeypatch.setenv("BATTLEODDS_TABLES", str(table.parent))
    table.write_bytes(b"")
    with pytest.raises(TableError, match="is empty"):
        risk.load()


def test_a_tables_folder_that_does_not_exist(tmp_path):
    with pytest.raises(MissingTableError, match="typo does not exist"):
        risk.load(tables=tmp_path / "typo")


def test_threads_share_a_freshly_loaded_reader():
    def ask(odds, size):
        path = odds.path(30, [size % 9 + 1, risk.Territory(3, capital=True)])
        return odds.battle(size * 6 // 7, size, size % 2 == 0).to_dict(), path.to_dict()

    sizes, shared, alone = range(5, 6000, 67), risk.load(), risk.load()
    with ThreadPoolExecutor(8) as threads:
        together = list(threads.map(lambda size: ask(shared, size), sizes))
    assert together == [ask(alone, size) for size in sizes]


def test_a_worker_process_receives_a_small_pickle_of_the_same_table(table, monkeypatch):
    monkeypatch.chdir(table.parent)
    odds = risk.load(tables=".")
    monkeypatch.chdir("..")
    assert len(pickle.dumps(odds)) < 1000
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        assert worker.submit(path_of, odds).result().samefile(table)
        ask = operator.methodcaller("win_chance", 300, 350)
        assert worker.submit(ask, odds).result() == ask(odds)


def test_a_pickled_reader_remembers_the_attackers_modifier():
    odds = pickle.loads(pickle.dumps(risk.load(capital=True, zombie_attacker=True)))
    assert odds.path(5, [risk.Territory(2)]).rules[0] == risk.Rules(2, 2)


def test_a_private_copy_outlives_a_copy_over_its_file(table):
    odds, expected = risk.load(tables=table.parent, in_memory=True), risk.load().battle(40, 45)
    assert pickle.loads(pickle.dumps(odds))._table.in_memory
    assert odds.against(risk.Territory(1, wall=True))._table.in_memory
    table.write_bytes(b"something else")
    assert odds.battle(40, 45).attacker_losses == expected.attacker_losses
