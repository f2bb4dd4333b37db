"""Wrong and missing input."""

import pytest
from playwright.sync_api import expect

from .tools import MARKUP


@pytest.mark.parametrize(
    ("link", "label", "typed", "message"),
    [
        ("risk&defenders=3", "Attackers", "-3", "from 1 to 10,000,000,000, not -3"),
        ("risk&defenders=3&stack=1", "Attackers", "1", "as one stays behind"),
        ("risk&attackers=3", "Defenders", "2.5", "defenders must be a whole number"),
        ("risk&attackers=3", "Defenders", MARKUP, MARKUP),
        ("risk&attackers=3&defenders=3", "Attack limit", "3", "somebody is left to attack"),
        ("risk&attackers=3&defenders=3", "Another target chance", "100%", "fair dice"),
        ("risk&attackers=3&defenders=3&path=1:plain", "Troops in territory 2", "0", "from 1 to"),
        ("risk&attackers=9&defenders=3&stack=1", "Retreat at", "x", "from 1 to 8, not 'x'"),
        ("risk&attackers=9&defenders=3&attack_dice=2", "Attacker’s dice", "x", "number from 1 to"),
        ("allies&a.tank=1&retreat=rounds", "Rounds to fight", "x", "number from 1 to"),
        ("allies&a.tank=1", "Defender: tank", "x", "Tank must be a whole number"),
        ("allies&a.tank=1&d.tank=1&retreat=rounds", "Rounds to fight", "0", "from 1 to"),
    ],
)
def test_the_librarys_message_appears_beside_the_field(visitor, link, label, typed, message):
    visitor.open(f"#game={link}")
    visitor.field(label).fill(typed)
    visitor.settle()
    expect(visitor.field(label)).to_have_attribute("aria-invalid", "true")
    problem = visitor.page.locator(f"#{visitor.field(label).get_attribute('aria-describedby')}")
    expect(problem).to_contain_text(message)
    assert visitor.page.locator("main img").count() == 0


@pytest.mark.parametrize(
    ("link", "labels"),
    [
        (
            "risk&attackers=x&defenders=3&chance=y&path=2:wall;0:plain",
            ["Attackers", "Troops in territory 3", "Target chance for the whole path"],
        ),
        ("allies&a.infantry=1&a.tank=x&d.bomber=-1", ["Attacker: tank", "Defender: bomber"]),
    ],
)
def test_every_field_at_fault_is_marked_and_no_other(visitor, link, labels):
    visitor.open(f"#game={link}")
    assert visitor.marked() == labels


@pytest.mark.parametrize("game", ["risk", "allies"])
def test_an_empty_form_invites(visitor, game):
    visitor.open(f"#game={game}")
    assert visitor.marked() == []
    expect(visitor.pinned()).to_contain_text("Enter the attacker")
    assert visitor.page.locator(".problem").count() == 0


def test_a_step_never_turns_text_into_another_number(visitor):
    visitor.open("#game=risk&attackers=1e3&defenders=1,999")
    for side in ("Attackers", "Defenders"):
        visitor.button(f"More: {side}").click()
    expect(visitor.field("Defenders")).to_have_value("2000")
    expect(visitor.field("Attackers")).to_have_value("1e3")


def test_a_refused_battle_shows_no_old_answer(visitor):
    assert visitor.values("#game=risk&attackers=3&defenders=3")
    visitor.field("Defenders").fill("")
    assert visitor.values() == {}


def test_a_battle_past_the_limit_is_refused(visitor):
    assert visitor.values("#game=allies&a.tank=99999999&d.tank=1") == {}
    expect(visitor.page.locator(".verdict")).to_contain_text("No answer")
