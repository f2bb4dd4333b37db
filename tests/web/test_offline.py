import itertools
import re

import pytest
from playwright.sync_api import expect

import battleodds_allies as allies
from battleodds import risk


def visit_once(visitor):
    visitor.open()
    expect(visitor.page.locator("#offline")).to_have_text("Ready for use offline.")


def test_after_one_visit_every_rule_set_works_with_no_network(newcomer):
    visit_once(newcomer)
    newcomer.site.stop()
    newcomer.context.new_cdp_session(newcomer.page).send("Network.clearBrowserCache")
    newcomer.page.reload()
    names = ("capital", "wall", "zombie_attacker", "zombie_defender")
    for chosen in itertools.product((False, True), repeat=len(names)):
        modifiers = dict.fromkeys(itertools.compress(names, chosen), True)
        link = "".join(f"&{name}=1" for name in modifiers)
        values = newcomer.values(f"#game=risk&attackers=9&defenders=7{link}")
        assert values["win_chance"] == risk.load(**modifiers).win_chance(9, 7)
    for edition in allies.editions():
        values = newcomer.values(f"index.html#game=allies&ruleset={edition}&a.tank=2&d.tank=1")
        swing = allies.battle("2 tank", "1 tank", ruleset=edition).ipc_swing.mean()
        assert values["ipc_swing"] == pytest.approx(swing, abs=1e-11)


def test_a_new_release_is_picked_up(newcomer):
    visit_once(newcomer)
    page, worker = (newcomer.site.folder / name for name in ("index.html", "service-worker.js"))
    for release in ("second", "third"):
        page.write_text(re.sub("<body.*>", f'<body id="{release}">', page.read_text()))
        newcomer.page.wait_for_timeout(1100)  # the server dates files to the second
        worker.write_text(re.sub(r'"id":"\w+"', f'"id":"{release}"', worker.read_text()))
        newcomer.page.reload()
        # The browser also looks for releases by itself, and may have been quicker than the reload.
        arrived, offer = newcomer.page.locator(f"body#{release}"), newcomer.button("Reload")
        expect(arrived.or_(offer).first).to_be_attached()
        if not arrived.count():
            offer.click()
        expect(arrived).to_be_attached()
        assert "win_chance" in newcomer.values()
    assert len(newcomer.page.evaluate("caches.keys()")) == 2


def test_the_policy_allows_this_origin_alone(visitor):
    policy = visitor.page.locator("meta[http-equiv=Content-Security-Policy]")
    directives = [part.split() for part in policy.get_attribute("content").split(";")]
    assert directives[0] == ["default-src", "'none'"]
    sources = {source for _, *allowed in directives for source in allowed}
    assert sources == {"'none'", "'self'", "'wasm-unsafe-eval'"}
