"""The page gives what the native library gives."""

import itertools

import pytest

import battleodds_allies as allies
from battleodds import risk

MODIFIERS = ("capital", "wall", "zombie_attacker", "zombie_defender")


def assert_shows(values, expected):
    """Chances to 1e-11; means of a billion troops to their last digits."""
    assert {name: values[name] for name in expected} == pytest.approx(
        expected, abs=1e-11, rel=1e-13
    )


def risk_figures(battle):
    return {
        "win_chance": battle.win_chance,
        "loss_chance": battle.loss_chance,
        "attacker_losses": battle.attacker_losses.mean(),
        "defender_losses": battle.defender_losses.mean(),
    }


def allies_figures(result):
    figures = {name: getattr(result, name) for name in ("attacker_wins", "defender_wins")}
    figures |= {"both_destroyed": result.both_destroyed, "ipc_swing": result.ipc_swing.mean()}
    return figures | ({} if result.sea else {"attacker_captures": result.attacker_captures})


@pytest.mark.parametrize("chosen", list(itertools.product((False, True), repeat=4)), ids=str)
def test_every_risk_rule_set_at_every_size(visitor, chosen):
    modifiers = dict(zip(MODIFIERS, chosen, strict=True))
    odds = risk.load(**modifiers)
    flags = "".join(f"&{name}=1" for name in MODIFIERS if modifiers[name])
    for defenders, balanced in ((7, True), (190, False), (10**9, False)):
        attackers = odds.troops_needed(defenders, 0.6)
        link = f"#game=risk&attackers={attackers}&defenders={defenders}{flags}"
        values = visitor.values(link + "&balanced=1" * balanced)
        assert_shows(values, risk_figures(odds.battle(attackers, defenders, balanced)))
        assert values["needed_0.8"] == odds.troops_needed(defenders, 0.8, balanced)


def test_answers_follow_the_risk_form(visitor):
    visitor.open("#game=risk&attackers=1&defenders=1&stack=1")
    visitor.field("Attackers").fill("1,031")
    visitor.field("Defenders").fill("599")
    visitor.button("More: Defenders").click()
    visitor.field("Capital").check()
    visitor.field("Balanced Blitz").check()
    visitor.field("Attack limit").fill("5")
    visitor.field("Another target chance").fill("100%")
    odds, values = risk.load(capital=True), visitor.values()
    assert_shows(values, risk_figures(odds.battle(1030, 600, True, stop_until=4)))
    assert values["troops_needed"] == values["needed_1"] == odds.troops_needed(600, 1, True) + 5

    visitor.field("is not counted").check()
    assert_shows(visitor.values(), risk_figures(odds.battle(1031, 600, True, stop_until=5)))


def test_a_path(visitor):
    visitor.open("#game=risk&attackers=30&defenders=4&wall=1")
    for _ in range(3):
        visitor.button("Add a territory").click()
    visitor.button("Remove territory 2").click()
    visitor.field("Troops in territory 3").fill("12")
    visitor.field("Kind of territory 3").select_option(label="Zombies, capital")
    visitor.field("Target chance for the whole path").fill("95")
    stops = [4, risk.Territory(3), risk.Territory(12, capital=True, zombie_defender=True)]
    odds = risk.load(wall=True)
    expected = {
        "path_win_chance": odds.path(30, stops).win_chance,
        "troops_needed": odds.troops_needed(stops, 0.95),
    }
    assert_shows(visitor.values(), expected)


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


@pytest.mark.parametrize("ruleset", allies.editions())
@pytest.mark.parametrize("forces", [LAND, SEA], ids=["land", "sea"])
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
    visitor.page.get_by_role("region", name="Round by round").get_by_text(
        "Show the numbers"
    ).click()
    expected = {
        f"{name}_{summary.round}": getattr(summary, name)
        for summary in allies.by_round("20 tank", "20 tank")[:5]
        for name in ("fighting", "attacker_units")
    }
    assert_shows(visitor.values(), expected)
