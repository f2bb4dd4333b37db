"""What the form knows before Python starts. The build writes it into the page as RISK_FACTS."""

from ..shapes import Json

# The keywords of `risk.load` that the form has a box for, and their labels.
_MODIFIERS = {
    "capital": "Capital",
    "wall": "Wall",
    "zombie_attacker": "Zombie attacker",
    "zombie_defender": "Zombie defender",
}


def facts() -> Json:
    return {"modifiers": _MODIFIERS}
