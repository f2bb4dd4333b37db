import pytest

from battleodds import TableError
from battleodds_generator import diff
from battleodds_generator.store import hdf5

from ...tables.tools import FORMAT_1


@pytest.mark.parametrize("child", ["import time; time.sleep(60)", "import os; os._exit(139)"])
def test_a_file_that_hangs_or_crashes_the_hdf5_library_is_an_error(table, child, monkeypatch):
    monkeypatch.setattr(hdf5, "_CHILD", child)
    monkeypatch.setattr(hdf5, "_PATIENCE_SECONDS", 0.3)
    table.write_bytes(table.read_bytes() + b"junk")
    with pytest.raises(TableError, match="it stops the HDF5 library"):
        diff(FORMAT_1, table)
