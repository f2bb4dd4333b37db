"""The address, and sharing it."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from .tools import MARKUP, RELEASED_LINKS


@pytest.mark.parametrize("link", RELEASED_LINKS, ids=lambda text: text[:30])
def test_every_link_of_a_release_opens_and_answers(visitor, link):
    visitor.values(link)
    expect(visitor.pinned().locator("data").first).to_be_visible()
    assert visitor.page.get_by_role("alert").count() == 0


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


def test_the_address_holds_the_battle_and_share_passes_it_on(visitor):
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visitor.open("#game=allies&a.tank=3&d.infantry=4")
    visitor.field("Edition").select_option("anniversary")
    visitor.field("Attacker: bomber").fill("2")
    visitor.button("Attacker loses bomber sooner").click()
    visitor.button("Share").click()
    expect(visitor.pinned()).to_contain_text("copied")
    shared, values = visitor.page.evaluate("navigator.clipboard.readText()"), visitor.values()
    visitor.page.wait_for_url(shared)
    assert visitor.values("#game=allies&a.tank=1&d.tank=1") != values
    assert visitor.values(shared.removeprefix(visitor.site.url)) == values


def test_share_uses_the_devices_own_sheet(visitor):
    visitor.open("#game=risk&attackers=4&defenders=2")
    visitor.page.evaluate("void (navigator.share = async ({url}) => window.shared = url)")
    visitor.button("Share").click()
    shared = visitor.page.evaluate("delete navigator.share, window.shared")
    assert shared == f"{visitor.site.url}#game=risk&attackers=4&defenders=2"
