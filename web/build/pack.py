"""Runs under Pyodide at build time: packs the Python that the page needs, trimmed and compiled.

Compiling is most of a cold start in the browser, and bytecode must come from the very Python that
will run it. The project is mounted at /project, and the archives are written to /out.
"""

import importlib.util
import io
import json
import marshal
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

PROJECT = Path("/project")
INPUTS = PROJECT / "web/.runtime"
OUT = Path("/out")
HOME = Path("/packages")  # where the page unpacks them

GAMES = ("risk", "allies")
SOURCES = (
    ("reader", "battleodds/**/*"),
    ("allies", "battleodds_allies/**/*"),
    ("planner", "battleodds_planner/**/*"),
    ("frontend", "battleodds_frontend/**/*"),
    # Of the generator, only what builds a table for other dice in memory.
    ("generator", "battleodds_generator/__init__.py"),
    ("generator", "battleodds_generator/compute/**/*"),
    ("web/python", "bridge/**/*"),
)
PACKED_SUFFIXES = {".py", ".toml", ".json", ".txt"}

UNUSED_IN_WHEELS = re.compile(
    r"numpy/(_pyinstaller|conftest|core|ctypeslib|doc|f2py|fft|polynomial|random|testing)\b"
    r"|charset_normalizer/(cli/|__main__)"
    r"|.*(/tests/|_tests\.|/lapack_lite\.)"
)
UNUSED_STANDARD = {
    "_pyrepl", "argparse.py", "dbm", "doctest.py", "email", "encodings", "html", "http",
    "imaplib.py", "mailbox.py", "multiprocessing", "optparse.py", "pdb.py", "pickletools.py",
    "pydoc.py", "unittest", "wsgiref", "xml", "xmlrpc",
}  # fmt: skip
# Of those, what reads the files that users bring.
USED_STANDARD = re.compile(r"encodings/(ascii|cp1252|cp437|utf)|xml/(__init__|etree/|parsers/)")

Entry = tuple[str, bytes]


def compiled(name: str, source: bytes) -> Entry:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def wheel_files() -> Iterator[Entry]:
    for path in INPUTS.glob("*.whl"):
        with zipfile.ZipFile(path) as wheel:
            for name in wheel.namelist():
                is_needed = name.endswith((".py", ".so")) and not UNUSED_IN_WHEELS.match(name)
                if is_needed or "/licenses/" in name:
                    yield name, wheel.read(name)


def project_files() -> Iterator[Entry]:
    for folder, pattern in SOURCES:
        for path in (PROJECT / folder).glob(pattern):
            if path.suffix in PACKED_SUFFIXES:
                yield str(path.relative_to(PROJECT / folder)), path.read_bytes()
    for table in (INPUTS / "tables").glob("*.h5"):
        yield f"battleodds/risk/tables/{table.name}", table.read_bytes()
    yield "battleodds_allies/engine/kernel/libkernel.so", (INPUTS / "libkernel.so").read_bytes()


def standard_files(path: str) -> Iterator[Entry]:
    """Modules that are loaded by now are compiled; source is smaller, for the rest."""
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(path) as library:
        for name in library.namelist():
            if f"{path}/{name}" in loaded:
                # Pyodide reads its own docstrings.
                is_pyodide = name.startswith(("pyodide", "_pyodide"))
                yield (
                    (name, library.read(name)) if is_pyodide else compiled(name, library.read(name))
                )
            elif name.split("/")[0] not in UNUSED_STANDARD or USED_STANDARD.match(name):
                yield name, library.read(name)


def write_zip(path: Path, entries: Iterable[Entry]) -> None:
    """Sorted and undated, so that the same sources make the same release."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(entries):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def write_tar(path: Path, entries: Iterable[Entry]) -> None:
    """Gzipped, and likewise. Under its usual suffix some hosts would unzip it on the way."""
    # Imported this late so as not to count among the modules that the page needs.
    import gzip
    import tarfile

    with (
        gzip.GzipFile(path, "wb", compresslevel=6, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w", format=tarfile.USTAR_FORMAT) as archive,
    ):
        for name, content in sorted(entries):
            header = tarfile.TarInfo(name)
            header.size = len(content)
            archive.addfile(header, io.BytesIO(content))


def main() -> None:
    OUT.mkdir()
    files = (*wheel_files(), *project_files())
    entries = dict(compiled(*entry) if entry[0].endswith(".py") else entry for entry in files)
    for name, content in entries.items():
        (HOME / name).parent.mkdir(parents=True, exist_ok=True)
        (HOME / name).write_bytes(content)
    sys.path.insert(0, str(HOME))
    importlib.import_module("bridge.warming").warm_up()
    facts = {game: importlib.import_module(f"bridge.{game}.facts").facts() for game in GAMES}
    library = next(path for path in sys.path if path.endswith(".zip"))
    write_zip(OUT / "stdlib.zip", standard_files(library))

    # The page links the compiled parts before Python starts, which then only looks for their names.
    libraries = {}
    for name in [name for name in entries if name.endswith(".so")]:
        libraries[str(HOME / name)] = alone = f"{Path(name).name.split('.')[0].lstrip('_')}.wasm"
        (OUT / alone).write_bytes(entries[name])
        entries[name] = b""
    write_tar(OUT / "packages.bin", entries.items())
    (OUT / "found.json").write_text(json.dumps({"facts": facts, "libraries": libraries}))


main()
