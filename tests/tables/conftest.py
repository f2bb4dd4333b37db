import shutil

import pytest

from .tools import FORMAT_1


@pytest.fixture
def table(tmp_path):
    """A small table for the classic rules, alone in a folder, to do harm to."""
    (tmp_path / "tables").mkdir()
    return shutil.copy(FORMAT_1, tmp_path / "tables" / FORMAT_1.name)
