"""The three guards against a change in the tables, each shown to notice a change of 1e-12."""

import shutil

import pytest

from battleodds import TableError, risk
from battleodds.internal.risk.datasets import Arrays, datasets_of
from battleodds.internal.risk.table import open_table
from battleodds_generator import build, diff, verify
from battleodds_generator.store.checksums import checksum, listed

from ...risk.twins import survivors
from ...tables.tools import (
    FORMAT_1,
    FORMAT_2,
    PROJECT_TABLES,
    edit,
    miscompute,
    place_in_row,
    write_as_format_1,
)

FORMAT_1_CHECKSUM = "cf431abb8f03c613751e3d0313eaca60e43bc68fb495cfc738cb5e3c2fad19ac"
FORMAT_2_CHECKSUM = "468ebf914a4bf63c9b634e86e338648e272843f041c7b7c75f34ad3663b8488b"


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
    def are_listed(folder):
        return [found in committed[key] for key, found in checksums_of(folder).items()]

    committed = listed(PROJECT_TABLES)
    assert are_listed(fresh) == [True] * len(committed) == [True] * 12
    assert sum(are_listed(nudged_copy(fresh, tmp_path / "nudged"))) == 11
    assert max(path.stat().st_size for path in fresh.iterdir()) < 3_300_000


def test_the_datasets_of_format_1_still_have_its_published_checksums(fresh):
    committed = listed(PROJECT_TABLES)
    for table in map(open_table, fresh.iterdir()):
        first = {name: table.file.arrays[name] for name in datasets_of(Arrays)}
        assert {checksum(first), checksum(table.file.arrays)} == committed[table.path.name, 1000]


def test_a_table_of_format_1_verifies_against_its_published_checksum(fresh, tmp_path):
    write_as_format_1(fresh / FORMAT_1.name, tmp_path / FORMAT_1.name)
    (check,) = verify(tmp_path).tables
    assert (check.ok, check.checksum_listed) == (True, True)


def test_a_serial_build_equals_a_parallel_one(fresh, tmp_path):
    (serial,) = build(tmp_path / "serial", risk.Rules(), jobs=1)
    assert diff(serial, fresh / FORMAT_1.name).ok
    assert not diff(serial, nudged_copy(fresh, tmp_path / "nudged") / FORMAT_1.name).ok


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


def test_a_table_of_format_2_opens_whole_and_answers():
    table = open_table(FORMAT_2)
    assert (table.file.format_version, table.arrays.depth) == (2, 60)
    assert checksum(table.file.arrays) == FORMAT_2_CHECKSUM
    odds = risk.load(
        risk.Rules(defend_extra_dice=1),
        attack_commanders=1,
        ammo_shortage=True,
        tables=FORMAT_2.parent,
    )
    exact = sum(chance for (left, _), chance in survivors(odds.rules, 5, 4).items() if left)
    assert odds.win_chance(5, 4) == pytest.approx(float(exact), abs=1e-15)
    assert verify(FORMAT_2).ok
