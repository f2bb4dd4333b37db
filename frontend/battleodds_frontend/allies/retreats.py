"""Advice on retreating: the short summary, and the answer for the position on the board."""

import battleodds_allies as allies

from ..wording import percent
from . import wording

NEVER = "Never retreat."
SUMMARY_HEADINGS = ("Chance", "With", "Retreat from")


def summary_rows(result: allies.Result) -> list[tuple[str, str, str]]:
    return [
        (
            percent(wording.honest(line.chance, result.complete)),
            wording.force(line.attackers) + " or less" * line.or_less,
            line.condition,
        )
        for line in (result.retreat_summary.lines if result.retreat_summary else ())
    ]


def instructions(result: allies.Result) -> str:
    """How to use the summary, and how far it can be trusted."""
    summary, rounds = result.retreat_summary, result.options["rounds"]
    assert summary is not None
    if not summary.lines:
        return f"Never retreat before round {rounds} ends." if rounds else NEVER
    how = "After each round, retreat if a line fits, and otherwise press on."
    if rounds:
        how += f" After round {rounds}, retreat in any case."
    share = "every battle" if summary.covers == 1 and result.complete else None
    share = share or f"{percent(summary.covers, certain_possible=False)} of battles"
    return f"{how} That covers {share}."


def is_partial(summary: allies.RetreatSummary) -> bool:
    """Whether a player should be pointed to the answer for a single position."""
    return summary.covers < 0.9999


def headline(advice: allies.Advice) -> str:
    if advice.retreating_worth is None:
        if not advice.over:
            return "Press on: no unit may leave this landing."
        return "There is no choice to make: no more dice are thrown."
    lead = advice.pressing_worth - advice.retreating_worth
    choice, gain = ("Retreat", -lead) if advice.retreat else ("Press on", lead)
    if abs(gain) < 0.005:
        return f"{choice}, though both choices are worth about the same."
    if gain > 0:
        return f"{choice}: on average that is {gain:.2f} IPC better."
    return f"{choice}, by your retreat rules, though on average that is {-gain:.2f} IPC worse."


def worths(advice: allies.Advice) -> dict[str, str]:
    """What each choice is worth, in IPC from here on."""
    rows = {"Press on": wording.swing(advice.pressing_worth)}
    if advice.retreating_worth is not None:
        rows["Retreat"] = wording.swing(advice.retreating_worth)
    return rows


def prospects(advice: allies.Advice, rules: allies.Ruleset) -> dict[str, float]:
    """The chances, for an attacker who presses on, that the retreat rules look at."""
    result = advice.pressing_on
    if result.sea:
        destroys = wording.honest(wording.wave_win(result), result.complete)
        chances = {"Destroys the defender": destroys}
    else:
        chances = {wording.goal(result.sea): wording.captures(result, rules)}
    next_round = {"The next round wipes out the defender": advice.next_round_wipes_out}
    if any(rules.units[name].domain == "air" for name in result.attacker_wiped_out):
        next_round["The next round costs an aircraft"] = advice.next_round_costs_aircraft
    return chances | {label: wording.honest(p, result.complete) for label, p in next_round.items()}
