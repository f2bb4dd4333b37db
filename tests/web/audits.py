"""Checks that every state of the page should pass."""

from playwright.sync_api import expect

from .host import ROOT

AXE = (ROOT / "web/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
CLIPPED = (
    """all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.value)"""
)
SMALL = """all => all.filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(each => each.outerHTML)"""


def assert_accessible(page):
    """With every chart's numbers unfolded, the page fits its width and passes axe's audit."""
    page.locator(".chart details").evaluate_all("all => all.forEach(each => each.open = true)")
    expect(page.locator(".chart table")).to_have_count(page.locator("canvas").count())
    page.wait_for_function("() => document.getAnimations().length == 0")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    violations = page.evaluate("axe.run({preload: false})")["violations"]
    assert not violations, {each["id"]: each["nodes"][0]["html"] for each in violations}


def assert_fits_a_phone(page):
    """Up to twice the usual size of text, counts stay whole and controls suit a thumb."""
    controls = page.locator("button, select, summary, .check, [type=radio]").filter(visible=True)
    for size in ("100%", "125%", "150%", "200%"):
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        assert page.locator(".stepper input").evaluate_all(CLIPPED) == []
        assert controls.evaluate_all(SMALL) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


# Pages with folds of every sort, open and shut.
FOLDED = (
    "#game=risk&attackers=9&defenders=5&attack_dice=2",
    "#game=allies&a.infantry=3&a.tank=1&d.infantry=2&retreat=rounds",
)
# The arrow keys do for a stepper's buttons, and move within a group of radio buttons.
NOTE_FOCUS = """(() => {
    const all = "summary, select, textarea, input:not([type=radio]), :checked:not(option), button";
    window.unreached = new Set([...document.querySelectorAll(all)].filter(each =>
        !each.matches(".stepper button") && each.getClientRects().length));
    document.addEventListener("focusin", ({target}) => unreached.delete(target));
    document.activeElement.blur();
    document.querySelector("header button").focus();
    return unreached.size;
})()"""


def missed_by_tab(evaluate, press):
    """The controls that the Tab key passes by. It takes any browser's two functions."""
    controls = evaluate(NOTE_FOCUS)
    assert controls > 20
    for _ in range(2 * controls):
        press("Tab")
        if not evaluate("unreached.size"):
            break
    return evaluate("[...unreached].map(each => each.outerHTML)")
