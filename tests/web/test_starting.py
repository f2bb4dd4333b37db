"""A first visit, a later one, and downloads that go wrong."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from battleodds import risk
from battleodds_frontend.wording import percent

from .tools import HAS_SNAPSHOT, wait_until

DAMAGE_SNAPSHOT = """async () => {
    const cache = await caches.open((await caches.keys()).find(name => name.includes("snapshot")));
    const [key] = await cache.keys(), saved = await cache.match(key);
    const content = new Uint8Array(await saved.arrayBuffer());
    content[content.length >> 1] ^= 1;
    await cache.put(key, new Response(content, {headers: saved.headers}));
}"""
NOTE_STARTS = """window.starts = [];
    window.Worker = class extends Worker {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({data}) => starts.push(data.startup));
        }
    };"""
DROP = "async file => (await caches.open((await caches.keys())[0])).delete(file)"
_NOTE = """window.%s = false;
    new MutationObserver(() => %s ||= Boolean(%s))
        .observe(document.body, {subtree: true, childList: true});"""
NOTE_BLINK = _NOTE % ("hasBlinked", "hasBlinked", "!document.querySelector('.verdict data')")
NOTE_ALERT = _NOTE % ("hasAlerted", "hasAlerted", "document.querySelector('[role=alert]')")
BATTLES = (
    "#game=risk&attackers=300&defenders=290&capital=1&path=3:wall",
    "#game=risk&attackers=9&defenders=7&bunker=1&balanced=1",  # imports more, and builds a table
    "#game=allies&a.infantry=9&a.fighter=3&d.infantry=9&d.aa_gun=1&retreat=best_retreat",
)


def test_a_win_chance_is_looked_up_while_the_runtime_loads(newcomer):
    newcomer.site.held = "*/packages.bin"
    newcomer.open()
    shown = newcomer.pinned().locator("data").first
    expect(shown).to_have_text(f"{risk.load().win_chance(11, 8):.2%}")
    progress = newcomer.page.get_by_role("progressbar", name="Loading the calculator")
    wait_until(lambda: float(progress.get_attribute("value")) > 0.7)  # all but the file held
    expect(newcomer.pinned()).to_contain_text(re.compile(r"… [78]\d%"))
    assert 0 < float(progress.get_attribute("value")) < 1

    newcomer.field("Attackers").fill("101")
    newcomer.field("Defenders").fill("70")
    for label in ("Wall", "Balanced Blitz"):
        newcomer.field(label).check()
    exact = risk.load(wall=True).win_chance(100, 70, balanced=True)
    expect(shown).to_have_text(f"{exact:.2%}")
    for label, beyond, back in (("Attackers", "102", "101"), ("Attack limit", "5", "")):
        newcomer.field(label).fill(beyond)
        expect(shown).to_have_count(0)
        newcomer.field(label).fill(back)

    for balanced, attackers, defenders in itertools.product((False, True), (2, 101), (1, 70)):
        newcomer.field("Balanced Blitz" if balanced else "Fair dice").check()
        newcomer.field("Attackers").fill(str(attackers))
        newcomer.field("Defenders").fill(str(defenders))
        chance = risk.load(wall=True).win_chance(attackers - 1, defenders, balanced)
        expect(shown).to_have_text(percent(chance, certain_possible=balanced))

    newcomer.page.evaluate(NOTE_BLINK)
    newcomer.site.released.set()
    assert newcomer.values()["win_chance"] == pytest.approx(exact, abs=1e-11)
    assert not newcomer.page.evaluate("hasBlinked")


def test_the_page_shows_something_before_its_script_has_come(newcomer):
    newcomer.site.held = "*/index-*.js"
    newcomer.page.goto(newcomer.site.url, wait_until="commit")
    expect(newcomer.page.get_by_role("progressbar", name="Loading the page")).to_be_visible()


def test_files_that_are_sent_in_turn_have_not_stalled(newcomer):
    """The others get nothing for longer than a stall takes."""
    site, page = newcomer.site, newcomer.page
    site.slow, site.slow_seconds = "*/runtime-*", 18
    newcomer.open()
    page.evaluate(NOTE_ALERT)
    page.wait_for_function(
        "() => document.querySelector('[data-name=attacker_losses]')", timeout=90_000
    )
    assert not page.evaluate("hasAlerted")


def test_the_workers_script_and_a_repair_show_their_progress(newcomer):
    site, page = newcomer.site, newcomer.page
    loading = page.get_by_role("progressbar", name="Loading the calculator")

    def share():
        return float(loading.get_attribute("value"))

    site.slow, site.slow_seconds = "*/worker-*", 3
    newcomer.open()
    wait_until(lambda: 0 < share() < 0.05)
    newcomer.wait_until_saved()

    wasm = site.file("*/pyodide.asm.wasm")
    page.evaluate(DROP, f"{wasm.parent.name}/{wasm.name}")
    site.slow, site.slow_seconds = "*/pyodide.asm.wasm", 4
    page.reload()
    wait_until(lambda: 0 < share() < 1)
    expect(page.locator("footer").get_by_role("progressbar")).to_be_attached()


def test_a_damaged_file_is_told_of_in_plain_words(newcomer):
    newcomer.site.file("*/pyodide.asm.wasm").write_text("<h1>Please log in</h1>")
    newcomer.open()
    expect(newcomer.page.get_by_role("alert")).to_have_text(
        "The calculator stopped: one of its files arrived damaged, or this browser is too old to "
        "run it."
    )


def test_a_full_device_is_not_blamed_on_the_host(newcomer):
    origin = newcomer.site.url.removesuffix("/some/path/")
    tools = newcomer.context.new_cdp_session(newcomer.page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2e6})
    assert "attacker_losses" in newcomer.values("#game=risk&attackers=3&defenders=2")
    expect(newcomer.page.locator("#offline")).to_contain_text("this device has no room")


def test_a_stalled_download_says_so_and_goes_on_when_the_network_returns(newcomer):
    newcomer.site.held = "*/pyodide.asm.wasm"
    newcomer.open()
    expect(newcomer.page.get_by_role("alert")).to_contain_text("the download stalled")
    newcomer.site.released.set()
    newcomer.page.evaluate("dispatchEvent(new Event('online'))")
    assert "attacker_losses" in newcomer.values()


def test_a_runtime_that_fails_to_load_says_so_and_can_be_started_again(newcomer):
    wasm = newcomer.site.file("*/pyodide.asm.wasm")
    hidden = wasm.rename(wasm.with_suffix(".gone"))
    newcomer.open()
    expect(newcomer.page.get_by_role("alert")).to_contain_text("(error 404)")
    expect(newcomer.page.locator("#offline")).to_contain_text("Not saved")
    hidden.rename(wasm)
    newcomer.button("Start it again").click()
    assert "attacker_losses" in newcomer.values()


def test_a_later_visit_starts_from_a_snapshot_unless_that_is_damaged(newcomer):
    page = newcomer.page
    page.add_init_script(NOTE_STARTS)

    def visit():
        figures = [newcomer.values(link) for link in BATTLES]
        ready = page.evaluate("starts.find(start => start?.stage == 'ready')")
        return ready["fromSnapshot"], figures

    _, plain = visit()
    newcomer.wait_for(HAS_SNAPSHOT)
    page.reload()
    assert visit() == (True, plain)
    page.evaluate(DAMAGE_SNAPSHOT)
    page.reload()
    assert visit() == (False, plain)
