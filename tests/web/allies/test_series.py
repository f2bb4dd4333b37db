"""Waves, counterattacks, invasions and raids are what the native library gives."""

from playwright.sync_api import expect

import battleodds_allies as allies

from ..tools import assert_shows
from .tools import enter, means, unfold


def test_waves_are_added_and_removed(visitor):
    visitor.open("#game=allies&ruleset=1940&a.infantry=4&d.infantry=6&retreat=rounds&rounds=2")
    unfold(visitor, "Waves and counterattack")
    visitor.field("Waves").check()
    expect(visitor.pinned()).to_contain_text("Enter the units of wave 2")
    enter(visitor, "Wave 2", tank=1)
    visitor.button("Add a wave").click()
    enter(visitor, "Wave 3", infantry=2, fighter=2)
    unfold(visitor, "Wave 3: technologies")
    visitor.field("Jet fighters").check()
    first = allies.Wave("4 inf", rounds=2)
    last = allies.Wave("2 inf, 2 ftr", attacker_tech=["jet_fighters"])
    result = allies.waves([first, "1 tank", last], "6 inf", ruleset="1940")
    figures = {"won": result.attacker_captures, "wave3_fought": result.fought[2]}
    assert_shows(visitor.values(), figures | means(result))

    visitor.button("Remove wave 2").click()
    result = allies.waves([first, last], "6 inf", ruleset="1940")
    assert_shows(visitor.values(), {"won": result.attacker_captures} | means(result))
    visitor.button("Work out the chart").click()
    expect(visitor.page.get_by_role("img", name="IPC swing")).to_be_visible()


def test_a_quick_tap_after_scrolling_to_the_end_is_no_double_tap(visitor):
    visitor.open("#game=allies&a.infantry=4&d.infantry=6")
    unfold(visitor, "Waves and counterattack")
    visitor.field("Waves").check()
    visitor.page.wait_for_timeout(600)
    visitor.button("Add a wave").evaluate("""button => {
        const tap = new MouseEvent("click", {bubbles: true, detail: 1, clientX: 9, clientY: 9});
        scrollTo(0, 0);
        document.body.appendChild(document.createElement("label")).dispatchEvent(tap);
        scrollTo(0, document.documentElement.scrollHeight);
        button.dispatchEvent(new MouseEvent("click", tap));
    }""")
    expect(visitor.field("Wave 3: infantry")).to_be_visible()


def test_waves_at_sea(visitor):
    values = visitor.values(
        "#game=allies&sea=1&sa.submarine=4&sd.carrier=1&sd.fighter=2&sa-next=waves&sa2.destroyer=2"
    )
    result = allies.waves(["4 sub", "2 dd"], "1 cv, 2 ftr")
    assert_shows(values, {"won": sum(result.won), "wave1_won": result.won[0]} | means(result))


def test_a_counterattack_has_options_of_its_own(visitor):
    values = visitor.values(
        "#game=allies&a.infantry=4&a.tank=2&a.fighter=1&d.infantry=3&retreat=best_retreat"
        "&a-next=counter&c.infantry=3&c.tank=2&c-retreat=rounds&c-rounds=2&h.aa_gun=1&h.order=tank"
    )
    options = {"rounds": 2, "defender_order": "tank"}
    result = allies.trade(
        "4 inf, 2 tank, ftr", "3 inf", "3 inf, 2 tank", "1 aa", options, best_retreat=True
    )
    figures = {"attacker_holds": result.attacker_holds, "attack_won": result.attacker_captures}
    assert_shows(values, figures | means(result))


def test_an_invasion_is_entered_load_by_load(visitor):
    visitor.open("#game=allies&battle=invasion&isa-retreat=rounds&isa-rounds=2")
    enter(visitor, "Fleet", destroyer=1, cruiser=2, transport=3)
    enter(visitor, "Load 1", infantry=1, tank=1)
    visitor.button("Add a different load").click()
    enter(visitor, "Load 2", infantry=2)
    enter(visitor, "Overland", fighter=2)
    enter(visitor, "Defender", infantry=4)
    fleet, cargo = "dd, 2 ca, 3 transports", ["inf, tank", "2 inf", "2 inf"]
    for submarines, fights in ((0, None), (3, None), (3, True)):
        enter(visitor, "Enemy fleet", submarine=submarines)
        if fights:
            visitor.field("Fight at sea in any case").check()
        result = allies.invasion(
            fleet, {"sub": submarines}, cargo, "4 inf", "2 ftr", {"rounds": 2}, sea_battle=fights
        )
        figures = {"attacker_captures": result.attacker_captures, "lands": result.lands}
        assert_shows(visitor.values(), figures | means(result))


def test_an_invasion_shows_what_lands_and_its_aircraft_fight(visitor):
    values = visitor.values(
        "#game=allies&battle=invasion&isa.transport=3&isa.carrier=1&isa.fighter=2"
        "&it1.infantry=1&it1.tank=1&id.infantry=5"
    )
    said = "these land: 3 × infantry and 3 × tank"
    expect(visitor.page.get_by_text(said)).to_be_visible()
    result = allies.invasion("3 transports, cv", None, ["inf, tank"] * 3, "5 inf", "2 ftr")
    assert_shows(values, {"attacker_captures": result.attacker_captures})

    enter(visitor, "Load 1", infantry=3, tank=3)  # the whole cargo, in the box for one transport
    assert visitor.marked() == ["Load 1: infantry", "Load 1: tank"]
    expect(visitor.pinned()).to_contain_text("will not fit on one transport")


def test_the_players_units_keep_their_colour_in_a_counterattack(visitor):
    visitor.values("#game=allies&a.tank=3&d.infantry=1&a-next=counter&c.infantry=3")
    colours = []
    for place, player in enumerate(("Attacker", "Defender")):
        visitor.field("The battle to show in detail").select_option(index=place)
        name = visitor.page.locator(".force-list b", has_text=player).first
        colours.append(name.evaluate("name => getComputedStyle(name).color"))
    assert colours[0] == colours[1]


def test_a_raid(visitor):
    values = visitor.values(
        "#game=allies&ruleset=1940&battle=raid&ra.bomber=3&ra.fighter=1&rd.fighter=2&cap=12"
        "&ra-tech=heavy_bombers&rd-tech=radar"
    )
    for anti_air in (True, False):
        result = allies.raid("3 bmb, ftr", "2 ftr", 12, "1940", anti_air, "heavy_bombers", "radar")
        assert_shows(values, {"damage": result.damage.mean()} | means(result))
        gained = values["ipc_damage"] + values["defender_ipc_lost"] - values["attacker_ipc_lost"]
        assert_shows(values, {"ipc_swing": gained})
        visitor.field("The target has no anti-air fire").check()
        values = visitor.values()


def test_a_counterattack_has_the_defenders_technologies_until_they_are_unticked(visitor):
    forces, rules = ("4 inf, 2 tank", "3 inf", "2 inf, 2 bomber"), {"ruleset": "1940"}
    values = visitor.values(
        "#game=allies&ruleset=1940&a.infantry=4&a.tank=2&d.infantry=3&d-tech=heavy_bombers"
        "&a-next=counter&c.infantry=2&c.bomber=2"
    )
    carried = allies.trade(*forces, **rules, defender_tech="heavy_bombers").attacker_holds
    assert_shows(values, {"attacker_holds": carried})

    visitor.page.get_by_role("group", name="Counterattack").get_by_label("Heavy bombers").uncheck()
    plain = allies.trade(*forces, **rules).attacker_holds
    assert plain > carried + 0.01
    assert_shows(visitor.values(), {"attacker_holds": plain})
    visitor.page.wait_for_url("**c-tech=none")
    visitor.page.reload()
    assert_shows(visitor.values(), {"attacker_holds": plain})


def test_the_notes_of_every_battle_are_pinned(visitor):
    visitor.values("#game=allies&battle=invasion&isa.transport=1&it1.tank=1&isa-retreat=rounds")
    expect(visitor.pinned()).to_contain_text("The retreat options at sea have no effect")
