import json
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest

from battleodds import InputError, MissingTableError, TableError, risk
from battleodds.internal.risk.datasets import diagonal_start
from battleodds_generator import build, diff

from ...tables.tools import FORMAT_1, FORMAT_2, PROJECT_TABLES, edit, miscompute, place_in_row


def changes(report):
    json.dumps(report.to_dict(), allow_nan=False)
    return {each.name: each for each in report.tables[0].datasets if each.largest}


def test_a_copy_is_no_different_and_needs_no_battle_fought(table, monkeypatch):
    monkeypatch.setattr(risk.Odds, "battle", None)
    report = diff(FORMAT_1.parent, table.parent)
    assert (report.ok, changes(report), report.tables[0].answers.largest) == (True, {}, 0)


@pytest.mark.parametrize(
    ("name", "place", "where"),
    [
        ("full_dice_chances", place_in_row(FORMAT_1, 50, 46), "rolls = 50, loss = 46"),
        ("small_win_chances", diagonal_start(30) + 12, "attackers = 12, defenders = 18"),
        ("short_defender_settled", (1, 3), "defenders = 1, loss = 3"),
    ],
)
def test_an_edit_is_located_and_its_effect_measured(table, name, place, where):
    edit(table, name, place)
    report = diff(FORMAT_1, table)
    (change,) = changes(report).values()
    assert (report.ok, change.name, change.where) == (False, name, where)
    assert change.largest == pytest.approx(1e-12, rel=1e-3, abs=0)
    assert 1e-13 < report.tables[0].answers.largest < 2e-12
    assert "the reader refuses it" in report.tables[0].notes[0]


def test_an_edit_to_the_mean_losses_is_located_and_measured(tmp_path):
    table = Path(shutil.copy(FORMAT_2, tmp_path))
    miscompute(table, "small_mean_losses", (1, diagonal_start(8) + 3), 8e-9)
    report = diff(FORMAT_2, table, tolerance=1e-10)
    (change,) = changes(report).values()
    assert (report.ok, change.where) == (False, "side = 1, attackers = 3, defenders = 5")
    assert report.tables[0].answers.where.startswith("mean losses in 3 v 5")
    assert report.tables[0].answers.largest == pytest.approx(1e-9, rel=1e-3)


def test_a_tolerance_forgives_only_what_is_smaller(table):
    edit(table, "small_win_chances", 100)
    assert [diff(FORMAT_1, table, tolerance).ok for tolerance in (5e-13, 2e-12)] == [False, True]


def test_tables_of_different_depth_and_format_line_up():
    deep = PROJECT_TABLES / FORMAT_1.name
    report = diff(FORMAT_1, deep)
    assert (report.ok, changes(report)) == (False, {})
    assert report.tables[0].attributes["format_version"] == (1, 2)
    assert "only in B, whose format is newer" in [each.note for each in report.tables[0].datasets]
    assert report.tables[0].attributes["depth"] == (60, 1000)
    assert "rows 61 to 1000 only in B" in [each.note for each in report.tables[0].datasets]
    assert diff(FORMAT_1, deep, tolerance=1e-11).ok


def test_other_rules_differ_at_any_tolerance():
    report = diff(FORMAT_1, PROJECT_TABLES / "risk-3d6-3d6-defender.h5", tolerance=1e99)
    assert (report.ok, report.tables[0].attributes["defend_dice"]) == (False, (2, 3))
    assert report.tables[0].answers.largest > 0.9


def test_rule_sets_on_one_side_only(table):
    build(table.parent, risk.Rules(1, 1), depth=100)
    report = diff(FORMAT_1.parent, table.parent)
    assert (report.ok, report.only_in_a) == (False, ())
    assert report.only_in_b == ("risk-1d6-1d6-defender.h5",)


def test_a_file_that_the_reader_refuses_is_a_difference_and_hides_no_other(table, tmp_path):
    table.with_name("empty.h5").touch()
    other = shutil.copytree(table.parent, tmp_path / "other")
    table.write_bytes(table.read_bytes() + b"junk")
    empty, lengthened = diff(other, table.parent).tables
    assert (empty.ok, lengthened.ok, lengthened.answers.largest) == (False, False, 0)


def test_heavy_edits_are_still_described(table):
    with h5py.File(table, "r+") as file:
        del file["gaussian_win"]
        file["notes/extra"] = [1, 2]
        file["small_win_chances"][5] = np.nan
        file["full_dice_starts"][3] = -9
        file.attrs["author"] = "me"
    report = diff(FORMAT_1, table, tolerance=1e9)
    expected = {"gaussian_win", "notes/extra", "small_win_chances", "full_dice_starts"}
    assert (report.ok, changes(report).keys()) == (False, expected)
    assert report.tables[0].attributes == {"author": (None, "me")}
    assert "cannot answer" in report.tables[0].answers.note


def test_what_cannot_be_compared(table, tmp_path):
    with pytest.raises(InputError, match="two files or two folders"):
        diff(table, table.parent)
    with pytest.raises(InputError, match="tolerance"):
        diff(table, table, float("nan"))
    with pytest.raises(MissingTableError):
        diff(tmp_path, tmp_path)
    with pytest.raises(TableError, match="cannot be read as HDF5"):
        diff(table, shutil.copy(__file__, tmp_path))
