"""The saved copy: using it, repairing it, and replacing it."""

import itertools
import json

import pytest
from playwright.sync_api import expect

import battleodds_allies as allies
from battleodds import risk

RELEASES = "caches.keys().then(names => names.filter(name => !name.includes('snapshot')))"
SPOIL = """async files => {
    const cache = await caches.open((await caches.keys())[0]);
    for (const file of files) await cache.put(file, new Response("<h1>Please log in</h1>"));
}"""


def come_back(visitor):
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_after_one_visit_every_rule_set_works_with_no_network(newcomer):
    newcomer.open()
    newcomer.wait_until_saved()
    newcomer.site.is_down = True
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


def test_a_wrong_file_is_not_saved_and_the_footer_tells_the_truth(newcomer):
    page, site, footer = newcomer.page, newcomer.site, newcomer.page.locator("#offline")
    packages = site.file("*/packages.bin")
    site.cache_control = "max-age=3600"
    sound = packages.read_bytes()
    packages.write_text("<h1>Please log in</h1>")
    newcomer.open()
    expect(footer).to_contain_text("Not saved")

    packages.write_bytes(sound)
    come_back(newcomer)
    newcomer.wait_until_saved()
    assert "attacker_losses" in newcomer.values()

    site.is_down = True
    page.evaluate(f"{RELEASES}.then(([name]) => caches.delete(name))")
    newcomer.context.new_cdp_session(page).send("Network.clearBrowserCache")
    come_back(newcomer)
    expect(footer).to_contain_text("Not saved")
    site.is_down = False
    page.evaluate("dispatchEvent(new Event('online'))")
    newcomer.wait_until_saved()


def test_a_damaged_copy_is_repaired(newcomer):
    newcomer.open()
    newcomer.wait_until_saved()
    files = [newcomer.site.file(pattern) for pattern in ("assets/index-*.js", "*/pyodide.asm.wasm")]
    newcomer.page.evaluate(SPOIL, [f"{file.parent.name}/{file.name}" for file in files])
    newcomer.page.reload()
    assert "attacker_losses" in newcomer.values()


def test_a_new_release_is_offered_and_the_open_pages_is_kept(newcomer):
    page, site = newcomer.page, newcomer.site
    newcomer.open()
    newcomer.wait_until_saved()
    needed = f"assets/{site.file('assets/worker-*.js').name}"
    page.evaluate("""() => {
        window.updates = 0;
        navigator.serviceWorker.addEventListener("controllerchange", () => updates++);
    }""")
    for count, name in enumerate(("second", "third", "fourth"), 1):
        site.publish(name)
        come_back(newcomer)
        page.wait_for_function("count => updates == count", arg=count)
    newcomer.wait_for(f"{RELEASES}.then(names => names.length == 2)")
    assert page.evaluate("url => fetch(url).then(response => response.ok)", needed)

    newcomer.button("Reload").click()
    expect(page.locator("body#fourth")).to_be_attached()
    newcomer.wait_until_saved()
    assert [name.split()[-1] for name in page.evaluate(RELEASES)] == ["fourth"]


def test_a_home_screen_has_png_icons(visitor):
    manifest = json.loads(visitor.site.file("manifest.json").read_text())
    apple = visitor.page.locator("link[rel=apple-touch-icon]").get_attribute("href")
    width = "src => fetch(src).then(r => r.blob()).then(createImageBitmap).then(i => i.width)"
    listed = [icon["src"] for icon in manifest["icons"] if icon["type"] == "image/png"]
    assert [visitor.page.evaluate(width, src) for src in (apple, *listed)] == [180, 180, 512]


def test_the_policy_allows_this_origin_alone(visitor):
    policy = visitor.page.locator("meta[http-equiv=Content-Security-Policy]")
    directives = [part.split() for part in policy.get_attribute("content").split(";")]
    assert directives[0] == ["default-src", "'none'"]
    sources = {source for _, *allowed in directives for source in allowed}
    assert sources == {"'none'", "'self'", "'wasm-unsafe-eval'"}
