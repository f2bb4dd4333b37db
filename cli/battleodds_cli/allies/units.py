"""`battleodds allies units`."""

import click
from rich.text import Text

import battleodds_allies as allies
from battleodds_frontend.allies.abilities import abilities, general_rules, technologies

from .. import display
from ..display import table
from ..failure import printable
from ..options import json_option
from .flags import ruleset_option


@click.command(short_help="List an edition's units, technologies and rules.")
@ruleset_option
@json_option
def units(ruleset: str, as_json: bool) -> None:
    """List the units and their spellings, the technologies, and the default orders of loss.

    \b
    Examples:
      battleodds allies units
      battleodds allies units --ruleset 1940
      battleodds allies units --ruleset house_rules.toml --json
    """
    rules = allies.load_ruleset(ruleset)
    if as_json:
        display.print_json(rules.to_dict())
        return
    every = rules.units.values()
    values = [
        (
            unit.name,
            unit.domain,
            *map(str, (unit.cost, unit.attack if unit.can_attack else "-", unit.defence)),
            "; ".join(abilities(unit, rules)),
        )
        for unit in every
    ]
    others = {unit.name: (*unit.spellings, *unit.nicknames) for unit in every}
    spellings = [(name, ", ".join(words)) for name, words in others.items() if words]
    research = [(name, "; ".join(effects)) for name, effects in technologies(rules).items()]
    orders = [(role.replace("_", " "), ", ".join(order)) for role, order in rules.order.items()]
    dice = f"a {rules.faces}-sided die hits on a unit's value or less"
    sections = {
        f"{printable(rules.title)}: {dice}": table(
            "<<>>><", values, ["Unit", "Kind", "Cost", "Attack", "Defence", "Abilities"]
        ),
        "\nRules": table("<<", general_rules(rules).items()),
        "\nTechnologies": table("<<", research or [("none", "")]),
        "\nOther spellings (any letter case, singular or plural)": table("<<", spellings),
        "\nDefault orders of loss": table("<<", orders),
    }
    console = display.console()
    for title, body in sections.items():
        console.print(Text(title, "bold"))
        console.print(body)
