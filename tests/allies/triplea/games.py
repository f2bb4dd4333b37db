"""Small games of our own, as TripleA would have them."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

from battleodds_allies.internal import ruleset_from_bytes

EXAMPLE = Path(__file__).parents[3] / "examples/border_war.xml"
SOLDIER = "attack=1 defense=2 movement=1"


def attachment(kind, owner, options, name="", more=""):
    """`options` are such as "attack=1 bonusType=2:morale"."""
    pairs = (option.split("=") for option in options.split())
    tags = "".join(f'<option name="{key}" value="{value}"/>' for key, value in pairs)
    return (
        f'<attachment name="{name or kind}" attachTo={quoteattr(owner)} {more} '
        f'javaClass="games.strategy.triplea.attachments.{kind}Attachment">{tags}</attachment>'
    )


def support(giver, options, name="Help"):
    usual = "side=offence faction=allied dice=strength bonus=1 number=1 bonusType=help"
    return attachment("UnitSupport", giver, f"{usual} {options}", f"supportAttachment{name}")


def xml(units, *attachments, switches=(), more=""):
    """`units` have their options. A switch is a name that is on, or a name and its value."""
    pairs = ((each, "true") if isinstance(each, str) else each for each in switches)
    return (
        '<?xml version="1.0"?>\n<!DOCTYPE game SYSTEM "game.dtd">\n<game><info name="Ours"/>'
        f"<unitList>{''.join(f'<unit name={quoteattr(name)}/>' for name in units)}</unitList>"
        f"{more}<attachmentList>"
        + "".join(attachment("Unit", name, options) for name, options in units.items())
        + "".join(attachments)
        + "</attachmentList><propertyList>"
        + "".join(f'<property name="{name}" value="{value}"/>' for name, value in pairs)
        + "</propertyList></game>"
    )


WITH_A_BOMB = xml(
    {"pike": SOLDIER, "bomb": f"{SOLDIER} isSuicide=true"},
    more='<map><territory name="Hill"/></map><initialize><unitInitialize>'
    '<unitPlacement unitType="pike" territory="Hill" quantity="3"/>'
    '<unitPlacement unitType="bomb" territory="Hill" quantity="1"/>'
    "</unitInitialize></initialize>",
)


def game(*parts, **others):
    return ruleset_from_bytes("ours.xml", xml(*parts, **others).encode())


def production(**nations):
    """Each nation's prices, by unit."""
    tags = []
    for nation, prices in nations.items():
        tags += [
            f'<productionRule name="{nation}{unit}"><cost resource="PUs" quantity="{price}"/>'
            f'<result resourceOrUnit="{unit}" quantity="1"/></productionRule>'
            for unit, price in prices.items()
        ]
        rules = "".join(f'<frontierRules name="{nation}{unit}"/>' for unit in prices)
        tags.append(f'<productionFrontier name="{nation}">{rules}</productionFrontier>')
        if not nation.startswith("production"):
            tags.append(f'<playerProduction player="{nation}" frontier="{nation}"/>')
    return f"<production>{''.join(tags)}</production>"
