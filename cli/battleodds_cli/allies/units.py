"""`battleodds allies units`."""

from collections.abc import Iterator

import click
from rich.text import Text

import battleodds_allies as allies

from .. import display
from ..display import table
from ..failure import printable
from ..options import json_option
from .flags import ruleset_option


@click.command()
@ruleset_option
@json_option
def units(ruleset: str, as_json: bool) -> None:
    """List the units, their values and spellings, and the default orders of loss.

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
            "; ".join(_abilities(unit)),
        )
        for unit in every
    ]
    spellings = [(unit.name, ", ".join(unit.spellings)) for unit in every if unit.spellings]
    orders = [(role.replace("_", " "), ", ".join(order)) for role, order in rules.order.items()]
    dice = f"a {rules.faces}-sided die hits on a unit's value or less"
    sections = {
        f"{printable(rules.title)}: {dice}": table(
            "<<>>><", values, ["Unit", "Kind", "Cost", "Attack", "Defence", "Abilities"]
        ),
        "\nOther spellings (any letter case, singular or plural)": table("<<", spellings),
        "\nDefault orders of loss": table("<<", orders),
    }
    console = display.console()
    for title, body in sections.items():
        console.print(Text(title, "bold"))
        console.print(body)


def _abilities(unit: allies.UnitType) -> Iterator[str]:
    shots = "a die an aircraft" if unit.anti_air_shots == "each" else f"{unit.anti_air_shots} dice"
    for is_able, text in [
        (unit.hit_points > 1, f"takes {unit.hit_points} hits"),
        (unit.bombard, f"bombards at {unit.bombard}"),
        (unit.anti_air, f"anti-air at {unit.anti_air}, {shots}"),
        (unit.first_strike, "strikes first"),
        (unit.submerges, "submerges"),
        (unit.evades_aircraft, "evades aircraft"),
        (not unit.hits_aircraft, "cannot hit aircraft"),
        (unit.detects, "detects submarines"),
        (unit.lost_last, "lost last"),
        (not unit.takes_hits, "takes no hits"),
        (not unit.defends_at_sea, "cannot defend at sea"),
    ]:
        if is_able:
            yield text
    for supports, when in [(unit.supports, ""), (unit.supports_in_defence, " in defence")]:
        if supports:
            yield "supports " + " or ".join(f"{name} +{n}" for name, n in supports.items()) + when
