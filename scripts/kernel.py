"""Compiles the Axis & Allies kernel, with the C compiler from the `ziglang` package.

python scripts/kernel.py [TARGET FILE]    by default, for this Python and into the package
"""

from __future__ import annotations

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "allies/battleodds_allies/engine/kernel"
LIBRARY = FOLDER / ("libkernel.dll" if sys.platform == "win32" else "libkernel.so")
WEB_TARGET = "wasm32-emscripten"
OLDEST_MACOS = "11.0"

# No fused multiply-add, so that every processor rounds alike; no C library, so any system will do.
FLAGS = [
    *("-std=c11", "-O3", "-g0", "-ffp-contract=off", "-fPIC", "-fvisibility=hidden"),
    *("-nostdlib", "-fno-builtin", "-fno-stack-protector", "-fno-stack-check"),
    *("-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"),
]
_WEB_FEATURES = "mvp+mutable_globals+sign_ext+simd128"  # no more than the oldest browsers have
_PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64", "win32": "x86"}
_PORTABLE_LINUX = ("linux-x86_64", "linux-aarch64")


def sources() -> list[Path]:
    """All that the library is made from."""
    return [*sorted(FOLDER.glob("*.[ch]")), Path(__file__)]


def own_target() -> str:
    """This Python's platform, as the compiler names it."""
    processor = _PROCESSORS.get(_processor(), _processor())
    if sys.platform == "win32":
        return f"{processor}-windows-gnu"
    if sys.platform == "darwin":
        return f"{processor}-macos.{OLDEST_MACOS}"
    return f"{processor}-linux" if sysconfig.get_platform() in _PORTABLE_LINUX else "native"


def platform_tag() -> str:
    """The wheel's. The kernel uses neither Python's interface nor a C library."""
    if sys.platform == "darwin":
        return f"macosx_{OLDEST_MACOS.replace('.', '_')}_{_processor()}"
    if sysconfig.get_platform() in _PORTABLE_LINUX:
        return f"manylinux_2_17_{_processor()}.musllinux_1_1_{_processor()}"
    return sysconfig.get_platform().replace("-", "_").replace(".", "_")


def _processor() -> str:
    # A universal build of Python for macOS names no one processor.
    is_mac = sys.platform == "darwin"
    return platform.machine() if is_mac else sysconfig.get_platform().split("-")[-1]


def build(target: str, library: Path) -> None:
    """The file is replaced whole, as a running program may have the old one mapped."""
    files = [source for source in sources() if source.suffix == ".c"]
    with tempfile.TemporaryDirectory(dir=library.parent) as scratch:
        caches = dict.fromkeys(["ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"], scratch)

        def zig(*arguments: str | Path) -> None:
            command = [sys.executable, "-m", "ziglang", *map(str, arguments)]
            subprocess.run(command, cwd=scratch, env=os.environ | caches, check=True)

        cc = ("cc", "-target", target, *FLAGS)
        if target == WEB_TARGET:
            for file in files:
                zig(*cc, f"-mcpu={_WEB_FEATURES}", "-c", file, "-o", f"{file.stem}.o")
            objects = (f"{file.stem}.o" for file in files)
            zig(
                "wasm-ld",
                "--experimental-pic",
                "-shared",
                "--no-entry",
                "-s",
                *objects,
                "-o",
                library.name,
            )
        else:
            zig(*cc, "-mcpu=baseline", "-shared", "-s", *files, "-o", library.name)
        (Path(scratch) / library.name).replace(library)


if __name__ == "__main__":
    target, library = sys.argv[1:] or (own_target(), str(LIBRARY))
    build(target, Path(library).resolve())
