"""Small screens, both colour schemes, keyboards and screen readers."""

import pytest
from playwright.sync_api import expect

from .audits import FOLDED, assert_accessible, assert_fits_a_phone, missed_by_tab

PAGES = {
    "risk": "risk&attackers=30&defenders=15&capital=1&path=3:plain;5:zombie,wall&chance=90",
    "huge": "risk&attackers=8,534,110,000&defenders=10,000,000,000",
    "refused": "risk&attackers=x&defenders=1",
    "land": "allies&ruleset=1940&a.mechanized_infantry=5&a.tank=2&d.tank=4&retreat=best_retreat",
    "sea": "allies&sea=1&sa.submarine=3&sa.fighter=1&sd.destroyer=1&sd.battleship=1",
}


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1200, "dark")])
@pytest.mark.parametrize("name", PAGES)
def test_the_page_fits_and_passes_an_accessibility_audit(visitor, name, width, scheme):
    visitor.page.set_viewport_size({"width": width, "height": 800})
    visitor.page.emulate_media(color_scheme=scheme)
    visitor.values(f"#game={PAGES[name]}")
    assert_accessible(visitor.page)


def test_a_keyboard_is_enough(visitor):
    keys = visitor.page.keyboard
    visitor.values("#game=risk&attackers=1&defenders=1")
    visitor.field("Attackers").focus()
    for key in ("3", "Tab", "ArrowUp", "ArrowUp", "ArrowDown", "Tab", "Tab", "ArrowRight"):
        keys.press(key)
    assert visitor.values() == visitor.values("#game=risk&attackers=3&defenders=2&balanced=1")

    visitor.values("#game=allies&a.infantry=1&a.tank=1&a.bomber=1&d.tank=1")
    visitor.button("Attacker loses infantry later").focus()
    keys.press("Enter")
    keys.press("Enter")
    order = visitor.page.locator(".order").first.locator("span")
    expect(order).to_have_text(["Tank", "Bomber", "Infantry"])


@pytest.mark.parametrize(
    "link",
    [
        "risk&attackers=119,999&defenders=10,000,000,000&stop_until=12&path=12000:zombie,capital",
        "allies&ruleset=1940&a.infantry=12&d.infantry=120&a.tank=1200&d.tank=1200&b.cruiser=12"
        "&landed_units=x",
    ],
    ids=["risk", "allies"],
)
def test_counts_stay_whole_and_buttons_fit_a_thumb_at_any_size_of_text(visitor, link):
    visitor.on_phone()
    visitor.values(f"#game={link}")
    assert_fits_a_phone(visitor.page)


@pytest.mark.parametrize("size", ["100%", "200%"])
def test_the_focus_never_hides_under_the_pinned_card(visitor, size):
    page = visitor.page
    visitor.on_phone()
    page.evaluate("size => document.documentElement.style.fontSize = size", size)
    visitor.values("#game=allies&a.infantry=2&a.fighter=2&a.aa_gun=1&d.tank=3&retreat=rounds")
    visitor.field("Edition").focus()
    for _ in range(20):
        page.keyboard.press("Tab")
        bottom = page.evaluate("document.activeElement.getBoundingClientRect().bottom")
        assert bottom <= visitor.pinned().bounding_box()["y"]


def test_notices_leave_most_of_a_phones_screen_free(visitor):
    visitor.on_phone()
    visitor.page.evaluate("document.documentElement.style.fontSize = '150%'")
    visitor.values(
        "#game=allies&ruleset=1941&a.infantry=3&a.artillery=1&a.tank=2&d.infantry=4&d.aa_gun=1"
        "&a.order=tank&a-tech=radar"
    )
    assert visitor.pinned().bounding_box()["height"] < 740 / 3
    assert_accessible(visitor.page)
    visitor.page.get_by_role("button", name="Show the notices in full").click()
    expect(visitor.pinned().get_by_text("Order of loss edited")).to_be_in_viewport(ratio=1)


def test_tab_reaches_every_control(visitor):
    for link in FOLDED:
        visitor.values(link)
        assert missed_by_tab(visitor.page.evaluate, visitor.page.keyboard.press) == []


def test_the_result_bar_shows_in_forced_colours(visitor):
    visitor.page.emulate_media(forced_colors="active")
    visitor.values("#game=risk&attackers=5&defenders=5")
    painted = "all => all.map(each => getComputedStyle(each).backgroundColor)"
    assert len(set(visitor.page.locator(".split > *, body").evaluate_all(painted))) == 3
