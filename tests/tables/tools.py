"""Ways to change a table: as a user with h5py would, and as a faulty generator would."""

from pathlib import Path

import h5py

from battleodds.internal.risk.datasets import Arrays, datasets_of
from battleodds.internal.risk.table import open_table
from battleodds_generator.store.checksums import checksum
from battleodds_generator.store.writer import file_image

FORMAT_1 = Path(__file__).parent / "format_1" / "risk-3d6-2d6-defender.h5"
FORMAT_2 = Path(__file__).parent / "format_2" / "risk-3d8_6-2d6x1m1-defender-capped.h5"
PROJECT_TABLES = Path(__file__).parents[2] / "tables"
NUDGE = 1e-12


def edit(path, name, place, change=NUDGE):
    path.chmod(0o644)
    with h5py.File(path, "r+") as file:
        file[name][place] += change


def miscompute(path, name, place, change=NUDGE):
    """Change one value, and write the file again with checksums that all agree with it."""
    file = open_table(path).file
    arrays = {key: array.copy() for key, array in file.arrays.items()}
    arrays[name][place] += change
    attributes = {**file.attributes, "checksum": checksum(arrays)}
    path.unlink()
    path.write_bytes(file_image(arrays, attributes, dict.fromkeys(arrays, "changed")))


def write_as_format_1(source, path):
    """The same table as the first release wrote it."""
    file = open_table(source).file
    arrays = {name: file.arrays[name] for name in datasets_of(Arrays)}
    attributes = {name: file.attributes[name] for name in open_table(FORMAT_1).file.attributes}
    attributes |= {"format_version": 1, "checksum": checksum(arrays)}
    path.write_bytes(file_image(arrays, attributes, dict.fromkeys(arrays, "")))


def place_in_row(path, rolls, loss):
    arrays = open_table(path).arrays
    return int(arrays.full_dice_starts[rolls] + loss - arrays.full_dice_first_losses[rolls])
