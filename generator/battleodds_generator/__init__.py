"""Builds, verifies and compares the Risk tables that `battleodds.risk` reads."""

from ._build import Built, build
from ._diff import DiffReport, diff
from ._verify import VerifyReport, verify

__all__ = ["Built", "DiffReport", "VerifyReport", "build", "diff", "verify"]
