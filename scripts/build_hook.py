"""Runs the generator when a package is built, which keeps 30 MB of tables out of git."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parent.parent


class TablesHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = [str(ROOT / "reader"), str(ROOT / "generator")]
        from battleodds_generator import build

        self._scratch = Path(tempfile.mkdtemp())
        if version == "editable":
            build(ROOT / "tables")
            return
        # A fresh build, so that nothing a developer left in tables/ is shipped.
        shipped = [table.path for table in build(self._scratch)] + [
            ROOT / "tables/array-checksums.txt"
        ]
        for path in shipped:
            build_data["force_include"][str(path)] = f"battleodds/risk/tables/{path.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._scratch)
