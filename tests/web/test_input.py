from urllib.parse import quote

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize(
    ("link", "label", "typed", "message"),
    [
        ("risk&defenders=3", "Attackers", "-3", "from 1 to 10,000,000,000, not -3"),
        ("risk&defenders=3&stack=1", "Attackers", "1", "as one stays behind"),
        ("risk&attackers=3", "Defenders", "2.5", "Defenders must be a whole number"),
        ("risk&attackers=3", "Defenders", MARKUP, MARKUP),
        ("risk&attackers=3&defenders=3", "Attack limit", "3", "somebody is left to attack"),
        ("risk&attackers=3&defenders=3", "Another target chance", "100%", "fair dice"),
        ("risk&attackers=3&defenders=3&path=1:plain", "Troops in territory 2", "0", "from 1 to"),
        ("allies&d.tank=1", "Attacker: tank", "0", "The attacker has no units"),
        ("allies&a.tank=1", "Defender: tank", "x", "Tank must be a whole number"),
        (
            "allies&a.tank=1&d.tank=1&b.cruiser=1&retreat=rounds",
            "Rounds to fight",
            "2",
            "cannot retreat",
        ),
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
    ("link", "label"),
    [
        ("risk&attackers=9&defenders=3&chance=80&path=2:wall;0:plain", "Troops in territory 3"),
        ("allies&a.infantry=1&a.tank=x&d.tank=1", "Attacker: tank"),
    ],
)
def test_only_the_field_at_fault_is_marked(visitor, link, label):
    visitor.values(f"#game={link}")
    expect(visitor.page.locator("[aria-invalid=true]")).to_have_attribute("aria-label", label)


def test_a_refused_battle_shows_no_old_answer(visitor):
    assert visitor.values("#game=risk&attackers=3&defenders=3")
    visitor.field("Defenders").fill("")
    assert visitor.values() == {}


def test_a_battle_past_the_limit_is_refused(visitor):
    assert visitor.values("#game=allies&a.tank=99999999&d.tank=1") == {}
    expect(visitor.page.locator(".verdict")).to_contain_text("No answer")


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("%E0%A4%A", "names no game"),
        (f"game={quote(MARKUP)}", MARKUP),
        ("game=constructor", "no game called"),
        ("game=risk&__proto__=1", "no setting called “__proto__”"),
        ("game=risk&attackers=1&attackers=2", "twice"),
        (f"game=risk&attackers={'9' * 5000}", "cannot be"),
        ("game=risk&path=3:castle", "cannot be"),
        ("game=allies&ruleset=/etc/passwd", "cannot be"),
        (f"game=allies&a.order={quote(MARKUP)}", MARKUP),
    ],
    ids=lambda text: text[:30],
)
def test_a_damaged_link_gives_a_message_and_its_text_stays_text(visitor, link, message):
    visitor.open(f"#{link}")
    expect(visitor.page.get_by_role("alert").first).to_contain_text(message)
    assert visitor.page.locator("main img").count() == 0


def test_the_address_holds_the_battle(visitor, newcomer):
    visitor.open("#game=allies&a.tank=3&d.infantry=4")
    visitor.field("Edition").select_option("anniversary")
    visitor.field("Attacker: bomber").fill("2")
    visitor.button("Attacker loses bomber sooner").click()
    visitor.page.wait_for_url(lambda url: "a.order" in url)
    assert newcomer.values("#" + visitor.page.url.partition("#")[2]) == visitor.values()
