"""A first visit, a later one, and downloads that go wrong."""

import itertools

import pytest
from playwright.sync_api import expect

from battleodds import risk
from battleodds_frontend.wording import percent

from .tools import HAS_SNAPSHOT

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
    sizes = {file.name: file.stat().st_size for file in newcomer.site.folder.glob("runtime-*/*")}
    arrived = 1 - sizes["packages.bin"] / sum(sizes.values())
    expect(newcomer.pinned()).to_contain_text(f"… {int(100 * arrived)}%")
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

    newcomer.site.released.set()
    assert newcomer.values()["win_chance"] == pytest.approx(exact, abs=1e-11)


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
    expect(newcomer.page.get_by_role("alert")).to_contain_text("answered 404")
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
