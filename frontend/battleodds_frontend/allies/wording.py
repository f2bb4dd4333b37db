"""How the odds of a battle are put into words, on the terminal, in pictures and on the page.

The chances given here are `honest`, so any way of showing them may take 0 and 1 at their word.
"""

from collections.abc import Mapping

import battleodds_allies as allies

from ..wording import percent

Answer = allies.Result | allies.WavesResult | allies.TradeResult | allies.InvasionResult

SWING = "the defender's loss less the attacker's"

# Later rounds are left out once the battle is this likely to be over.
_ALMOST_OVER = 1e-4
# A complete result has no ending as unlikely as this, so a sum that is nearer to 1 has them all.
_ROUNDING = 5e-14


def honest(chance: float, complete: bool) -> float:
    """The chance, moved by a hair if need be so that only the impossible is 0 and the certain 1."""
    if complete:
        return 1.0 if chance > 1 - _ROUNDING else chance
    return min(max(chance, 1e-300), 1 - _ROUNDING)


def force(units: Mapping[str, float], number: str = "d") -> str:
    return ", ".join(f"{count:{number}} {name}" for name, count in units.items()) or "nothing"


def mean_force(survivors: Mapping[str, float]) -> str:
    return force({name: mean for name, mean in survivors.items() if mean >= 0.005}, ".2f")


def verdicts(result: allies.Result | allies.RoundSummary) -> dict[str, float]:
    chances = {
        "Attacker wins": result.attacker_wins,
        "Defender wins": result.defender_wins,
        "Both destroyed": result.both_destroyed,
        "Attacker retreats": result.retreated,
        "Stalemate": result.stalemate,
    }
    return {label: honest(chance, result.complete) for label, chance in chances.items()}


def possible_verdicts(result: allies.Result) -> dict[str, float]:
    """The verdicts, without the last two where they were not found to happen."""
    unseen = {"Attacker retreats": not result.retreated, "Stalemate": not result.stalemate}
    return {label: chance for label, chance in verdicts(result).items() if not unseen.get(label)}


def goal(sea: bool) -> str:
    return "Clears the zone" if sea else "Captures the territory"


def wave_win(result: allies.Result) -> float:
    """The chance of capturing or, at sea, of destroying the defender. It is not yet `honest`."""
    return result.attacker_wins + result.both_destroyed if result.sea else result.attacker_captures


def captures(result: allies.Result, rules: allies.Ruleset) -> float:
    kinds = (rules.units[name] for name in result.attacker_wiped_out)
    is_possible = any(unit.domain == "land" for unit in kinds)
    return honest(result.attacker_captures, result.complete) if is_possible else 0.0


def wiped_out(chances: Mapping[str, float], complete: bool) -> str:
    return ", ".join(f"{name} {percent(honest(p, complete))}" for name, p in chances.items())


def swing(mean: float) -> str:
    return f"{mean:+z.2f}"


def mean_ipc(result: Answer) -> dict[str, str]:
    means = {"Attacker loses": f"{result.attacker_ipc_lost.mean():.2f}"}
    if isinstance(result, allies.InvasionResult) and result.sea_battle:
        means["  of which sunk cargo"] = f"{result.cargo_ipc_lost.mean():.2f}"
    means["Defender loses"] = f"{result.defender_ipc_lost.mean():.2f}"
    return means | {"Swing": swing(result.ipc_swing.mean())}


def telling_rounds(rounds: list[allies.RoundSummary]) -> list[allies.RoundSummary]:
    return rounds[: 1 + sum(summary.fighting >= _ALMOST_OVER for summary in rounds)]


def still_fighting(summary: allies.RoundSummary) -> float:
    return honest(summary.fighting, summary.complete)
