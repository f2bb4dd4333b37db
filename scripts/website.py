"""Builds the static site, and serves it on this machine."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import kernel
from environment import PYTHON, ROOT, TABLES, build_kernel, step, when_changed

WEB = ROOT / "web"
SITE = WEB / "dist"
INPUTS = WEB / ".runtime"

# What the page's Python needs: each wheel's platform and SHA-256. This is the first NumPy with a
# WebAssembly wheel of its own, and it must suit the Pyodide in package.json.
WHEELS = {
    "numpy==2.6.0rc1": (
        "pyemscripten_2026_0_wasm32",
        "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
    ),
    "charset-normalizer==3.5.3": (
        "any",
        "96e268b0cbda016ac519513294fcd17032264085b600abaac58b93049477e132",
    ),
}
PYODIDE_PYTHON = "3.14"
# A twelfth of the standard tables' size, and still within 1e-12.
TABLE_DEPTH = 150


def npm() -> str:
    found, node = shutil.which("npm"), shutil.which("node")
    version = subprocess.check_output([node, "--version"], text=True) if node else "v0.0"
    if not found or tuple(map(int, version[1:].split(".")[:2])) < (20, 19):
        sys.exit("Building the web page needs Node.js 20.19 or newer, with npm.")
    return found


def build() -> None:
    in_web = (npm(), "--prefix", str(WEB))
    with when_changed(WEB / "node_modules/installed.stamp", [WEB / "package-lock.json"]) as changed:
        if changed:
            step("Installing the page's packages", *in_web, "ci", "--ignore-scripts")
    _fetch_wheels()
    build_kernel(kernel.WEB_TARGET, INPUTS / "libkernel.so")
    _precompute()
    step("Building the site", *in_web, "run", "--silent", "build")


def _precompute() -> None:
    """The page's tables, and the grids that it looks up while Python starts."""
    sources = [TABLES / "array-checksums.txt", Path(__file__), *ROOT.glob("generator/*/grids.py")]
    with when_changed(INPUTS / "precomputed.stamp", sources) as changed:
        if not changed:
            return
        tables, grids = INPUTS / "tables", INPUTS / "grids"
        for folder in (tables, grids):
            shutil.rmtree(folder, ignore_errors=True)
        options = ("tables", "build", "--out", str(tables), "--depth", str(TABLE_DEPTH))
        step("Building small tables", PYTHON, "-m", "battleodds_cli", *options, quiet=True)
        step("Exporting grids", PYTHON, "-m", "battleodds_generator.grids", str(grids))


def _fetch_wheels() -> None:
    def are_pinned() -> bool:
        found = {hashlib.sha256(wheel.read_bytes()).hexdigest() for wheel in INPUTS.glob("*.whl")}
        return found == {digest for _, digest in WHEELS.values()}

    if are_pinned():
        return
    shutil.rmtree(INPUTS, ignore_errors=True)
    download = (PYTHON, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:")
    for wheel, (platform, _) in WHEELS.items():
        target = ("--platform", platform, "--python-version", PYODIDE_PYTHON)
        step(f"Fetching {wheel} for the page", *download, *target, wheel, "--dest", str(INPUTS))
    if not are_pinned():
        sys.exit(f"A wheel in {INPUTS} does not have the pinned SHA-256.")


def chromium() -> dict[str, Any]:
    """How Playwright is to launch the browser for tests and benchmarks."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    for path in filter(None, map(shutil.which, names)):
        return {"executable_path": path, "args": ["--disable-background-networking"]}
    sys.exit("Chromium is not on the PATH. Install it, or name it in $CHROMIUM.")


class Handler(SimpleHTTPRequestHandler):
    # Python would ask the platform, and Windows' registry may call a script plain text.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".json": "application/json",
        ".png": "image/png",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def log_message(self, format: str, *args: Any) -> None:
        pass


def server(folder: Path, port: int, handler: type[Handler] = Handler) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(handler, directory=str(folder)))
