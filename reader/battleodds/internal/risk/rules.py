"""The dice of a rule set, and the modifiers that change them."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Literal

from ..checks import refusal, whole_number

MOST_DICE = 6
MOST_FACES = 20


@dataclass(frozen=True)
class Rules:
    """Each side's most dice (1 to 6) and their faces (2 to 20), and who wins a tie."""

    attack_dice: int = 3
    defend_dice: int = 2
    ties: Literal["defender", "attacker"] = "defender"
    attack_faces: int = 6
    defend_faces: int = 6

    def __post_init__(self) -> None:
        for name, least, most in (
            ("attack_dice", 1, MOST_DICE),
            ("defend_dice", 1, MOST_DICE),
            ("attack_faces", 2, MOST_FACES),
            ("defend_faces", 2, MOST_FACES),
        ):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), least, most))
        if not isinstance(self.ties, str) or self.ties not in ("defender", "attacker"):
            raise refusal("ties", self.ties, "'defender' or 'attacker'")

    def __str__(self) -> str:
        return (
            f"{self.attack_dice}d{self.attack_faces} v {self.defend_dice}d{self.defend_faces}, "
            f"ties to the {self.ties}"
        )

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return asdict(self)


def troops_per_roll(rules: Rules) -> int:
    """How many troops the two sides together lose in a roll of full dice."""
    return min(rules.attack_dice, rules.defend_dice)
