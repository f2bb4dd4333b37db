"""`battleodds allies units`."""

import click

import battleodds_allies as allies
from battleodds_frontend.allies.abilities import units_report

from ..output import Output, output_options
from .flags import ruleset_option


@click.command(short_help="List an edition's units, technologies and rules.")
@ruleset_option
@output_options()
def units(out: Output, ruleset: str) -> None:
    """List the units and their spellings, the technologies, and the default orders of loss.

    For a TripleA game, it also lists the units and rules that are not modelled.

    \b
    Examples:
      battleodds allies units
      battleodds allies units --ruleset 1940
      battleodds allies units --ruleset house_rules.toml --json
      battleodds allies units --ruleset ww2global40_balanced.xml
    """
    rules = allies.load_ruleset(ruleset)
    out.show(lambda full: units_report(rules), rules.to_dict)
