import pytest


@pytest.fixture
def write(tmp_path):
    """Write a ruleset file, and give its path."""

    def write(content, name="house.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
