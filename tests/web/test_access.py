"""Small screens, both colour schemes, keyboards and screen readers."""

import pytest
from playwright.sync_api import expect

from .tools import ROOT

AXE = (ROOT / "web/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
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
    page = visitor.page
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    visitor.values(f"#game={PAGES[name]}")
    page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
    expect(page.locator(".chart table")).to_have_count(page.locator("canvas").count())
    page.wait_for_function("document.getAnimations().length == 0")
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.evaluate(AXE)
    violations = page.evaluate("axe.run({preload: false})")["violations"]
    assert {each["id"]: each["nodes"][0]["html"] for each in violations} == {}


def test_a_keyboard_is_enough(visitor):
    keys = visitor.page.keyboard
    visitor.values("#game=risk&attackers=1&defenders=1")
    visitor.button("Axis & Allies").focus()
    for key in ("Tab", "3", "Tab", "ArrowUp", "ArrowUp", "ArrowDown", "Tab", "Tab", "ArrowRight"):
        keys.press(key)
    assert visitor.values() == visitor.values("#game=risk&attackers=3&defenders=2&balanced=1")

    visitor.values("#game=allies&a.infantry=1&a.tank=1&a.bomber=1&d.tank=1")
    visitor.button("Attacker loses infantry later").focus()
    keys.press("Enter")
    keys.press("Enter")
    order = visitor.page.locator(".order").first.locator("span")
    expect(order).to_have_text(["Tank", "Bomber", "Infantry"])
