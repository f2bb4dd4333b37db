"""Builds, verifies and compares the Risk tables that `battleodds.risk` reads.

Only the names exported here are for users. Each is imported when it is first used, so that
`compute` also runs where there is no h5py or joblib, as in a browser.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .building import Built, build
    from .comparison.report import DiffReport, diff
    from .verification.report import VerifyReport, verify

__all__ = ["Built", "DiffReport", "VerifyReport", "build", "diff", "verify"]

_HOMES = {
    ".building": ("Built", "build"),
    ".comparison.report": ("DiffReport", "diff"),
    ".verification.report": ("VerifyReport", "verify"),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(home, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
