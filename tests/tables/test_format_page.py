"""docs/tables.md is enough to read a table by."""

import re
from pathlib import Path

import h5py
import pytest

from battleodds import risk
from battleodds.internal.risk.datasets import DATASETS
from battleodds.internal.risk.locate import rules_named_by

from .tools import FORMAT_1, FORMAT_2, PROJECT_TABLES

PAGE = (Path(__file__).parents[2] / "docs/tables.md").read_text(encoding="utf-8")
VECTORS = re.findall(r"^\| (\d+) \| (\d+) \| ([\d.]+) \| ([\d.]+) \| ([\d.]+) \|", PAGE, re.M)


@pytest.fixture(scope="module")
def example():
    code, names = (Path(__file__).parents[2] / "examples/read_a_table.py").read_text("utf-8"), {}
    assert "battleodds" not in code
    exec(code, names)
    return names


def test_the_example_and_the_reader_give_the_test_vectors(example):
    assert len(VECTORS) >= 5
    with h5py.File(PROJECT_TABLES / FORMAT_1.name) as table:
        for row in VECTORS:
            a, d, chance, *means = int(row[0]), int(row[1]), *map(float, row[2:])
            for found in (example["win_chance"](table, a, d), risk.load().win_chance(a, d)):
                assert found == pytest.approx(chance, abs=1e-12)
            by_example = [example["mean_loss"](table, a, d, side) for side in (0, 1)]
            for found in (by_example, risk.load().mean_losses(a, d)):
                assert found == pytest.approx(means, abs=1e-12 * (a + d))


@pytest.mark.parametrize("path", [FORMAT_1, FORMAT_2], ids=lambda path: path.parent.name)
def test_the_example_reads_every_format(example, path):
    odds = risk.load(rules_named_by(path), tables=path.parent)
    with h5py.File(path) as table:
        for a in (0, 1, 9, 40, 77, 90, 150):
            for d in (0, 1, 30, 45, 88, 101, 170):
                found = example["win_chance"](table, a, d)
                assert found == pytest.approx(odds.win_chance(a, d), abs=1e-14)
                if a and d and path == FORMAT_2:
                    found = [example["mean_loss"](table, a, d, side) for side in (0, 1)]
                    assert found == pytest.approx(odds.mean_losses(a, d), abs=1e-12)


def test_every_dataset_and_attribute_has_its_row():
    with h5py.File(FORMAT_2) as table:
        assert set(table) == set(DATASETS)
        named = set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|[^|]*", PAGE, re.M))))
        assert {*table, *table.attrs} <= named
