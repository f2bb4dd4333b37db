"""A damaged table gives `TableError`: never a wrong number, a hang or a crash."""

import json
import os
import random
import struct
import zlib

import h5py
import pytest

from battleodds import MissingTableError, TableError, risk
from battleodds.internal.risk.table import as_table
from battleodds.internal.tablefile import (
    BLOCK_SIZE,
    PREAMBLE,
    Unusable,
    dataset_label,
    parse_table_file,
)
from battleodds_generator.store.writer import user_block

from .tools import FORMAT_1, FORMAT_2, edit

IMAGE = FORMAT_1.read_bytes()
INDEX = IMAGE[PREAMBLE.size : BLOCK_SIZE - 4].rstrip(b"\0")


def refused(table, message):
    with pytest.raises(TableError, match=message) as caught:
        risk.load(tables=table.parent)
    assert str(table) in str(caught.value)
    assert "battleodds tables build" in str(caught.value)
    return not isinstance(caught.value, MissingTableError)


def with_index(index):
    """The file with another index, under a checksum that vouches for it."""
    return user_block(index, len(IMAGE), 1) + IMAGE[BLOCK_SIZE:]


@pytest.mark.parametrize("path", [FORMAT_1, FORMAT_2])
def test_a_checksum_covers_every_byte_of_each_dataset(path):
    """A CRC changes with any one bit, so this speaks for the bytes that the next test skips."""
    image = path.read_bytes()
    parse_table_file(memoryview(image))  # so the reader's checksums are those of the index
    index = json.loads(image[PREAMBLE.size : BLOCK_SIZE - 4].rstrip(b"\0"))["datasets"]
    with h5py.File(path) as file:
        whole = {
            name: zlib.crc32(dataset_label(name, data.dtype.str, data.shape) + data[()].tobytes())
            for name, data in file.items()
        }
    assert whole == {name: entry["crc32"] for name, entry in index.items()}


def test_a_flipped_bit_is_refused():
    """In every byte outside the datasets; and in each dataset, at both ends and a sample."""
    image, rng = bytearray(IMAGE), random.Random(1)
    places = set(range(len(image)))
    for extent in parse_table_file(memoryview(IMAGE)).extents.values():
        inside = range(extent.offset + 8, extent.end - 8)
        places -= set(inside) - set(inside[::61])
    for place in places:
        image[place] ^= 1 << rng.randrange(8)
        with pytest.raises(Unusable):
            parse_table_file(memoryview(image))
        image[place] = IMAGE[place]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (IMAGE[:100], "too few for a table"),
        (IMAGE[:-1], "cut short"),
        (IMAGE + b"\0", "cut short, edited or repacked"),
        (b"%PDF" * 5000, "not a battleodds table"),
        (IMAGE[BLOCK_SIZE:], "not a battleodds table"),
        (IMAGE[:16] + struct.pack("<I", 3) + IMAGE[20:], "format version 3.*newer battleodds"),
        (with_index(b"[" * 3000), "index cannot be understood"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_a_whole_table(table, content, message):
    table.write_bytes(content)
    assert refused(table, message)


def test_an_edited_table(table):
    edit(table, "small_win_chances", 100)
    assert refused(table, "'small_win_chances' fails its checksum")


def test_a_repacked_table(table):
    with h5py.File(FORMAT_1) as source, h5py.File(table, "w", userblock_size=BLOCK_SIZE) as copy:
        for name in source:
            source.copy(name, copy)
    table.write_bytes(IMAGE[:BLOCK_SIZE] + table.read_bytes()[BLOCK_SIZE:])
    assert refused(table, "repacked")


def test_a_renamed_table(table):
    table.rename(table.with_name("risk-3d6-3d6-defender.h5"))
    with pytest.raises(TableError, match="renamed: it holds the table for 3d6 v 2d6"):
        risk.load(capital=True, tables=table.parent)


@pytest.mark.parametrize("make", ["mkdir", "mkfifo", "symlink"])
def test_something_else_under_a_tables_name(table, make):
    if not hasattr(os, make):
        pytest.skip(f"this platform has no {make}")
    table.unlink()
    getattr(os, make)(*["nowhere"] * (make == "symlink"), table)
    assert refused(table, "not a regular file|cannot be read")


@pytest.mark.parametrize("change", [{"offset": len(IMAGE)}, {"offset": 0}, {"shape": [2**70]}])
def test_an_index_that_points_outside_the_file(table, change):
    index = json.loads(INDEX)
    index["datasets"]["full_dice_chances"] |= change
    table.write_bytes(with_index(json.dumps(index).encode()))
    assert refused(table, "points outside the file")


def mutated_index(rng):
    if rng.random() < 0.3:
        start = rng.randrange(len(INDEX))
        return INDEX[:start] + rng.randbytes(rng.randrange(3)) + INDEX[start + rng.randrange(4) :]
    node = index = json.loads(INDEX)
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not isinstance(node[key], dict | list) or rng.random() < 0.15:
            break
        node = node[key]
    nearby = [node[key] + step for step in (-64, -8, -1, 1, 8, 64) if type(node[key]) is int]
    junk = [None, True, -1, 0, 0.5, float("nan"), 10**30, "", "<i8", "<f8", "O", [], [[]], {}]
    if rng.random() < 0.1:
        del node[key]
    else:
        node[key] = rng.choice(junk + nearby * 3)
    return json.dumps(index).encode()


def test_a_fuzzed_index_is_refused_or_harmless():
    def contents(image):
        table = as_table(parse_table_file(memoryview(image)))
        arrays = vars(table.arrays).values()
        return table.rules, [(each.dtype, each.shape, each.tobytes()) for each in arrays]

    expected, rng, refusals = contents(IMAGE), random.Random(2), 0
    for _ in range(3000):
        try:
            assert contents(with_index(mutated_index(rng))) == expected
        except Unusable:
            refusals += 1
    assert refusals > 2500
