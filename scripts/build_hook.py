"""Makes what a package needs and git does not hold: 30 MB of Risk tables, and the kernel."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parent.parent


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    """A wheel gets fresh builds, so that nothing a developer left in the checkout is shipped."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = [str(ROOT / folder) for folder in ("reader", "generator", "scripts")]
        self._scratch, is_editable = Path(tempfile.mkdtemp()), version == "editable"
        self._add_tables(build_data, is_editable=is_editable)
        if self.config.get("kernel"):
            self._add_kernel(build_data, is_editable=is_editable)

    def _add_tables(self, build_data: dict[str, Any], *, is_editable: bool) -> None:
        from battleodds_generator import build

        built = [table.path for table in build(ROOT / "tables" if is_editable else self._scratch)]
        for path in () if is_editable else (*built, ROOT / "tables/array-checksums.txt"):
            build_data["force_include"][str(path)] = f"battleodds/risk/tables/{path.name}"

    def _add_kernel(self, build_data: dict[str, Any], *, is_editable: bool) -> None:
        import kernel

        library = kernel.LIBRARY if is_editable else self._scratch / kernel.LIBRARY.name
        kernel.build(kernel.own_target(), library)
        build_data.update(pure_python=False, tag=f"py3-none-{kernel.platform_tag()}")
        if not is_editable:
            place = kernel.LIBRARY.relative_to(ROOT / "allies").as_posix()
            build_data["force_include"][str(library)] = place

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._scratch)
