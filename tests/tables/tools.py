"""Ways to change a table: as a user with h5py would, and as a faulty generator would."""

from pathlib import Path

import h5py

from battleodds.internal.risk.table import open_table
from battleodds_generator.store.checksums import checksum
from battleodds_generator.store.writer import file_image

FORMAT_1 = Path(__file__).parent / "format_1" / "risk-3d6-2d6-defender.h5"
PROJECT_TABLES = Path(__file__).parents[2] / "tables"
NUDGE = 1e-12


def edit(path, name, place, change=NUDGE):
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


def place_in_row(path, rolls, loss):
    arrays = open_table(path).arrays
    return int(arrays.full_dice_starts[rolls] + loss - arrays.full_dice_first_losses[rolls])
