"""A battle is played round by round, with the native library's losses, advice and odds."""

from playwright.sync_api import expect

import battleodds_allies as allies

from ..audits import assert_accessible, assert_fits_a_phone
from ..tools import assert_shows
from .tools import unfold

QUICK = {"quick_play": True}


def begin(visitor, link):
    visitor.values(f"#game=allies&{link}")
    unfold(visitor, "Play it out")


def score(visitor, hits):
    for label, count in hits.items():
        visitor.field(label).fill(str(count))
    visitor.settle()


def press(visitor, name):
    visitor.settle()
    visitor.button(name).press("Enter")
    return visitor.values()


def assert_stands(values, *forces, **options):
    advice = allies.advise(*forces, **options)
    won = allies.casualties(*forces, 0, **QUICK, **options).value
    assert_shows(values, {"from_here": won, "pressing_worth": advice.pressing_worth})


def test_a_land_battle_is_played_to_its_end_and_back(visitor):
    visitor.on_phone()
    begin(visitor, "a.infantry=2&a.fighter=4&d.infantry=3&d.aa_gun=1&d.bomber=1")
    score(visitor, {"Shot down by anti-air fire: fighters": 1, "Attacker’s hits": 2})
    for _ in range(2):
        visitor.button("More: Defender’s hits").click()
    defence = allies.casualties("2 inf, 3 ftr", "3 inf, aa, bomber", 2, "defender", **QUICK)
    visitor.settle()
    visitor.field("The defender’s losses, after the attacker’s hits").select_option(index=1)
    defenders = defence.choices[1].left
    attackers = allies.casualties("2 inf, 3 ftr", defenders, 2, **QUICK).left
    assert attackers == {"infantry": 1, "fighter": 2}  # which no usual order leaves
    visitor.settle()
    assert_accessible(visitor.page)
    assert_stands(press(visitor, "End the round"), attackers, defenders)
    expect(visitor.page.get_by_role("heading", name="Round 2")).to_be_visible()

    score(visitor, {"Attacker’s hits": 3, "Defender’s hits": 1})
    values = press(visitor, "End the round")
    swing = allies.battle(
        "2 inf, 4 ftr", "3 inf, aa, bomber", best_losses="both", **QUICK
    ).ipc_swing
    gained = (9 + 5 + 12) - (3 + 30)
    assert_shows(values, {"final_swing": gained, "as_bad": swing.cdf(gained)})
    expect(visitor.pinned()).to_contain_text("The attacker has won.")

    visitor.page.wait_for_url("**na.fighter=1**")
    visitor.page.reload()
    assert_stands(press(visitor, "Back a step"), attackers, defenders)
    assert "from_here" not in press(visitor, "Back a step")
    assert_fits_a_phone(visitor.page)


def test_too_many_aircraft_shot_down_are_refused_with_the_reason(visitor):
    begin(visitor, "a.infantry=1&a.fighter=3&a.bomber=2&d.infantry=2&d.aa_gun=1")
    flak = "Shot down by anti-air fire"
    score(visitor, {f"{flak}: fighters": 2, f"{flak}: bombers": 2})
    expect(visitor.page.get_by_text("The guns can shoot down 3 at most.")).to_be_visible()
    expect(visitor.button("End the round")).to_be_disabled()
    score(visitor, {f"{flak}: bombers": 1})
    assert_stands(press(visitor, "End the round"), "inf, ftr, bomber", "2 inf, aa")


def test_hits_outlast_a_closed_fold(visitor):
    begin(visitor, "a.tank=3&d.infantry=2")
    score(visitor, {"Attacker’s hits": 1})
    for _ in range(2):
        visitor.page.get_by_text("Play it out").press("Enter")
        visitor.settle()
    expect(visitor.field("Attacker’s hits")).to_have_value("1")


def test_the_next_battle_is_not_taken_for_the_last_one(visitor):
    begin(visitor, "a.tank=2&d.infantry=2")
    score(visitor, {"Attacker’s hits": 1})
    played = press(visitor, "End the round")
    visitor.field("Defender: infantry").fill("5")
    assert "from_here" not in visitor.values()
    expect(visitor.pinned()).to_contain_text("set aside")
    visitor.field("Defender: infantry").fill("2")
    assert visitor.values() == played

    visitor.field("Attacker: bomber").fill("1")
    assert_stands(press(visitor, "Go on"), "2 tank, bomber", "inf")
    visitor.field("Defender: infantry").fill("5")
    visitor.settle()
    score(visitor, {"Attacker’s hits": 1})
    assert_stands(press(visitor, "End the round"), "2 tank, bomber", "4 inf")
    expect(visitor.page.get_by_role("heading", name="Round 2")).to_be_visible()


def test_a_sea_battle_has_a_surprise_strike_and_hits_by_scorer(visitor):
    begin(visitor, "sea=1&sa.submarine=2&sa.fighter=2&sa.battleship=1&sd.submarine=2&sd.cruiser=3")
    score(visitor, {"Attacker’s surprise hits": 1})
    attack = "2 sub, 2 ftr, bb"
    first = allies.casualties(attack, "2 sub, 3 ca", 1, "defender", surprise=True, **QUICK).left
    score(visitor, {"Attacker’s hits: by aircraft": 1, "Defender’s hits": 1})
    defenders = allies.casualties(attack, first, {"aircraft": 1}, "defender", **QUICK).left
    attackers = allies.casualties(attack, defenders, {"other": 1}, **QUICK).left
    assert_stands(press(visitor, "End the round"), attackers, defenders)


def test_a_retreat_ends_the_battle_but_for_those_that_landed(visitor):
    begin(visitor, "a.infantry=2&a.tank=2&d.infantry=6&landing=1&l.tank=0&b.battleship=1")
    score(visitor, {"Attacker’s hits": 5})  # of four units and the battleship
    press(visitor, "End the round")
    assert_stands(press(visitor, "Retreat"), "2 inf", "1 inf", landed="2 inf")
    expect(visitor.button("Retreat")).to_have_count(0)
    score(visitor, {"Attacker’s hits": 1})
    assert press(visitor, "End the round")["final_swing"] == 18

    begin(visitor, "a.tank=2&d.infantry=4")
    score(visitor, {"Defender’s hits": 1})
    press(visitor, "End the round")
    assert press(visitor, "Retreat")["final_swing"] == -6
    expect(visitor.pinned()).to_contain_text("The attacker has retreated.")
