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

from environment import PYTHON, ROOT, step, when_changed

WEB = ROOT / "web"
SITE = WEB / "dist"
INPUTS = WEB / ".runtime"

# The first NumPy with a WebAssembly wheel of its own. It must suit the Pyodide in package.json.
NUMPY_VERSION = "2.6.0rc1"
NUMPY_SHA256 = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
NUMPY_TARGET = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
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
    _fetch_numpy()
    tables = ("tables", "build", "--out", str(INPUTS / "tables"), "--depth", str(TABLE_DEPTH))
    step("Building small tables", PYTHON, "-m", "battleodds_cli", *tables, "--force", quiet=True)
    step("Building the site", *in_web, "run", "--silent", "build")


def _fetch_numpy() -> None:
    def wheels() -> list[str]:
        return [hashlib.sha256(wheel.read_bytes()).hexdigest() for wheel in INPUTS.glob("*.whl")]

    if wheels() == [NUMPY_SHA256]:
        return
    shutil.rmtree(INPUTS, ignore_errors=True)
    download = (PYTHON, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:")
    wanted = (*NUMPY_TARGET, f"numpy=={NUMPY_VERSION}", "--dest", str(INPUTS))
    step("Fetching NumPy for WebAssembly", *download, *wanted)
    if wheels() != [NUMPY_SHA256]:
        sys.exit(f"The NumPy wheel in {INPUTS} does not have the pinned SHA-256.")


def chromium() -> str:
    """The browser for tests and benchmarks."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    for path in filter(None, map(shutil.which, names)):
        return path
    sys.exit("Chromium is not on the PATH. Install it, or name it in $CHROMIUM.")


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(_QuietHandler, directory=str(folder)))
