"""The import rules that the layers in pyproject.toml cannot express."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = {path.parent.name: path.parent for path in ROOT.glob("*/battleodds*/__init__.py")}
SCRIPTS = [*ROOT.glob("scripts/**/*.py"), *ROOT.glob("examples/*.py")]
PAGE = [*ROOT.glob("web/python/**/*.py"), *ROOT.glob("web/build/*.py")]
HOST = """
import importlib, os, pkgutil, signal, sys, warnings
import numpy as np
def host():
    signals = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
    return dict(os.environ), os.getcwd(), list(sys.path), signals, np.geterr(), sys.excepthook
import click, h5py, joblib, matplotlib.figure, rich
before = host()
for package in map(importlib.import_module, sys.argv[1:]):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
assert host() == before
"""


def imported(path):
    """The dotted name of everything that a file imports by an absolute name."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_private(name):
    return any(part.startswith("_") and not part.endswith("__") for part in name.split("."))


@pytest.mark.parametrize("owner", [*PACKAGES, "scripts", "page"])
def test_nobody_imports_another_package_s_private_names(owner):
    files = {"scripts": SCRIPTS, "page": PAGE}.get(owner) or list(PACKAGES[owner].rglob("*.py"))
    names = [(path.name, name) for path in files for name in imported(path)]
    others = [
        (file, name) for file, name in names if name.split(".")[0] in PACKAGES.keys() - {owner}
    ]
    assert names
    assert [(file, name) for file, name in others if is_private(name)] == []


def test_the_page_does_not_import_the_command():
    packages = {name.split(".")[0] for path in PAGE for name in imported(path)}
    assert "battleodds_frontend" in packages
    assert "battleodds_cli" not in packages


def test_the_calculator_goes_into_the_engine_by_its_door():
    graph = grimp.build_graph("battleodds_allies", cache_dir=None)
    rooms = graph.find_descendants("battleodds_allies.engine")
    importers = {each for room in rooms for each in graph.find_modules_that_directly_import(room)}
    assert importers - rooms == {"battleodds_allies.engine"}


def test_there_is_no_circle_of_imports():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 100


def test_importing_changes_nothing_in_the_host_process():
    subprocess.run([sys.executable, "-c", HOST, *PACKAGES], check=True)
