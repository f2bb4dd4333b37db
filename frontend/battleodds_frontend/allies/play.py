"""Best play: its odds beside those of the usual orders of loss, and the losses to take now."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import battleodds_allies as allies
from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_allies.internal import NOT_WITH_BEST_LOSSES, figure, in_words, not_exact

from ..report import Facts, Figure, Report, Section, Table, Text, chance, number
from ..wording import counted
from . import echo
from .figures import Answer, aim, can_succeed, honest, swing

_NAMES_AN_ORDER = ("attacker_order", "defender_order", "keep_land_unit", "best_losses")
# Quick play bounds its own work, but for a battle so large that one order of loss takes long.
_MOST_SECONDS = 2.0
_LEAST_TIMES_SLOWER = 3
_PLAYS = {"win": "to win", "hold": "to hold", "sink": "for the fleet", "swing": "for IPC"}


def best_play_options(*battles: Mapping[str, Any], is_countered: bool = False) -> dict[str, Any]:
    """What to add to the first battle's options for a quick look at best play.

    Nothing, if one of them says how losses are taken, or has a retreat that rules best losses out.
    """
    names = {name for each in battles for name, value in each.items() if value is not None}
    if not names.isdisjoint((*_NAMES_AN_ORDER, *NOT_WITH_BEST_LOSSES)):
        return {}
    is_for_ipc = any(options.get("best_retreat") for options in battles)
    goal = battles[0].get("goal") or ("swing" if is_for_ipc else "hold" if is_countered else "win")
    return {"best_losses": "both", "goal": goal, "quick_play": True}


class _OutOfTimeError(Exception):
    pass


def beside_best_play(
    report: Report, usual: Answer, best: Answer | None, goal: str, asks: str
) -> Report:
    """The `report` of the `usual` orders, led by both answers. A user `asks` so for best play."""
    if best is None:
        note = f"Both sides follow the usual order of loss here. For their best play, add {asks}."
        return replace(report, notes=[note, *report.notes])
    plays = {"usual": "Usual order of loss", "best": f"Both sides play {_PLAYS[goal]}"}
    rows: list[list[str | Figure]] = [
        [
            plays[name],
            honest(f"{name}_chance", _success(result, goal)[1], result.complete),
            swing(f"{name}_ipc_swing", result.ipc_swing.mean()),
            number(f"{name}_ipc_lost", result.attacker_ipc_lost.mean()),
        ]
        for name, result in zip(plays, (usual, best), strict=True)
    ]
    table = Table("<>>>", ["", _success(usual, goal)[0], "IPC swing", "IPC lost"], rows)
    # The table has the means, which leaves room for it on one screen.
    others = [
        section
        for section in report.sections
        if section.title != "IPC swing" or not all(isinstance(p, Facts) for p in section.parts)
    ]
    return replace(
        report,
        headline=[table, Text(_difference(best))],
        sections=[
            Section(f"With the usual order (for the other, add {asks})", report.headline),
            *others,
        ],
    )


def in_good_time(
    solve: Callable[[Progress], Answer], progress: Progress, usual_seconds: float
) -> Answer | None:
    """The answer of best play, unless that would hold up the usual one."""
    if usual_seconds * _LEAST_TIMES_SLOWER > _MOST_SECONDS:
        return None
    end = time.process_time() + _MOST_SECONDS

    def watched(share: float) -> None:
        if share < 1 and time.process_time() > end:
            raise _OutOfTimeError
        progress(share)

    try:
        return solve(watched)
    except _OutOfTimeError:
        return None
    except InputError as error:
        if error.argument == "goal":
            raise
        return None


def _success(result: Answer, goal: str) -> tuple[str, float]:
    match result:
        case allies.Result():
            measure = figure("win" if goal == "swing" else goal, sea=result.sea)
            return f"Attacker {aim('attacker', goal, result.sea)}", getattr(result, measure)
        case _ if result.attacker_holds is not None:
            return "Takes and holds", result.attacker_holds
        case allies.WavesResult():
            return "A wave succeeds", min(1.0, sum(result.won))
    return "Attacker captures", result.attacker_captures


def _difference(best: Answer) -> str:
    battles: dict[str, allies.Result | None]
    match best:
        case allies.Result():
            battles = {"": best}
        case allies.WavesResult():
            battles = {f"Wave {place}: ": wave for place, wave in enumerate(best.waves, 1)}
        case allies.TradeResult():
            battles = {"": best.attack}
        case allies.InvasionResult():
            likeliest = max(best.landings, key=lambda each: (bool(each.result), each.chance))
            battles = {"At sea: ": best.sea_battle, "On land: ": likeliest.result}
    if not isinstance(best, allies.Result):
        battles["In the counterattack: "] = best.counterattack
    said = [name + " ".join(each.play) for name, each in battles.items() if each and each.play]
    found = " ".join(said) or "Best play hardly differs from the usual order."
    return found if best.exact_play else f"{found} {not_exact(is_quick=True)}"


def chance_after(
    choice: allies.Choice, best: allies.Casualties, rules: allies.Ruleset, name: str
) -> Figure:
    """That of the side which makes it. It can be certain only if the choice settles the battle."""
    if best.side == "attacker":
        attackers, is_over = choice.left, not (choice.left and best.defender)
    else:  # it is yet to throw
        attackers = best.attacker
        is_over = not choice.left and sum(best.defender.values()) < sum(attackers.values())
    is_settled = is_over or not can_succeed(attackers, rules, best.sea)
    won = honest(name, choice.value, is_settled).value
    own = won if best.side == "attacker" else 1 - won
    return chance(name, own, aim(best.side, best.goal, best.sea), certain=is_settled)


def losses_report(best: allies.Casualties, rules: allies.Ruleset) -> Report:
    is_swing, own = best.goal == "swing", aim(best.side, best.goal, best.sea)

    def worth(place: int, choice: allies.Choice) -> Figure:
        name = f"choice_{place}"
        return swing(name, choice.value) if is_swing else chance_after(choice, best, rules, name)

    rows = [
        (_taken(each), in_words(each.left), worth(place, each))
        for place, each in enumerate(best.choices)
    ]
    heading = "Attacker's IPC swing" if is_swing else own.capitalize()
    outlook = (
        f"the attacker's mean swing is {rows[0][2].text} IPC, with these losses"
        if is_swing
        else f"it then {own} {rows[0][2].text} of the time"
    )
    hits = counted(sum(best.hits.values()), "hit") + " by surprise" * best.surprise
    return Report(
        f"{echo.versus(best.attacker, best.defender)}; {hits} on the {best.side}",
        [Text(lead=f"The {best.side} should {_taken(best)}: {outlook}.")],
        [Section("The best choices", [Table("<<>", ["Choice", "Left", heading], rows)])]
        * (len(rows) > 1),
        best.notes,
        echo.given(rules, echo.where(best.sea), {"": best.options}),
    )


def _taken(choice: allies.Choice) -> str:
    damage = [f"take damage on {in_words(choice.damaged)}"] * bool(choice.damaged)
    return " and ".join(
        [f"lose {in_words(choice.lost)}"] * bool(choice.lost or not damage) + damage
    )
