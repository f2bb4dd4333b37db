"""Long battles, large ones, cancelling, and stale answers."""

import pytest
from playwright.sync_api import expect

from .tools import HAS_SNAPSHOT, LONG_BATTLE, NOTE_WORKERS

LARGE_BATTLE = "#game=allies&a.infantry=800&a.fighter=60&d.aa_gun=20&d.infantry=480&retreat=rounds"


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


def test_a_question_is_withdrawn_without_starting_python_again(visitor):
    visitor.wait_for(HAS_SNAPSHOT)  # which has a worker of its own
    visitor.open(LONG_BATTLE)
    expect(visitor.page.locator(".verdict progress[value]")).to_be_visible()
    visitor.page.evaluate(NOTE_WORKERS)
    assert "win_chance" in visitor.values("#game=risk&attackers=3&defenders=1")
    assert visitor.page.evaluate("workers") == 0


def test_a_stale_answer_never_replaces_a_newer_one(visitor):
    visitor.values("#game=risk&attackers=3&defenders=1")
    visitor.page.evaluate("""() => {
        window.seen = new Set();
        const shown = () => document.querySelector("[data-name=attacker_losses]").value;
        window.watcher = new MutationObserver(() => seen.add(shown()));
        watcher.observe(document.body, {subtree: true, attributes: true});
    }""")
    # The first question is slow enough to be still running when the second is asked.
    visitor.page.evaluate("""async () => {
        for (const [attackers, defenders] of [[853411000, 1000000000], [1, 1]]) {
            location.hash = `game=risk&attackers=${attackers}&defenders=${defenders}`;
            await new Promise(done => setTimeout(done, 50));
        }
    }""")
    assert visitor.values()["win_chance"] == 15 / 36
    seen = {float(value) for value in visitor.page.evaluate("watcher.disconnect(), [...seen]")}
    assert seen
    assert max(seen) < 3  # never the losses of the huge battle


def test_a_battle_that_could_fill_a_phones_memory_asks_first(visitor):
    visitor.open(LARGE_BATTLE)
    expect(visitor.pinned()).to_contain_text("more memory than a phone has")
    assert visitor.values() == {}
    visitor.button("Calculate anyway").click()
    expect(visitor.pinned().locator("data").first).to_be_visible()
    assert "win_chance" in visitor.values("#game=risk&attackers=3&defenders=1")
