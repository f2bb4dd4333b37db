"""Finding the tables at a path, and describing one."""

from pathlib import Path
from typing import Any

from battleodds import InputError, MissingTableError
from battleodds.internal.risk.locate import as_path, build_command, packaged_folder, user_folder
from battleodds.internal.risk.table import open_table

from ..compute.accuracy import error_bound


def existing(name: str, path: object) -> Path:
    found = as_path(name, path)
    if not (found.is_dir() or found.is_file()):
        raise InputError(f"there is no table file or folder at {found}", name)
    return found


def places(path: object) -> list[Path]:
    """`path`, or with None the folders in which the reader looks."""
    if path is not None:
        return [existing("path", path)]
    folders = (user_folder(), packaged_folder())
    return list(dict.fromkeys(folder.resolve() for folder in folders if folder.is_dir()))


def tables_in(place: Path) -> list[Path]:
    return sorted(place.glob("*.h5")) if place.is_dir() else [place]


def all_tables(searched: list[Path]) -> list[Path]:
    found = [table for place in searched for table in tables_in(place)]
    if not found:
        searched = searched or [user_folder()]
        raise MissingTableError(
            f"there are no tables in {' or '.join(map(str, searched))}. "
            f"Build them with: {build_command(None, searched[0])}"
        )
    return found


def describe(path: Path) -> dict[str, Any]:
    table = open_table(path)
    attributes = table.file.attributes
    return {
        "path": str(path),
        "rules": table.rules.to_dict(),
        "depth": table.arrays.depth,
        "cutoff": attributes["cutoff"],
        "format_version": table.file.format_version,
        "generator_version": attributes["generator_version"],
        "size": len(table.file.image),
        "checksum": attributes["checksum"],
        "extrapolation_error": attributes["extrapolation_error"],
        "error_bound": error_bound(attributes["extrapolation_error"]),
    }
