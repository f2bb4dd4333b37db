"""Best play in the headline."""

import pytest
from playwright.sync_api import expect

import battleodds_allies as allies

from ..audits import assert_accessible
from ..tools import assert_shows
from .tools import assert_fights, unfold

BEST = {"best_losses": "both", "quick_play": True}


def test_both_chances_are_pinned_and_a_tap_chooses_the_details(visitor):
    forces = "2 inf, 3 ftr", "4 inf"
    visitor.on_phone()
    values = visitor.values("#game=allies&a.infantry=2&a.fighter=3&d.infantry=4")
    usual, best = allies.battle(*forces), allies.battle(*forces, **BEST)
    chances = {"usual_chance": usual.attacker_captures, "best_chance": best.attacker_captures}
    assert_shows(values, chances)
    assert_fights(visitor, *forces)

    visitor.page.get_by_role("radio", name="Playing to win").check()
    assert_fights(visitor, *forces, **BEST)
    assert_shows(visitor.values(), chances)
    expect(visitor.pinned()).to_contain_text("gives up fighters to keep infantry")
    visitor.page.wait_for_url("**play=best")
    assert_accessible(visitor.page)

    visitor.button("Attacker loses fighter sooner").click()  # which says how losses are taken
    assert_fights(visitor, *forces, attacker_order="ftr")
    expect(visitor.page.get_by_role("radio", name="Playing to win")).to_have_count(0)


@pytest.mark.parametrize(
    ("link", "chance"),
    [
        (
            "a.infantry=2&a.fighter=3&d.infantry=4&retreat=best_retreat",
            lambda: (
                allies.battle("2 inf, 3 ftr", "4 inf", best_retreat=True, **BEST).attacker_captures
            ),
        ),
        (
            "a.infantry=2&a.fighter=3&d.infantry=4&a-next=counter&c.infantry=1",
            lambda: (
                allies.trade("2 inf, 3 ftr", "4 inf", "inf", goal="hold", **BEST).attacker_holds
            ),
        ),
        (
            "a.infantry=1&a.fighter=1&d.infantry=4&a-next=waves&a2.infantry=1&a2.fighter=2",
            lambda: allies.waves(["inf, ftr", "inf, 2 ftr"], "4 inf", **BEST).attacker_captures,
        ),
        (
            "battle=invasion&isa.transport=1&it1.infantry=2&ia.fighter=3&id.infantry=4",
            lambda: (
                allies.invasion(
                    "transport", None, ["2 inf"], "4 inf", "3 ftr", **BEST
                ).attacker_captures
            ),
        ),
    ],
    ids=["retreat", "trade", "waves", "invasion"],
)
def test_every_kind_of_attack_has_its_best_play(visitor, link, chance):
    assert_shows(visitor.values(f"#game=allies&{link}"), {"best_chance": chance()})


def test_best_play_waits_for_all_that_the_usual_losses_show(visitor):
    visitor.values("#game=allies&a.tank=3&a.fighter=1&d.infantry=2")
    visitor.page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        window.kinds = [];
        Worker.prototype.postMessage = function (message) {
            kinds.push(JSON.parse(message.question).kind);
            if (kinds.length === 3) Worker.prototype.postMessage = post;
            post.call(this, message);
        };
    }""")
    visitor.field("Attacker: tank").fill("4")
    visitor.settle()
    asked = visitor.page.evaluate("kinds")
    assert asked == ["allies.battle.odds", "allies.battle.rounds", "allies.play.best"]


def test_who_chooses_losses_is_set_in_a_fold(visitor):
    visitor.values("#game=allies&a.infantry=2&a.fighter=3&d.infantry=4")
    unfold(visitor, "Best losses")
    visitor.field("Who chooses the best losses").select_option("attacker")
    assert_fights(visitor, "2 inf, 3 ftr", "4 inf", best_losses="attacker")
    expect(visitor.page.locator("summary", has_text="Best losses")).to_contain_text("in use")
