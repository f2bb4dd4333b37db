"""`battleodds allies advise`."""

from typing import Any

import click

import battleodds_allies as allies
from battleodds_frontend.allies import retreats

from .. import display
from ..options import CountsCommand, json_option
from . import flags, sections


@click.command(cls=CountsCommand, short_help="Press on or retreat, from the position on the board?")
@click.argument("attacker")
@click.argument("defender")
@flags.ruleset_option
@flags.sea_option
@flags.attack_options_but("rounds")
@flags.counter_options
@flags.prune_option
@json_option
def advise(attacker: str, defender: str, ruleset: str, as_json: bool, **typed: Any) -> None:
    """Press on or retreat? A round has ended with ATTACKER and DEFENDER left.

    With no retreat option, the choice with the better mean IPC swing wins.

    \b
    Examples:
      battleodds allies advise "1 inf, 2 tanks" "4 inf"
      battleodds allies advise "2 tanks, 2 ftr" "3 inf" --protect-air 10%
      battleodds allies advise "3 tanks" "1 inf" --counter "4 inf, 2 art"
    """
    reply, rules = flags.take_reply(typed), allies.load_ruleset(ruleset)
    with display.progress("Solving") as progress:
        options = flags.given(typed) | reply
        advice = allies.advise(attacker, defender, ruleset=rules, progress=progress, **options)
    if as_json:
        display.print_json(advice.to_dict())
    else:
        _print_advice(advice, rules)


def _print_advice(advice: allies.Advice, rules: allies.Ruleset) -> None:
    console, result = display.console(), advice.pressing_on
    forces = [("Attacker", result.attacker), ("Defender", result.defender)]
    reply = [("Counterattack", advice.counter), ("Reinforcements", advice.reinforcements)]
    forces += [each for each in reply if each[1]]
    sections.heading(console, rules, f"{sections.where(result)}, after a round", forces)
    sections.section(console, retreats.headline(advice))
    worths = display.table("<>", retreats.worths(advice).items())
    value = ", counting the territory's value" if result.options["territory_value"] else ""
    sections.section(console, f"Mean IPC from here on{value}", worths)
    sections.chances(console, "If the attacker presses on", {}, retreats.prospects(advice, rules))
    sections.when_to_retreat(console, result, "in later rounds")
    options = {"": result.options}
    if advice.counter_options:
        options["Counterattack"] = advice.counter_options
    sections.question(console, rules, options, result.notes)
