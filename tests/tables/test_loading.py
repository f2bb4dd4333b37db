import multiprocessing
import operator
import os
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from battleodds import MissingTableError, TableError, risk

from .tools import FORMAT_1, FORMAT_2, PROJECT_TABLES, edit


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


QUESTIONS = {
    "win_chance": (12, 8),
    "mean_losses": (12, 8),
    "sample": ([12] * 99, 8),
    "battle": (120, 80),
    "roll": (3, 2),
    "troops_needed": (12, 0.9),
    "attackers_needed": (range(1, 99), 0.9),
    "path": (12, [3, 4]),
    "path_chances": ([3, 4],),
    "after_capture": (),
}
HARMS = {
    "copied over": lambda table: shutil.copyfile(FORMAT_2, table),
    "cut short": lambda table: table.write_bytes(b""),
    "edited": lambda table: edit(table, "small_win_chances", 100),
}


@pytest.mark.skipif(os.name != "posix", reason="Windows refuses to write into a mapped file")
@pytest.mark.parametrize("harm", HARMS)
def test_a_table_that_is_written_into_while_open_answers_no_more(table, harm):
    os.utime(table, (0, 0))
    readers = [risk.load(tables=table.parent) for _ in QUESTIONS]
    before = readers[0].battle(40, 45)
    expected = before.to_dict()
    HARMS[harm](table)
    for odds, (question, arguments) in zip(readers, QUESTIONS.items(), strict=True):
        with pytest.raises(TableError, match="was written into while it was open"):
            getattr(odds, question)(*arguments).win_chance([1, 2], 3)
    assert before.to_dict() == expected


@pytest.mark.skipif(os.name != "posix", reason="Windows refuses to write into a mapped file")
def test_a_win_chance_between_two_checks_never_reads_a_table_that_is_cut_short(table, monkeypatch):
    monkeypatch.setattr("battleodds.internal.tablefile._TRUSTED_SECONDS", 3600)
    odds = risk.load(tables=table.parent)
    known = [odds.win_chance(*troops) for troops in ((3, 2), (40, 45))]
    HARMS["cut short"](table)
    assert [odds.win_chance(*troops) for troops in ((3, 2), (40, 45))] == known
    for troops in ((50, 45), (3, 2), (10**6, 10**6)):
        with pytest.raises(TableError, match="was written into"):
            odds.win_chance(*troops)


@pytest.mark.skipif(os.name != "posix", reason="Windows refuses to remove a mapped file")
def test_what_leaves_a_table_s_numbers_alone_does_no_harm(table):
    odds = risk.load(tables=table.parent)
    for harmless in (table.touch, lambda: shutil.copyfile(FORMAT_1, table), table.unlink):
        harmless()
        assert odds.win_chance(1, 1) == 15 / 36
