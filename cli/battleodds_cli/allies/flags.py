"""A flag for each option of a battle."""

import itertools
import re
import shlex
from collections.abc import Callable
from typing import Any

import click

import battleodds_allies as allies
from battleodds_allies.internal import OPTIONS, Option
from battleodds_frontend.allies.typed import parse_option

from ..failure import Failure
from ..options import Callback, option_under, stacked


def _note_position(ctx: click.Context, param: click.Parameter, paths: tuple[str, ...]) -> None:
    ctx.meta["position"] = paths


def _at_position(ctx: click.Context, param: click.Parameter, source: str) -> str | allies.Ruleset:
    paths = ctx.meta["position"]
    return allies.load_ruleset(source, position=paths) if paths else source


ruleset_option = stacked(
    click.option(
        "--ruleset",
        default="1942",
        show_default=True,
        metavar="NAME|FILE",
        callback=_at_position,
        help=f"An edition ({', '.join(allies.editions())}), house rules or a TripleA game.",
    ),
    click.option(
        "--position",
        metavar="FILE",
        multiple=True,
        is_eager=True,
        expose_value=False,
        callback=_note_position,
        help="A position that TripleA exported, for forces such as @France.",
    ),
)

distributions_option = click.option(
    "--distributions",
    is_flag=True,
    help="Also chart the IPC swing of battles in a row, which takes longer.",
)

_METAVARS = {
    "count": "N",
    "chance": "CHANCE",
    "ipc": "IPC",
    "force": "FORCE",
    "order": "UNITS",
    "technologies": "NAMES",
}


def list_option(
    flag: str, metavar: str, text: str, heading: str = "Options", *, required: bool = False
) -> Callable[[Callback], Callback]:
    """A flag for units, an order or technologies, which add up if it is repeated."""

    def joined(ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]) -> str | None:
        return ", ".join(typed) if typed else None

    return option_under(
        heading, flag, metavar=metavar, multiple=True, required=required, callback=joined, help=text
    )


def side_option(flag: str, default: str, text: str) -> Callable[[Callback], Callback]:
    sides = click.Choice(["attacker", "defender"], case_sensitive=False)
    return click.option(flag, type=sides, default=default, show_default=True, help=text)


def _read(ctx: click.Context, param: click.Parameter, typed: str | None) -> object:
    return None if typed is None else parse_option(str(param.name), typed)


def _flag(name: str, option: Option) -> Callable[[Callback], Callback]:
    word, text = name.replace("_", "-"), f"{option.meaning}."
    if option.kind == "switch":
        return option_under(option.group, f"--{word}/--no-{word}", default=None, help=text)
    metavar = _METAVARS.get(option.kind) or "|".join(option.choices)
    if option.kind in ("force", "order", "technologies"):
        return list_option(f"--{word}", metavar, text, option.group)
    return option_under(option.group, f"--{word}", metavar=metavar, callback=_read, help=text)


def _option_flags(*left_out: str) -> Callable[[Callback], Callback]:
    return stacked(*(_flag(name, each) for name, each in OPTIONS.items() if name not in left_out))


def battle_options(*left_out: str) -> Callable[[Callback], Callback]:
    """A flag for every keyword of `battle` but those. Flags that are not given are None."""
    where, drop = (
        "Where the battle is, if only aircraft fight.",
        "Drop states less likely than this.",
    )
    return stacked(
        ruleset_option,
        *[click.option("--sea/--land", default=None, help=where)] * ("sea" not in left_out),
        click.option("--prune", type=float, metavar="CHANCE", help=drop),
        _option_flags(*left_out),
    )


# The flags of a counterattack, for `take_reply`.
counter_options = stacked(
    click.option(
        "--counter",
        metavar="FORCE",
        multiple=True,
        help="The enemy's counterattack, with any flags of its own.",
    ),
    list_option(
        "--reinforcements", "FORCE", "Units that join the survivors before the counterattack."
    ),
    click.option(
        "--counter-options", metavar="FLAGS", help='Flags for the counterattack: "--best-retreat".'
    ),
)


def take_reply(typed: dict[str, Any]) -> dict[str, Any]:
    """Take the counterattack's flags out of those `typed`, and give them as keywords."""
    counter, joining, flags = map(typed.pop, ("counter", "reinforcements", "counter_options"))
    if len(counter) > 1:
        raise Failure("there is one counterattack, so give --counter once, with all its units", 2)
    if not counter:
        if joining is not None or flags is not None:
            flag = "--counter-options" if joining is None else "--reinforcements"
            raise Failure(f"{flag} is for a counterattack, so it needs --counter", 2)
        return {}
    force, own = parse_attack("--counter", counter[0])
    options = parse_flags("--counter-options", flags) | own
    return {"counter": force, "reinforcements": joining, "counter_options": options}


_changes = stacked(
    list_option("--joining", "FORCE", "Units that join the defence before a further wave."),
    list_option("--leaving", "FORCE", "Defenders that leave before it, if they are still there."),
)
# The flags of later waves, for `take_waves`.
wave_options = stacked(
    click.option(
        "--then",
        "later_waves",
        multiple=True,
        metavar="FORCE",
        help='A further wave, with any flags of its own: "2 tanks --rounds 1". May be repeated.',
    ),
    _changes,
)


def take_waves(typed: dict[str, Any]) -> list[allies.Wave]:
    """Take the flags of the waves after the first out of those `typed`."""
    texts, changes = (
        typed.pop("later_waves"),
        given({n: typed.pop(n) for n in ("joining", "leaving")}),
    )
    later = [parse_attack("--then", text, _wave_flags) for text in texts]
    for name in changes:
        if len(later) != 1 or name in later[0][1]:
            example = f'--then "2 tanks --{name} 1 ftr"'
            raise Failure(f"say once which wave --{name} comes before, as in {example}", 2)
    return [allies.Wave(force, **own, **changes) for force, own in later]


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


@click.command(add_help_option=False)
@_option_flags()
def _inner_flags(**options: Any) -> None:
    """Only parses."""


@click.command(add_help_option=False)
@_changes
@_option_flags()
def _wave_flags(**options: Any) -> None:
    """Only parses."""


def parse_flags(flag: str, text: str | None) -> dict[str, Any]:
    """Read the flags of an attack from the value of another `flag`: `--rounds 1 --low-luck`."""
    return _options(flag, text, text, _inner_flags) if text else {}


def parse_attack(
    flag: str, text: str, parser: click.Command = _inner_flags
) -> tuple[str, dict[str, Any]]:
    """Read a force that may be followed by flags: `2 tanks --rounds 1`."""
    force, *flags = re.split(r"(?=--[a-z])", text, maxsplit=1)
    return force, _options(flag, text, "".join(flags), parser)


def _options(flag: str, text: str, flags: str, parser: click.Command) -> dict[str, Any]:
    """A value of several words needs no quotes of its own."""
    try:
        runs = itertools.groupby(shlex.split(flags), key=lambda word: word.startswith("--"))
        words = [
            word for are_flags, run in runs for word in (run if are_flags else [" ".join(run)])
        ]
        return given(parser.make_context(flag, words).params)
    except (click.UsageError, ValueError) as error:
        problem = error.format_message() if isinstance(error, click.UsageError) else error
        raise Failure(f"in {flag} {text!r}: {problem}", 2) from error
