"""What the form knows before Python starts. The build writes it into the page as RISK_FACTS."""

from dataclasses import asdict

from battleodds.internal.risk.modifiers import MODIFIERS
from battleodds.internal.risk.rules import MOST_DICE
from battleodds.risk import Rules
from battleodds_frontend.risk.battle import LABELS
from battleodds_frontend.risk.game import won_or_lost
from battleodds_frontend.risk.territories import WORDS
from battleodds_planner import CLASSIC_BORDERS, CLASSIC_CONTINENTS

from ..shapes import Json
from . import label_of


def facts() -> Json:
    """src/risk/facts.ts gives the shape."""
    territories = [name for names in CLASSIC_CONTINENTS.values() for name in names]
    defending = [name for name, modifier in MODIFIERS.items() if modifier.side == "defend"]
    words = dict(zip(defending, WORDS, strict=True))
    return {
        "modifiers": [
            {
                "name": name,
                "label": label_of(name).capitalize(),
                "word": words.get(name),
                **{key: getattr(modifier, key) for key in ("game", "meaning", "side", "most")},
            }
            for name, modifier in MODIFIERS.items()
        ],
        "usual_dice": Rules().to_dict(),
        "headline": asdict(won_or_lost("win_chance", 0.5, LABELS, certain=False)),
        "most_dice": MOST_DICE,
        "continents": dict(CLASSIC_CONTINENTS),
        "borders": [[territories.index(name) for name in pair] for pair in CLASSIC_BORDERS],
    }
