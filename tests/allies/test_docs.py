"""The Axis & Allies pages describe all that is public, and their examples work as they stand."""

import dataclasses
import inspect
import re
import runpy
import shlex
from pathlib import Path

import pytest

import battleodds_allies as allies
from battleodds_allies import engine
from battleodds_allies.internal import OPTIONS

from ..cli.tools import run

ROOT = Path(__file__).parents[2]
PAGES = [page.read_text("utf-8") for page in sorted((ROOT / "docs").glob("allies*.md"))]
PUBLIC = {name: getattr(module, name) for module in (allies, engine) for name in module.__all__}
# These have tables headed "`Name` attribute". Others may be described in prose.
TABULATED = [
    *("Result", "Outcome", "RoundSummary", "RetreatLine", "RetreatSummary", "SummaryLine"),
    *("Advice", "Wave", "WavesResult", "TradeResult", "InvasionResult", "Landing"),
    "Allocation",
]


def blocks(language):
    pattern = rf"^```{language}\n(.*?)^```"
    found = re.findall(pattern, "\n".join(PAGES), flags=re.MULTILINE | re.DOTALL)
    assert found
    return found


def tables():
    """Each table, as rows of cells, without the rule under its headings."""
    for text in re.findall(r"(?:^\|.*\n)+", "\n".join(PAGES), flags=re.MULTILINE):
        headings, _, *rows = (line[2:-2].split(" | ") for line in text.splitlines())
        yield headings, rows


def names_in(text):
    """The names that stand as code of their own, such as `name`, `name(…)` or `call(name=1)`."""
    code = re.findall(r"`([^`\n]+)`", text)
    pattern = r"^\[?(?:\w+\.)*(\w+)(?:\]?$| ?[=(.:])|(\w+)="
    return {first or keyword for span in code for first, keyword in re.findall(pattern, span)}


def attributes(record):
    return {field.name for field in dataclasses.fields(record)}


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[20:60])
def test_commands_print_what_the_page_says(block, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    command, *shown = block.splitlines()
    printed = iter(run(*shlex.split(command.removeprefix("$ battleodds "))).splitlines())
    for line in shown:
        assert line == "..." or line in printed


@pytest.mark.parametrize("block", blocks("toml"), ids=lambda block: block[:40])
def test_ruleset_files_load(block, write):
    def rules(ruleset):
        return ruleset.to_dict() | {"name": None, "title": None, "file": None}

    assert rules(allies.load_ruleset(write(block))) != rules(allies.load_ruleset())


def test_the_example_of_another_game(capsys):
    """A stone kills 1 time in 10. Then the chariot hits 6 times in 10, and the slinger 2."""
    runpy.run_path(str(ROOT / "examples" / "skirmish.py"))
    assert capsys.readouterr().out.startswith(
        f"[0 1] v [0 0]: {0.9 * 0.6 * 0.8 / (1 - 0.4 * 0.8):.2%}"
    )


def test_the_table_of_options_is_the_librarys():
    (rows,) = (rows for headings, rows in tables() if headings == ["Option", "Takes", "Meaning"])
    listed = [(name, takes.lower(), meaning) for name, takes, meaning in rows]
    assert listed == [(f"`{name}`", each.kind, each.meaning) for name, each in OPTIONS.items()]


def test_the_docstring_has_every_option():
    lines = inspect.getdoc(allies.battle).splitlines()
    assert lines[-len(OPTIONS) :] == [f"{name}: {each.meaning}." for name, each in OPTIONS.items()]


@pytest.mark.parametrize("name", TABULATED)
def test_a_records_table_has_its_attributes_and_no_others(name):
    listed = [
        names_in(row[0])
        for headings, rows in tables()
        if name in names_in(headings[0]) and headings[0].endswith(" attribute")
        for row in rows
    ]
    assert set().union(*listed) == attributes(PUBLIC[name])


@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - TABULATED))
def test_a_public_name_is_described_with_its_attributes(name):
    pages = [names for names in map(names_in, PAGES) if name in names]
    assert pages
    if dataclasses.is_dataclass(PUBLIC[name]):
        assert min((attributes(PUBLIC[name]) - names for names in pages), key=len) == set()


@pytest.mark.parametrize("name", [name for name in allies.__all__ if name.islower()] + TABULATED)
def test_a_public_name_has_an_example(name):
    assert ">>>" in PUBLIC[name].__doc__
