"""Orders of loss, the best buy and the position on the board."""

import pytest
from playwright.sync_api import expect

import battleodds_allies as allies

from ..tools import assert_shows
from .tools import assert_fights, enter, unfold


def test_a_kind_is_split_and_joined_again(visitor):
    forces = "3 inf, 2 tank", "4 inf"
    visitor.open("#game=allies&a.infantry=3&a.tank=2&d.infantry=4")
    visitor.button("Attacker splits infantry").click()
    visitor.button("Attacker loses 1 infantry later").click()
    assert_fights(visitor, *forces, attacker_order="2 inf, tank, inf")
    visitor.field("Attacker: infantry in part 1").select_option("2")
    assert_fights(visitor, *forces, attacker_order="1 inf, tank, inf")
    enter(visitor, "Attacker", infantry=5, artillery=1)
    assert_fights(visitor, "5 inf, 1 art, 2 tank", "4 inf", attacker_order="3 inf, art, tank")
    visitor.button("Attacker rejoins 2 infantry").click()
    expect(visitor.page.get_by_text("edited")).to_have_count(0)


def test_the_best_order_is_put_in_place_and_can_be_undone(visitor):
    forces = "3 inf, 2 tank", "3 inf, 1 bomber, 1 tank"
    visitor.open("#game=allies&a.infantry=3&a.tank=2&d.infantry=3&d.bomber=1&d.tank=1")
    visitor.button("Best order for the defender").click()
    expect(visitor.page.get_by_text("every order of whole kinds")).to_be_visible()
    best = allies.best_order(*forces, side="defender")
    assert best.order != best.default_order
    assert_fights(visitor, *forces, defender_order=best.order)
    visitor.button("Undo").click()
    assert_fights(visitor, *forces)
    expect(visitor.page.get_by_text("every order of whole kinds")).to_have_count(0)


def test_a_best_order_may_split_a_kind(visitor):
    visitor.open("#game=allies&a.infantry=3&a.fighter=2&a.bomber=1&d.infantry=4")
    visitor.button("Best order for the attacker").click()
    expect(visitor.page.get_by_text("95.84% of the time")).to_be_visible()
    order = "2 inf, ftr, bomber, inf"
    assert_fights(visitor, "3 inf, 2 ftr, bomber", "4 inf", attacker_order=order)


def test_the_best_buy_is_found_and_added(visitor):
    visitor.open("#game=allies&a.infantry=5&a.fighter=2&d.infantry=3&p.artillery=0&p.tank=1")
    for unit in ("AA gun", "Bomber"):
        visitor.field(unit).uncheck()
    visitor.button("Find the best buy").click()
    units = {"infantry": 99, "tank": 1, "fighter": 99}
    best = allies.purchase("5 inf, 2 ftr", "3 inf", chance=0.8, units=units)
    assert_shows(visitor.values(), {f"buy_{rung.cost}": rung.chance for rung in best.ladder[-6:]})
    visitor.button("Add them to the defender").click()
    assert_shows(visitor.values(), {"attacker_captures": 1 - best.chance})


def test_what_is_bought_fights_as_the_search_supposed(visitor):
    """It takes its usual place in an edited order, and comes overland to a landing."""
    visitor.open(
        "#game=allies&a.tank=1&a.fighter=2&d.infantry=5&a.order=fighter,tank&b.battleship=3"
        "&a-buys=1&p-aim=budget&p-budget=7&p.tank=0"
    )
    visitor.button("Find the best buy").click()
    promised = visitor.values()["buy_7"]
    visitor.button("Add them to the attacker").click()
    assert_shows(visitor.values(), {"attacker_captures": promised})


def test_a_long_search_shows_progress_and_can_be_cancelled(visitor):
    visitor.values(
        "#game=allies&sea=1&sa.submarine=8&sa.cruiser=3&sa.fighter=6&sa.battleship=2"
        "&sd.destroyer=4&sd.carrier=2&sp-aim=budget&sp-budget=90"
    )
    visitor.button("Find the best buy").click()
    expect(visitor.page.locator(".decisions progress[value]")).to_be_visible()
    visitor.button("Cancel").click()
    expect(visitor.page.get_by_text("Cancelled")).to_be_visible()
    assert "attacker_wins" in visitor.values()


def test_the_best_use_of_a_budget_at_sea(visitor):
    visitor.open("#game=allies&sea=1&sd.cruiser=2&sa-buys=1&sp-aim=budget&sp-budget=20")
    visitor.button("Find the best buy").click()
    best = allies.purchase({}, "2 ca", buyer="attacker", budget=20)
    assert_shows(visitor.values(), {f"buy_{best.cost}": best.chance})


def test_the_position_on_the_board_is_advised_on(visitor):
    visitor.open("#game=allies&a.infantry=6&a.tank=2&d.infantry=6&a.order=2:infantry,tank,infantry")
    unfold(visitor, "Play it out")
    unfold(visitor, "Set what is left by hand")
    enter(visitor, "Attacker has left", infantry=5)
    enter(visitor, "Defender has left", infantry=5)
    advice = allies.advise("5 inf, 2 tank", "5 inf", attacker_order="1 inf, tank")
    figures = {"pressing_worth": advice.pressing_worth, "retreating_worth": 0}
    assert_shows(visitor.values(), figures)
    said = "Retreat:" if advice.retreat else "Press on:"
    expect(visitor.page.get_by_text(said)).to_be_visible()

    before = visitor.values()
    visitor.field("Edition").select_option("1941")
    visitor.field("Edition").select_option("1942")
    for step in ("Fewer", "Fewer", "More", "More"):
        visitor.button(f"{step}: Defender: infantry").click()
    assert visitor.values() == before


def test_a_ship_that_is_damaged_on_the_board_is_not_also_whole(visitor):
    visitor.open("#game=allies&sea=1&sa.battleship=2&sd.cruiser=3&sna.damaged_battleship=1")
    advice = allies.advise("1 bb, 1 damaged bb", "3 ca")
    assert_shows(visitor.values(), {"pressing_worth": advice.pressing_worth})


def test_a_damaged_ship_that_sinks_brings_no_whole_one_back(visitor):
    visitor.open("#game=allies&sea=1&sa.battleship=2&sd.cruiser=2")
    unfold(visitor, "Play it out")
    unfold(visitor, "Set what is left by hand")
    for step in ("More", "More", "Fewer"):
        visitor.button(f"{step}: Attacker has left: damaged battleship").click()
    advice = allies.advise("1 damaged bb", "2 ca")
    assert_shows(visitor.values(), {"pressing_worth": advice.pressing_worth})
    expect(visitor.page.get_by_text("Retreat: on average that is 7.00 IPC better.")).to_be_visible()


@pytest.mark.parametrize(
    ("link", "left", "rules", "fact"),
    [
        (
            "sea=1&sa.cruiser=2&sd.carrier=1&sd.fighter=2&stranded_lost=1&snd.carrier=0",
            ("2 ca", "2 ftr"),
            {"sea": True, "stranded_lost": True},
            {"scrambled": 0},
        ),
        (
            "ruleset=revised&a.infantry=1&a.tank=2&a.fighter=1&d.infantry=4&landing=1&l.tank=0"
            "&na.infantry=0",
            ("2 tank, ftr", "4 inf"),
            {"ruleset": "revised"},
            {"amphibious": True},
        ),
    ],
    ids=["stranded", "landing"],
)
def test_a_position_keeps_the_facts_of_its_battle(visitor, link, left, rules, fact):
    def worths(advice):
        return {name: getattr(advice, name) for name in ("pressing_worth", "retreating_worth")}

    right = worths(allies.advise(*left, **rules, **fact))
    assert right != worths(allies.advise(*left, **rules))
    assert_shows(visitor.values(f"#game=allies&{link}"), right)


def test_parts_and_landings_shrink_with_their_army_and_grow_back(visitor):
    before = visitor.values(
        "#game=allies&a.infantry=5&a.tank=2&d.infantry=4&a.order=infantry,tank,3:infantry"
        "&landing=1&l.infantry=4&retreat=rounds"
    )
    enter(visitor, "Attacker", infantry=2)
    expect(visitor.field("Attacker: infantry in part 1")).to_have_value("2")
    expect(visitor.field("By sea: infantry")).to_have_value("2")
    forces = "2 inf, 2 tank", "4 inf"
    assert_fights(visitor, *forces, attacker_order="tank", landed=forces[0], rounds=1)
    enter(visitor, "Attacker", infantry=5)
    assert visitor.values() == before


def test_a_buy_appears_clear_of_the_pinned_card(visitor):
    visitor.on_phone()
    visitor.values("#game=allies&a.infantry=5&d.infantry=3&p.tank=0")
    find = visitor.button("Find the best buy")
    find.evaluate("button => button.scrollIntoView({block: 'end'})")
    find.click()
    add = visitor.button("Add them to the defender")
    expect(add).to_be_visible()
    visitor.settle()
    box = add.bounding_box()
    assert 0 < box["y"] < visitor.pinned().bounding_box()["y"] - box["height"]


def test_a_large_purchase_is_answered_as_the_command_answers_it(visitor):
    """With every kind named, this search would be refused as too large."""
    visitor.open(
        "#game=allies&ruleset=1940&a.infantry=20&a.artillery=5&a.tank=8&a.fighter=4"
        "&d.infantry=15&d.aa_gun=1"
    )
    unfold(visitor, "What to buy")
    visitor.button("Find the best buy").click()
    best = allies.purchase("20 inf, 5 art, 8 tank, 4 ftr", "15 inf, aa", chance=0.8, ruleset="1940")
    assert_shows(visitor.values(), {f"buy_{best.cost}": best.chance})
