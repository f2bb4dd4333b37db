"""Start-up, the answers of every view, the keyboard and offline use, in Firefox and WebKit."""

import pytest

import battleodds_allies as allies
from battleodds import risk

from . import drivers
from .audits import FOLDED, missed_by_tab
from .tools import (
    HAS_SNAPSHOT,
    IS_SETTLED,
    LONG_BATTLE,
    NOTE_WORKERS,
    RELEASED_LINKS,
    assert_shows,
    wait_until,
)

FIGURES = """!document.querySelector("[aria-busy=true]") && Object.fromEntries(
    [...document.querySelectorAll("data")].map(data => [data.dataset.name, Number(data.value)]))"""
FOOTER = "document.querySelector('#offline').textContent"
MARK_SNAPSHOT = """caches.keys()
    .then(names => caches.open(names.find(name => name.includes("snapshot"))))
    .then(cache => cache.put("mark", new Response("")))"""
NOTE_DUTIES = """(() => {
    const {postMessage} = Worker.prototype;
    window.duties = [];
    Worker.prototype.postMessage = function (duty) {
        duties.push(duty);
        postMessage.call(this, duty);
    };
})()"""
CHARTED = "document.querySelector('canvas')?.style.width"


def assert_answers(browser, url, troops):
    def assert_figures(link, expected):
        browser.open(f"{url}#game={link}")
        wait_until(lambda: expected.keys() <= set(browser.evaluate(FIGURES) or ()))
        assert_shows(browser.evaluate(FIGURES), expected)
        wait_until(lambda: browser.evaluate(CHARTED))

    battle = risk.load(capital=True).battle(troops, 20, balanced=True)
    assert_figures(
        f"risk&attackers={troops}&defenders=20&capital=1&balanced=1",
        {"win_chance": battle.win_chance, "attacker_losses": battle.attacker_losses.mean()},
    )
    result = allies.battle(f"{troops} inf, 2 ftr", "20 inf, 1 aa")
    assert_figures(
        f"allies&a.infantry={troops}&a.fighter=2&d.infantry=20&d.aa_gun=1",
        {"attacker_captures": result.attacker_captures, "ipc_swing": result.ipc_swing.mean()},
    )


def visit_until_saved(browser, site):
    assert_answers(browser, site.url, 30)
    wait_until(lambda: browser.evaluate(FOOTER) == "Ready for use offline.")


def assert_tab_reaches_every_control(browser, site):
    for link in FOLDED:
        browser.open(site.url + link)
        browser.evaluate("new Promise(done => setTimeout(done, 100))")
        wait_until(lambda: browser.evaluate(f"({IS_SETTLED})()"))
        assert missed_by_tab(browser.evaluate, browser.press) == []


def assert_withdraws_without_a_new_worker(browser, site):
    browser.open(site.url + LONG_BATTLE)
    wait_until(lambda: browser.evaluate("!!document.querySelector('.verdict progress[value]')"))
    browser.evaluate(NOTE_WORKERS)
    browser.open(f"{site.url}#game=risk&attackers=3&defenders=1")
    wait_until(lambda: "win_chance" in (browser.evaluate(FIGURES) or ()))
    assert browser.evaluate("workers") == 0


def assert_answers_offline(browser, site):
    site.is_down = True
    browser.open("about:blank")
    assert_answers(browser, f"{site.url}index.html", 33)


def test_firefox_answers_and_does_so_again_offline_from_the_snapshot(site, tmp_path_factory):
    with drivers.firefox(tmp_path_factory.mktemp("home")) as browser:
        visit_until_saved(browser, site)
        assert_tab_reaches_every_control(browser, site)
        wait_until(lambda: browser.evaluate(HAS_SNAPSHOT))
        browser.evaluate(MARK_SNAPSHOT)
        assert_withdraws_without_a_new_worker(browser, site)
        assert_answers_offline(browser, site)
        # A start from the snapshot that failed would have discarded it, mark and all.
        assert browser.evaluate("caches.match('mark').then(Boolean)")


def test_webkit_answers_and_does_so_again_offline(site, tmp_path_factory):
    with drivers.webkit(tmp_path_factory.mktemp("home")) as browser:
        browser.open(site.url)
        browser.evaluate(NOTE_DUTIES)
        visit_until_saved(browser, site)
        assert_tab_reaches_every_control(browser, site)
        assert "snapshot" not in browser.evaluate("duties")  # which is often lost here
        assert not browser.evaluate(HAS_SNAPSHOT)
        assert_withdraws_without_a_new_worker(browser, site)
        assert_answers_offline(browser, site)


@pytest.mark.parametrize("driver", [drivers.firefox, drivers.webkit])
def test_every_link_of_a_release_gives_the_figures_of_chromium(
    driver, visitor, site, tmp_path_factory
):
    with driver(tmp_path_factory.mktemp("home")) as browser:
        for link in RELEASED_LINKS:
            browser.open(site.url + link)
            expected = visitor.values(link)
            figures = wait_until(lambda: browser.evaluate(FIGURES))
            assert figures.keys() == expected.keys(), link
            assert_shows(figures, expected)
