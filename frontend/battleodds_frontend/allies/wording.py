"""How results are put into words, on the terminal, in pictures and on the page."""

from collections.abc import Mapping

import battleodds_allies as allies

# Later rounds are left out once the battle is this likely to be over.
_ALMOST_OVER = 1e-4


def force(units: Mapping[str, float], number: str = "d") -> str:
    return ", ".join(f"{count:{number}} {name}" for name, count in units.items()) or "nothing"


def verdicts(result: allies.Result | allies.RoundSummary) -> dict[str, float]:
    return {
        "Attacker wins": result.attacker_wins,
        "Defender wins": result.defender_wins,
        "Both destroyed": result.both_destroyed,
        "Attacker retreats": result.retreated,
        "Stalemate": result.stalemate,
    }


def possible_verdicts(result: allies.Result) -> dict[str, float]:
    """The verdicts, without the last two where they cannot happen."""
    every = enumerate(verdicts(result).items())
    return {label: chance for place, (label, chance) in every if chance or place < 3}


def first_wave(result: allies.WavesResult) -> allies.Result:
    assert result.waves[0] is not None  # it is always fought
    return result.waves[0]


def wave_win(wave: allies.Result) -> float:
    """The chance that a wave ends the attack."""
    return wave.attacker_wins + wave.both_destroyed if wave.sea else wave.attacker_captures


def goal(sea: bool) -> str:
    return "Clears the zone" if sea else "Captures the territory"


def telling_rounds(rounds: list[allies.RoundSummary]) -> list[allies.RoundSummary]:
    return rounds[: 1 + sum(summary.fighting >= _ALMOST_OVER for summary in rounds)]
