"""Plans that mix their parts, a buy against them, and the whole turn."""

from playwright.sync_api import expect

import battleodds_allies as allies

from ..audits import assert_accessible, assert_fits_a_phone
from ..tools import MARKUP, assert_shows
from .tools import enter, means, unfold

PLAN = "#game=allies&a.infantry=3&a.tank=1&d.infantry=3&d.fighter=1&a-next=waves&a2.tank=3"


def test_defenders_join_and_leave_and_a_counterattack_follows_the_waves(visitor):
    visitor.open(PLAN)
    unfold(visitor, "Wave 2: defenders that join or leave")
    enter(visitor, "Joining before wave 2", tank=1)
    enter(visitor, "Leaving before wave 2", fighter=1)
    visitor.field("Both").check()
    enter(visitor, "Counterattack", infantry=2)
    waves = ["3 inf, tank", allies.Wave("3 tank", joining="tank", leaving="ftr")]
    result = allies.waves(waves, "3 inf, ftr", counter="2 inf")
    assert_shows(visitor.values(), {"attacker_holds": result.attacker_holds} | means(result))

    visitor.button("Remove wave 2").click()
    result = allies.trade("3 inf, tank", "3 inf, ftr", "2 inf")
    assert_shows(visitor.values(), {"attacker_holds": result.attacker_holds})


def test_a_counterattack_follows_an_invasion(visitor):
    values = visitor.values(
        "#game=allies&battle=invasion&isa.transport=2&it1.infantry=2&id.infantry=1"
        "&ia-next=counter&ic.tank=2&ih.infantry=1"
    )
    result = allies.invasion(
        "2 transports", None, ["2 inf"] * 2, "inf", counter="2 tank", reinforcements="inf"
    )
    assert_shows(values, {"attacker_holds": result.attacker_holds} | means(result))


def test_a_buy_is_against_the_whole_plan(visitor):
    visitor.open(f"{PLAN}&j2.tank=1&p.bomber=0&p-aim=budget&p-budget=9")
    visitor.button("Find the best buy").click()
    waves = ["3 inf, tank", allies.Wave("3 tank", joining="tank")]
    best = allies.purchase(waves, "3 inf, ftr", budget=9)
    assert_shows(visitor.values(), {f"buy_{best.cost}": best.chance})
    visitor.button("Add them to the defender").click()
    assert_shows(visitor.values(), {"won": 1 - best.chance})

    visitor.open(f"{PLAN}&j2.tank=1&p.bomber=0&p-aim=swing&p-budget=9")
    visitor.button("Find the best buy").click()
    visitor.button("Add them to the defender").click()
    best = allies.purchase(waves, "3 inf, ftr", budget=9, goal="swing")
    assert_shows(visitor.values(), {"ipc_swing": best.result.ipc_swing.mean()})


def test_a_turn_is_typed_and_its_units_are_shared_out(visitor):
    def fill(row, **texts):
        group = visitor.page.get_by_role("group", name=row, exact=True)
        for label, text in texts.items():
            group.get_by_role("textbox", name=label).fill(text)

    visitor.on_phone()
    visitor.open("#game=allies&battle=turn&ruleset=1940")
    expect(visitor.pinned()).to_contain_text("Enter the forces of target 1")
    visitor.button("Add a target").click()
    fill("Target 1", Defender="9 tanks")
    fill("Target 2", Name=MARKUP, Defender="3 inf", Attacks="2 inf")
    fill("Target 3", Defender="dd, 2 zeppelins", Attacks="sub", scramble="ftr")
    fill("Pool 1", Units="3 ftr")
    assert visitor.marked() == ["Defender"]
    fill("Target 3", Defender="dd")
    visitor.button("Add a pool").click()
    fill("Pool 2", Units="2 tanks")
    visitor.page.get_by_role("group", name="Pool 2").get_by_label("Target 3").uncheck()
    visitor.button("Remove target 1").click()

    targets = {"A": allies.Target("2 inf", "3 inf"), "B": allies.Target("sub", "dd", "ftr")}
    pools = [allies.Pool("3 ftr", ["A", "B"]), allies.Pool("2 tanks", ["A"])]
    for goal in ("win", "swing"):
        turn = allies.allocate(targets, pools, goal=goal, ruleset="1940")
        assert_shows(visitor.values(), {"chance": turn.chance, "ipc_swing": turn.ipc_swing.mean()})
        visitor.field("Best swing").check()
    visitor.settle()
    expect(visitor.page.get_by_role("cell", name=MARKUP).first).to_be_visible()
    assert_accessible(visitor.page)
    assert_fits_a_phone(visitor.page)
