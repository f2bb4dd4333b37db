"""What every Risk question is told first: the rules, the dice, and how attackers are counted."""

from dataclasses import dataclass, field, replace
from typing import Self

from battleodds import risk
from battleodds.internal.risk.modifiers import Modifiers

from ..report import Odds, chance
from ..wording import counted
from .dice import modifier_names
from .territories import parse_territory


@dataclass(frozen=True)
class Game:
    odds: risk.Odds
    balanced: bool = False
    stack: bool = False
    """Whether attacker counts, as typed and as shown, include the troop left behind."""
    base_rules: risk.Rules = field(default_factory=risk.Rules)
    """The rules before the `modifiers`."""
    modifiers: Modifiers = field(default_factory=Modifiers)
    overruled: tuple[str, ...] = ()
    """The defender's modifiers that a territory's own have replaced."""

    def against(self, typed: str) -> tuple[Self, int]:
        """The game at one typed territory, such as 8 or 8:bunker, and its defenders."""
        territory = parse_territory("defenders", typed, self.base_rules)
        if not isinstance(territory, risk.Territory):
            return self, territory
        odds, modifiers = self.odds.against(territory), self.modifiers.against(territory)
        kept = modifier_names(modifiers)
        gone = tuple(name for name in modifier_names(self.modifiers) if name not in kept)
        return replace(self, odds=odds, modifiers=modifiers, overruled=gone), territory.defenders

    def shown(self, attackers: int) -> int:
        return attackers + self.stack

    def title(self, attackers: int, defenders: int) -> str:
        return f"{counted(self.shown(attackers), 'attacker')} v {counted(defenders, 'defender')}"

    @property
    def given(self) -> dict[str, str]:
        chosen = modifier_names(self.modifiers)
        because = f" ({', '.join(chosen)})" if chosen else ""
        if self.overruled:
            because += f"; the territory's own, and not {', '.join(self.overruled)}"
        counts = "do not include the troop left behind (--stack includes it)"
        return {
            "Dice": f"{'Balanced Blitz' if self.balanced else 'fair'}, {self.odds.rules}{because}",
            "Attackers": "include the troop left behind" if self.stack else counts,
        }


def won_or_lost(
    name: str, won: float, labels: tuple[str, str], certain: bool, lost: float | None = None
) -> Odds:
    """A headline. Give `lost` where it is known more exactly than as the rest."""
    lost = 1 - won if lost is None else lost
    return Odds(
        [
            chance(name, won, labels[0], "attacker", certain=certain),
            chance("loss_chance", lost, labels[1], "defender", certain=certain),
        ]
    )
