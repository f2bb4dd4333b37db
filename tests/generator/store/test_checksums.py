"""The three guards against a change in the tables, each shown to notice a change of 1e-12."""

import shutil

import pytest

from battleodds import TableError, risk
from battleodds.internal.risk.table import open_table
from battleodds_generator import build, diff, verify
from battleodds_generator.store.checksums import checksum, listed

from ...tables.tools import FORMAT_1, PROJECT_TABLES, edit, miscompute, place_in_row

FORMAT_1_CHECKSUM = "cf431abb8f03c613751e3d0313eaca60e43bc68fb495cfc738cb5e3c2fad19ac"


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    build(folder, jobs=2)
    return folder


def checksums_of(folder):
    tables = map(open_table, folder.glob("*.h5"))
    return {(table.path.name, table.arrays.depth): checksum(table.file.arrays) for table in tables}


def nudged_copy(folder, destination):
    path = shutil.copytree(folder, destination) / FORMAT_1.name
    miscompute(path, "full_dice_chances", place_in_row(path, 50, 46))
    return destination


def test_a_fresh_build_has_the_committed_checksums(fresh, tmp_path):
    committed = listed(PROJECT_TABLES)
    assert len(committed) == 12
    assert checksums_of(fresh) == committed
    assert checksums_of(nudged_copy(fresh, tmp_path / "nudged")) != committed
    assert max(path.stat().st_size for path in fresh.iterdir()) < 3_300_000


def test_a_serial_build_equals_a_parallel_one(fresh, tmp_path):
    build(tmp_path / "serial", jobs=1)
    assert diff(tmp_path / "serial", fresh).ok
    assert not diff(tmp_path / "serial", nudged_copy(fresh, tmp_path / "nudged")).ok


def check_format_1(folder):
    table = open_table(folder / FORMAT_1.name)
    assert (table.file.format_version, table.arrays.depth) == (1, 60)
    assert checksum(table.file.arrays) == FORMAT_1_CHECKSUM
    # Direct recursion in extended precision, and SMG Studio's published v3.3 algorithm.
    odds = risk.load(tables=folder)
    assert odds.win_chance(966, 1150) == pytest.approx(0.37042156451193303, abs=1e-13)
    assert odds.battle(6, 4, True).win_chance == pytest.approx(0.8763186554254137, abs=1e-14)
    assert verify(folder).ok


def test_a_table_of_format_1_opens_whole_and_answers():
    check_format_1(FORMAT_1.parent)


@pytest.mark.parametrize(("change", "failure"), [(edit, TableError), (miscompute, AssertionError)])
def test_the_format_1_check_notices_a_change(table, change, failure):
    change(table, "full_dice_chances", place_in_row(table, 50, 46))
    with pytest.raises(failure):
        check_format_1(table.parent)
