"""The commands and ruleset files in the Axis & Allies pages work as they stand."""

import dataclasses
import doctest
import inspect
import re
import shlex
from pathlib import Path

import pytest

import battleodds_allies as allies
from battleodds_allies import engine
from battleodds_allies._request.options import Options

from ..cli.tools import run

ROOT = Path(__file__).parents[2]
PAGES = "\n".join(page.read_text("utf-8") for page in sorted((ROOT / "docs").glob("allies*.md")))


def blocks(language):
    found = re.findall(rf"^```{language}\n(.*?)^```", PAGES, flags=re.MULTILINE | re.DOTALL)
    assert found
    return found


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
    assert allies.load_ruleset(write(block)).units != allies.load_ruleset().units


@pytest.mark.parametrize("documented", [allies, allies.battle, allies.waves])
def test_docstring_examples_hold(documented):
    failed, attempted = doctest.testmod(inspect.getmodule(documented))
    assert attempted
    assert not failed


def test_every_public_name_is_documented():
    records = [getattr(allies, name) for name in allies.__all__]
    fields = [
        key.name
        for each in filter(dataclasses.is_dataclass, records)
        for key in dataclasses.fields(each)
    ]
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGES))))
    assert not {*allies.__all__, *engine.__all__, *Options.__annotations__, *fields} - in_code
