"""Starting, long battles, cancelling, and stale answers."""

import pytest
from playwright.sync_api import expect

from battleodds import risk

from .tools import LONG_BATTLE


def test_the_form_works_while_the_runtime_loads(newcomer):
    held = []
    newcomer.context.route("**/packages.zip", lambda route: held.append(route))
    newcomer.open()
    newcomer.field("Attackers").fill("21")
    newcomer.field("Defenders").fill("17")
    progress = newcomer.page.get_by_role("progressbar", name="Loading the calculator")
    sizes = {file.name: file.stat().st_size for file in newcomer.site.folder.glob("runtime-*/*")}
    arrived = 1 - sizes["packages.zip"] / sum(sizes.values())
    expect(newcomer.page.locator(".verdict")).to_contain_text(f"{int(100 * arrived)}%")
    assert 0 < float(progress.get_attribute("value")) < 1
    held[0].continue_()
    assert newcomer.values()["win_chance"] == pytest.approx(risk.load().win_chance(20, 17))


def test_a_runtime_that_fails_to_load_says_so_and_can_be_started_again(newcomer):
    (wasm,) = newcomer.site.folder.glob("*/*.wasm")
    hidden = wasm.rename(wasm.with_suffix(".gone"))
    newcomer.open()
    expect(newcomer.page.get_by_role("alert")).to_contain_text("answered 404")
    hidden.rename(wasm)
    newcomer.button("Start it again").click()
    assert "win_chance" in newcomer.values()


def test_a_long_battle_shows_progress_and_can_be_cancelled(visitor):
    visitor.on_phone()
    visitor.open(LONG_BATTLE)
    expect(visitor.page.locator(".verdict progress[value]")).to_be_visible()
    visitor.double_tap(visitor.button("Cancel"))
    expect(visitor.page.locator(".verdict")).to_contain_text("Cancelled")
    assert visitor.values() == {}
    assert visitor.page.url == visitor.site.url + LONG_BATTLE

    expect(visitor.button("Calculate")).to_be_focused()
    visitor.page.keyboard.press("Enter")
    expect(visitor.pinned()).to_be_focused()
    expect(visitor.button("Cancel")).to_be_visible()
    values = visitor.values("#game=allies&a.tank=1&d.infantry=1")
    assert values["attacker_wins"] == pytest.approx(0.5, abs=1e-11)


def test_a_stale_answer_never_replaces_a_newer_one(visitor):
    visitor.values("#game=risk&attackers=3&defenders=1")
    visitor.page.evaluate("""() => {
        window.seen = new Set();
        const shown = () => document.querySelector("[data-name=attacker_losses]").value;
        new MutationObserver(() => seen.add(shown()))
            .observe(document.body, {subtree: true, attributes: true});
    }""")
    # The first question is slow enough to be still running when the second is asked.
    visitor.page.evaluate("""async () => {
        for (const [attackers, defenders] of [[853411000, 1000000000], [1, 1]]) {
            location.hash = `game=risk&attackers=${attackers}&defenders=${defenders}`;
            await new Promise(done => setTimeout(done, 50));
        }
    }""")
    assert visitor.values()["win_chance"] == 15 / 36
    seen = {float(value) for value in visitor.page.evaluate("[...seen]")}
    assert seen
    assert max(seen) < 3  # never the losses of the huge battle
