"""The question as it was understood: a report's title, its notes, and what it was given."""

from collections.abc import Mapping, Sequence
from typing import Any

import battleodds_allies as allies
from battleodds.internal.names import listed
from battleodds_allies.internal import DEFAULT_PRUNE, OPTIONS, in_words

Force = Mapping[str, int]

_ORDERS = "attacker_order", "defender_order"
_USUALLY_PRUNED = 1e-9  # at most; more than this is worth a note


def versus(
    attacker: Force, defender: Force, counter: Force | None = None, joining: Force | None = None
) -> str:
    return f"{in_words(attacker)} v {in_words(defender)}{reply(counter, joining)}"


def reply(counter: Force | None, joining: Force | None) -> str:
    clauses = {"reinforced": joining, "countered": counter}
    return "".join(f"; {how} by {in_words(force)}" for how, force in clauses.items() if force)


def wave(force: Force, joining: Force, leaving: Force) -> str:
    changes = {"withdraws": leaving, "gains": joining}
    said = [f"{does} {in_words(units)}" for does, units in changes.items() if units]
    return in_words(force) + f" (once the defence {' and '.join(said)})" * bool(said)


def where(sea: bool) -> str:
    return "at sea" if sea else "on land"


def notes(
    battles: Mapping[str, allies.Result | None], pruned: float, said: Sequence[str] = ()
) -> list[str]:
    """Those of each battle but those `said`, under its name unless all the battles have it."""
    fought = {
        name: [note for note in battle.notes if note not in said]
        for name, battle in battles.items()
        if battle
    }
    shared = [note for notes in fought.values() for note in notes if len(fought) > 1]
    shared = [note for note in dict.fromkeys(shared) if shared.count(note) == len(fought)]
    found = shared + [
        f"{name}: {note}" if name else note
        for name, notes in fought.items()
        for note in notes
        if note not in shared
    ]
    return found + [on_pruning(pruned)] * (pruned > _USUALLY_PRUNED)


def on_pruning(pruned: float) -> str:
    return f"Outcomes with a total chance of {pruned:.1e} were pruned."


def given(
    rules: allies.Ruleset, place: str, battles: Mapping[str, Mapping[str, Any]]
) -> dict[str, str]:
    """The rules, and the options of each battle under its name, as they would be typed."""
    chosen = (
        "" if rules is allies.load_ruleset() else f" ({_flag('ruleset', rules.file or rules.name)})"
    )
    rows = {"Rules": f"{rules.title}{chosen}, {place}"}
    for battle, options in battles.items():
        attacker, defender = (_order(options.get(name) or (), rules) for name in _ORDERS)
        attacker, defender = (  # a side that chooses has one only to settle ties
            "" if options.get("best_losses") in (side, "both") else order
            for side, order in (("attacker", attacker), ("defender", defender))
        )
        if not battle:
            rows |= {"Attacker's order of loss": attacker, "Defender's order of loss": defender}
        elif attacker or defender:
            rows[f"{battle}, orders of loss"] = f"{attacker or 'none'} v {defender or 'none'}"
        rows[f"{battle}, options" if battle else "Options"] = flags(options, rules)
    return {label: text for label, text in rows.items() if text}


def _order(entries: Sequence[str], rules: allies.Ruleset) -> str:
    """In an order that was worked out, kinds that take turns to go are named once."""
    kinds = [entry.rpartition(" ")[2] for entry in entries]
    parts: list[str] = []
    start = 0
    while start < len(entries):
        end = start + 1
        if rules.weakest_first and entries[start].startswith("all but "):
            while {*kinds[start:end]} & {*kinds[end:]}:
                end += 1
        turns = list(dict.fromkeys(kinds[start:end]))
        is_long = end - start > len(turns) + 1
        parts += [f"{listed(turns)} by turns"] if is_long else entries[start:end]
        start = end
    return ", ".join(parts)


def flags(options: Mapping[str, Any], rules: allies.Ruleset) -> str:
    """Those that are not at their defaults, but for the orders of loss. A purchase has more."""
    # Any other value is a default if it is false or empty. But for these a 0 says something.
    defaults: dict[str, object] = dict.fromkeys(
        ("retreat_at", "landed_units", "scrambled", "budget", "most_units")
    )
    defaults |= {"low_luck": rules.low_luck, "lone_aa_fires": rules.lone_aa_fires}
    defaults |= {"low_luck_aa": options.get("low_luck", rules.low_luck) or rules.low_luck_aa}
    defaults |= {"prune": DEFAULT_PRUNE}
    found = []
    for name, value in options.items():
        kind = OPTIONS[name].kind if name in OPTIONS else name
        if value is None or kind == "order":
            continue
        if kind == "chance":
            found.append(_flag(name, f"{100 * value:.12g}%"))
        elif value != defaults[name] if name in defaults else value:
            found.append(_flag(name, value))
    return " ".join(found)


def _flag(name: str, value: object) -> str:
    word = name.replace("_", "-")
    match value:
        case bool():
            return f"--{word}" if value else f"--no-{word}"
        case dict():
            text = ", ".join(unit if n is None else f"{n} {unit}" for unit, n in value.items())
        case list() | tuple():
            text = ", ".join(value)
        case _:
            text = value if isinstance(value, str) else f"{value:.12g}"
    return f'--{word} "{text}"' if " " in text else f"--{word} {text}"
