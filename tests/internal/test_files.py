import subprocess
import sys

import pytest

from battleodds.internal.files import whole_file

KILLED_WRITER = """
import os, pathlib, sys
from battleodds.internal.files import whole_file
with whole_file(pathlib.Path(sys.argv[1])) as file:
    os._exit(9)
"""


def write(path, content=b"new"):
    with whole_file(path) as file:
        file.write(content)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_write_protected_file_is_left_as_it_is(tmp_path):
    path = tmp_path / "kept"
    write(path, b"old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="write-protected"):
        write(path)
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"old", 0o444)
    assert names(tmp_path) == ["kept"]


def test_the_next_writer_removes_what_a_killed_one_left(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED_WRITER, tmp_path / "first"], check=False)
    assert [name.endswith(".partial") for name in names(tmp_path)] == [True]
    (tmp_path / ".mine.partial").touch()
    write(tmp_path / "second")
    assert names(tmp_path) == [".mine.partial", "second"]


def test_a_living_writer_is_left_alone(tmp_path):
    with whole_file(tmp_path / "slow") as file:
        file.write(b"slow")
        write(tmp_path / "quick")
    assert (tmp_path / "slow").read_bytes() == b"slow"
    assert names(tmp_path) == ["quick", "slow"]


def test_writing_on_windows_needs_no_fcntl(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setitem(sys.modules, "fcntl", None)
    write(tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == b"new"
