"""The page gives what the native library gives."""

import pytest

import battleodds_allies as allies

from ..tools import assert_shows
from .tools import allies_figures, enter

LAND = (
    "&a.infantry=9&a.tank=4&a.fighter=3&d.infantry=12&d.fighter=2",
    "9 inf 4 tank 3 ftr",
    "12 inf 2 ftr",
)
SEA = (
    "&sea=1&sa.submarine=4&sa.fighter=3&sa.damaged_battleship=1&sd.submarine=2&sd.destroyer=2"
    "&sd.carrier=1&sd.transport=2",
    "4 sub 3 ftr 1 damaged_battleship",
    "2 sub 2 dd 1 cv 2 trn",
)
CARRIER = ("&sea=1&sa.submarine=4&sd.carrier=1&sd.fighter=2", "4 sub", "1 cv 2 ftr")
FLEETS = (
    "&sea=1&sa.submarine=4&sa.fighter=3&sa.battleship=1&sd.submarine=2&sd.carrier=1&sd.transport=2",
    "4 sub 3 ftr 1 bb",
    "2 sub 1 cv 2 trn",
)


@pytest.mark.parametrize("ruleset", allies.editions())
@pytest.mark.parametrize("forces", [LAND, FLEETS], ids=["land", "sea"])
def test_every_edition(visitor, ruleset, forces):
    link, *sides = forces
    values = visitor.values(f"#game=allies&ruleset={ruleset}{link}")
    assert_shows(values, allies_figures(allies.battle(*sides, ruleset=ruleset)))


@pytest.mark.parametrize(
    ("forces", "link", "options"),
    [
        (LAND, "retreat=rounds&rounds=2&retreat_at=9", {"rounds": 2}),
        (LAND, "retreat=retreat_at&retreat_at=3", {"retreat_at": 3}),
        (
            LAND,
            "retreat=best_retreat&territory_value=9",
            {"best_retreat": True, "territory_value": 9},
        ),
        (LAND, "low_luck=all&keep_land_unit=1", {"low_luck": True, "keep_land_unit": True}),
        (LAND, "b.battleship=3&landed_units=2", {"bombard": "3 bb", "landed_units": 2}),
        (SEA, "defender_submerge=1&b.cruiser=1", {"defender_submerge": True}),
        (LAND, "best_losses=both", {"best_losses": "both"}),
        (SEA, "best_losses=both&goal=swing", {"best_losses": "both", "goal": "swing"}),
        (CARRIER, "stranded_lost=1", {"stranded_lost": True}),
        (LAND, "retreat=strafe,protect_air&strafe=5%25", {"strafe": 0.05, "protect_air": 0.1}),
        (
            LAND,
            "retreat=best_retreat&territory_value=-9",
            {"best_retreat": True, "territory_value": -9},
        ),
        (LAND, "landing=1&l.tank=1&retreat=rounds", {"landed": "9 inf, 1 tank", "rounds": 1}),
    ],
)
def test_options(visitor, forces, link, options):
    values = visitor.values(f"#game=allies{forces[0]}&{link}")
    assert_shows(values, allies_figures(allies.battle(*forces[1:], **options)))


def test_answers_follow_the_allies_form(visitor):
    visitor.open("#game=allies&a.infantry=2&d.infantry=3&d.aa_gun=1")
    visitor.field("Attacker: tank").fill("2")
    visitor.button("More: Attacker: fighter").click()
    visitor.button("Attacker loses tank sooner").click()
    result = allies.battle("2 inf 2 tank 1 ftr", "3 inf 1 aa", attacker_order=["tank"])
    assert_shows(visitor.values(), allies_figures(result))

    visitor.button("Swap sides").click()
    assert_shows(visitor.values(), allies_figures(allies.battle("3 inf", "2 inf 2 tank 1 ftr")))
    assert "AA gun (attacker)" in visitor.page.get_by_text("Left out").inner_text()


def test_the_numbers_behind_the_round_by_round_chart(visitor):
    visitor.values("#game=allies&a.tank=20&d.tank=20")
    rounds = visitor.page.get_by_role("region", name="Round by round", exact=True)
    rounds.get_by_text("Show the numbers").click()
    expected = {
        f"{name}_{summary.round}": getattr(summary, name)
        for summary in allies.by_round("20 tank", "20 tank")[:5]
        for name in ("fighting", "attacker_units")
    }
    assert_shows(visitor.values(), expected)


def test_the_axis_of_the_swing_has_round_numbers_on_both_sides_of_zero(visitor):
    visitor.on_phone()
    visitor.values("#game=allies&a.infantry=1&d.infantry=1")
    canvas = visitor.page.get_by_role("region", name="IPC swing").locator("canvas")
    canvas.evaluate(
        """canvas => {
            window.written = [];
            canvas.getContext("2d").fillText = text => written.push(text);
        }"""
    )
    enter(visitor, "Attacker", infantry=12, tank=4)
    enter(visitor, "Defender", infantry=14)
    visitor.page.wait_for_function(
        "() => ['−25', '0', '+25'].every(mark => written.includes(mark))"
    )
    visitor.values("#game=risk")  # and so the canvas goes
