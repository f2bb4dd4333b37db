import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kernel", help="another build of the Axis & Allies kernel to test")


def pytest_configure(config):
    if other := config.getoption("--kernel"):
        from battleodds_allies.engine import _kernel

        _kernel.LIBRARY = other


@pytest.fixture(autouse=True, scope="session")
def _plain_environment(tmp_path_factory):
    """No test may see the developer's own tables or colour settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BATTLEODDS_TABLES", os.fspath(tmp_path_factory.mktemp("user_tables")))
        for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS"):
            patch.delenv(name, raising=False)
        yield
