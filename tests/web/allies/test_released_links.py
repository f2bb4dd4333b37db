"""The links of a release ask the battles that they asked then."""

import pytest

from ..tools import RELEASED_LINKS
from .tools import assert_fights

LINKS = [link for link in RELEASED_LINKS if link.startswith("#game=allies")]
ARMY = "3 inf, mech, art, tank, ftr, tac, bomber"
FLEET = "sub, dd, ca, cv, damaged cv, bb, damaged bb, transport, ftr, tac"

# In the order of the links: the two forces, the edition and the options.
BATTLES = [
    (
        (ARMY, f"{ARMY}, aa", "1940"),
        {"attacker_order": "tank, inf", "defender_order": "bomber, inf", "keep_land_unit": True}
        | {"lone_aa_fires": True, "rounds": 2, "low_luck": True},
    ),
    (
        ("4 inf", "3 inf", "1942"),
        {
            "bombard": "bb, damaged bb, ca",
            "landed_units": 2,
            "low_luck": True,
            "low_luck_aa": False,
        },
    ),
    (("4 inf, 2 ftr", "3 inf, aa", "anniversary"), {"retreat_at": 2, "low_luck_aa": True}),
    (("4 inf", "3 inf", "1941"), {"best_retreat": True, "territory_value": 3}),
    (
        (f"{FLEET}, bomber", FLEET, "1940"),
        {"attacker_order": "ca, sub", "defender_order": "ftr, sub"}
        | {"attacker_submerge": True, "defender_submerge": True},
    ),
]


@pytest.mark.parametrize("place", range(len(BATTLES)))
def test_a_released_link_asks_the_same_battle(visitor, place):
    (*forces, ruleset), options = BATTLES[place]
    visitor.open(LINKS[place])
    assert_fights(visitor, *forces, ruleset=ruleset, **options)
