"""Advice on retreating: the short summary, and the answer for the position on the board."""

import battleodds_allies as allies
from battleodds_allies.internal import in_words

from ..report import Facts, Part, Report, Section, Table, Text
from ..wording import percent
from . import echo
from .figures import captures, honest, swing

_ALL_COVERED = 0.9999


def when_to_retreat(
    result: allies.Result, prefix: str = "", advised: bool = False
) -> list[Section]:
    """One section, if a rule looks ahead. An `advised` battle can be asked about by position."""
    summary, rounds = result.retreat_summary, result.options["rounds"]
    if not summary:
        return []
    if not summary.lines:
        never = f"Never retreat before round {rounds} ends." if rounds else "Never retreat."
        return [Section("When to retreat", [Text(never)])]
    how = "After each round, retreat if a line fits, and otherwise press on."
    how += f" After round {rounds}, retreat in any case." * bool(rounds)
    share = f"{percent(summary.covers, certain_possible=False)} of battles"
    share = "every battle" if summary.covers == 1 and result.complete else share
    rows = [
        (
            honest(f"{prefix}retreat_line_{place}", line.chance, result.complete),
            in_words(line.attackers) + " or less" * line.or_less,
            line.condition,
        )
        for place, line in enumerate(summary.lines)
    ]
    parts: list[Part] = [
        Text(f"{how} That covers {share}. Each line has the chance of retreating by it."),
        Table("><<", ["Chance", "With", "Retreat from"], rows),
    ]
    if advised and summary.covers < _ALL_COVERED:
        ask = 'For any other position, ask "Press on or retreat?"'
        parts.append(Text(ask, command="allies advise"))
    return [Section("When to retreat", parts)]


def advice_report(advice: allies.Advice, rules: allies.Ruleset, full: bool = False) -> Report:
    result = advice.pressing_on
    # The chances that the retreat rules look at.
    destroys = result.attacker_wins + result.both_destroyed
    chances = [
        honest("pressing_destroys", destroys, result.complete, "Destroys the defender")
        if result.sea
        else captures(result, rules, "pressing_captures")
    ]
    next_round = {"next_round_wipes_out": "The next round wipes out the defender"}
    if any(rules.units[name].domain == "air" for name in result.attacker_wiped_out):
        next_round["next_round_costs_aircraft"] = "The next round costs an aircraft"
    chances += [honest(n, getattr(advice, n), result.complete, s) for n, s in next_round.items()]
    prospects: list[Part] = [
        Table("<>", (), [(each.label, each) for each in chances]),
        Text("That is for one round. These figures allow for a retreat after it.", aside=True),
    ]
    later = [
        Section(f"{each.title} later", each.parts) for each in when_to_retreat(result, "later_")
    ]
    battles = {"": result.options, "Counterattack": advice.counter_options}
    return Report(
        echo.versus(result.attacker, result.defender, advice.counter, advice.reinforcements),
        choice(advice, bool(result.options["territory_value"])),
        [Section("If the attacker presses on", prospects), *later * full],
        echo.notes({"": result}, result.pruned),
        echo.given(rules, f"{echo.where(result.sea)}, after a round", battles),
        abridged=bool(later) and not full,
    )


def choice(advice: allies.Advice, with_territory: bool) -> list[Part]:
    """What to do, and what each choice is worth."""
    note = "IPC from here on" + ", with the territory's value" * with_territory
    worths = [swing("pressing_worth", advice.pressing_worth, "Pressing on", note)]
    if advice.retreating_worth is not None:
        worths.append(swing("retreating_worth", advice.retreating_worth, "Retreating", note))
    return [Text(lead=_verdict(advice)), Facts(worths)]


def _verdict(advice: allies.Advice) -> str:
    if advice.retreating_worth is None:
        if not advice.over:
            return "Press on: no unit may leave this landing."
        return "There is no choice to make: no more dice are thrown."
    lead = advice.pressing_worth - advice.retreating_worth
    action, gain = ("Retreat", -lead) if advice.retreat else ("Press on", lead)
    if abs(gain) < 0.005:
        return f"{action}, though both choices are worth about the same."
    if gain > 0:
        return f"{action}: on average that is {gain:.2f} IPC better."
    return f"{action}, by your retreat rules, though on average that is {-gain:.2f} IPC worse."
