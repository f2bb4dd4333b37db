import click
import pytest

from battleodds_cli.main import main

from .tools import run

CONTEXT = click.Context(main)
GROUPS = {name: main.get_command(CONTEXT, name) for name in main.list_commands(CONTEXT)}
COMMANDS = [(group, name) for group in GROUPS for name in GROUPS[group].commands]


@pytest.mark.parametrize(("group", "name"), COMMANDS)
def test_every_command_has_json_and_examples(group, name):
    shown = run(group, name, "--help")
    assert "--json" in shown
    assert f"  battleodds {group} {name}" in shown.partition("Examples:")[2]


def test_a_commands_own_flags_come_apart_from_those_for_dice():
    own, _, dice = run("risk", "odds", "--help").partition("Options:")[2].partition("\n\n")
    assert all(flag in own and flag not in dice for flag in ("--keep", "--json", "--help"))
    assert all(flag in dice and flag not in own for flag in ("--capital", "--attack-dice"))
