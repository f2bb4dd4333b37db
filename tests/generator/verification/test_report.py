import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from battleodds import InputError, MissingTableError, risk
from battleodds.internal.risk.datasets import diagonal_start
from battleodds.internal.tablefile import BLOCK_SIZE, PREAMBLE
from battleodds_generator import verify
from battleodds_generator.store.writer import user_block
from battleodds_generator.verification import answers
from battleodds_generator.verification.reference import Reference

from ...risk.twins import survivors
from ...tables.tools import FORMAT_1, FORMAT_2, PROJECT_TABLES, edit, miscompute, place_in_row


def problems(path):
    report = verify(path)
    assert report.ok == bool(report) == json.loads(json.dumps(report.to_dict()))["ok"]
    return " ".join(problem for table in report.tables for problem in table.problems)


@pytest.mark.parametrize("rules", [risk.Rules(), risk.Rules(2, 4, "attacker")], ids=str)
def test_the_references_three_recursions_equal_exact_fractions(rules):
    reference = Reference(rules)
    grid = reference.win_grid(7, 9)
    for attackers, defenders, line in reference.all_lines(7):
        exact = np.zeros(attackers + defenders)
        for (left, holding), chance in survivors(rules, attackers, defenders).items():
            exact[attackers - left if left else attackers + holding - 1] = chance
        assert line == pytest.approx(exact, abs=1e-15)
        assert reference.line(attackers, defenders) == pytest.approx(exact, abs=1e-15)
        assert grid[attackers, defenders] == pytest.approx(exact[:attackers].sum(), abs=1e-15)


def test_the_projects_tables_pass():
    report = verify(PROJECT_TABLES, jobs=1)
    assert report.ok
    assert sum(table.checksum_listed for table in report.tables) == 12
    assert 0 < max(table.worst_error for table in report.tables) < 1e-14


def test_a_full_check_covers_what_it_promises():
    (table,) = verify(PROJECT_TABLES / FORMAT_1.name, full=True).tables
    assert (table.ok, table.win_chances) == (True, 1000 * 1000)
    assert table.distributions > 200 * 200
    assert table.worst_error < 1e-14


@pytest.mark.parametrize(
    ("name", "place", "change", "message"),
    [
        ("roll_counts", (1, 0, 0), 1, "2 dice against 1 are wrong"),
        ("small_win_chances", diagonal_start(30) + 12, 1e-12, "fair chance for 12 v 18 is off"),
        ("small_win_chances", 100, np.nan, "out of range"),
        ("short_defender_settled", (1, 3), 1e-12, "does not sum to 1"),
        ("short_attacker_close", (2, 9, 1), 1e-12, "leaves over"),
        ("short_attacker_close", (1, 1, 1), 1e-12, "both sides are short"),
        ("full_dice_chances", place_in_row(FORMAT_1, 50, 46), 1e-12, "sum of the row for 50 rolls"),
        ("full_dice_chances", 0, 1e-12, "not zero between"),
        ("full_dice_first_losses", 55, 1, "mean of the row for 55 rolls"),
        ("gaussian_density", (1, 1), 1e-6, "fair chance for"),
        ("gaussian_win_shifts", (0, 0), 1e-9, "fair chance for"),
        ("small_win_chances", diagonal_start(7) + 6, -0.1, "wrong side of the 5% cutoff"),
    ],
)
def test_a_miscomputed_value_is_found_though_every_checksum_agrees(
    table, name, place, change, message
):
    miscompute(table, name, place, change)
    assert message in problems(table)


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("small_mean_losses", (1, diagonal_start(24))),
        ("small_mean_losses", (1, diagonal_start(24) + 9)),
        ("endless_baselines", (0, 1)),
        ("endless_shortfalls", (1, 2)),
        ("gaussian_mean", (1, 1, 1, 1)),
        ("gaussian_mean_shifts", (0, 0, 0)),
    ],
)
def test_so_is_one_that_gives_mean_losses(name, place, tmp_path):
    table = Path(shutil.copy(FORMAT_2, tmp_path))
    miscompute(table, name, place, 1e-7)
    assert "a mean loss" in problems(table)


def test_a_wrong_range_of_balanced_outcomes_is_counted(table, monkeypatch):
    monkeypatch.setattr(answers, "_BALANCE", risk.Balance(outcome_cutoff=0.13))
    assert "wrong range of outcomes" in problems(table)


def test_a_damaged_table_is_a_problem_and_not_an_exception(table):
    edit(table, "small_win_chances", 100)
    assert "fails its checksum" in problems(table.parent)


def test_an_index_that_differs_from_the_hdf5_attributes(table):
    image = table.read_bytes()
    index = image[PREAMBLE.size : BLOCK_SIZE - 4].rstrip(b"\0").replace(b"1e-16", b"1e-15")
    table.write_bytes(user_block(index, len(image), 1) + image[BLOCK_SIZE:])
    assert problems(table) == "its index and its HDF5 attributes differ"


def test_a_folders_own_checksum_list(table):
    table.with_name("array-checksums.txt").write_text(
        f"{'0' * 64} 60 {table.name}\n{'0' * 64} 9 gone.h5"
    )
    assert "checksum listed in array-checksums.txt" in problems(table.parent)
    assert "but is missing" in problems(table.parent)


def test_nothing_to_check_is_never_a_pass(tmp_path):
    with pytest.raises(MissingTableError, match="no tables in"):
        verify(tmp_path)
    with pytest.raises(InputError, match="no table file or folder"):
        verify(tmp_path / "typo")
