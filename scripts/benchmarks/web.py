"""The web page in headless Chromium: its download, its start, and how soon it answers."""

import gzip
import statistics
import threading
import time

from playwright.sync_api import Page, sync_playwright

import website

from .timing import verdict

LAND_20 = (
    "allies&a.infantry=9&a.artillery=4&a.tank=4&a.fighter=2&a.bomber=1"
    "&d.infantry=14&d.artillery=2&d.tank=2&d.fighter=2"
)
PATH = "risk&attackers=40&defenders=9&path=3:plain;5:capital;9:plain"
# The work, its link, the field that is typed into, and a limit in milliseconds.
ANSWERS = [
    ("Risk, 30 v 15, balanced", "risk&attackers=30&defenders=15&balanced=1", "Attackers", 50),
    ("Risk, 860 v 1,000", "risk&attackers=860&defenders=1000", "Attackers", 50),
    ("Risk, 853,000 v 1,000,000", "risk&attackers=853000&defenders=1000000", "Attackers", 50),
    ("Risk, 10^9 a side", "risk&attackers=853411000&defenders=1000000000", "Attackers", 50),
    ("Risk, 40 through four", PATH, "Attackers", 50),
    ("20-unit land battle, with rounds", LAND_20, "Attacker: infantry", 300),
]

# Milliseconds from a keystroke until the win chance is in the page, and until everything is.
TYPE_AND_WAIT = """(input, by) => new Promise(done => {
    const start = performance.now();
    let verdict;
    const observer = new MutationObserver(() => {
        if (!document.querySelector(".verdict [aria-busy=true]")) verdict ??= performance.now();
        if (document.querySelector("[aria-busy=true]")) return;
        observer.disconnect();
        done([verdict - start, performance.now() - start]);
    });
    observer.observe(document.body, {subtree: true, attributeFilter: ["aria-busy"]});
    input.value = Number(input.value) + by;
    input.dispatchEvent(new Event("input"));
})"""


def _seconds_to_answer(page: Page, url: str) -> float:
    page.goto("about:blank")
    start = time.perf_counter()
    page.goto(url)
    page.wait_for_function("() => document.querySelector('.verdict data')")
    return time.perf_counter() - start


def _report_answers(page: Page, url: str) -> None:
    print(f"\n{'From a keystroke to':<36}{'win chance':>12}{'everything':>12}{'limit':>10}")
    for work, link, label, limit in ANSWERS:
        page.goto(f"{url}#game={link}")
        timings = []
        for by in (1, -1) * 5:
            page.wait_for_timeout(200)
            page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
            timings.append(page.get_by_label(label, exact=True).evaluate(TYPE_AND_WAIT, by))
        first, whole = map(statistics.median, zip(*timings, strict=True))
        print(f"{work:<36}{first:>9.0f} ms{whole:>9.0f} ms{limit:>7} ms  {verdict(whole < limit)}")


def report(scale: float) -> None:
    website.build()
    files = [path.read_bytes() for path in website.SITE.rglob("*") if path.is_file()]
    plain, packed = (sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files)))
    print(f"The page is {plain:.1f} MB, and {packed:.1f} MB gzipped.")

    with website.server(website.SITE, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        page = playwright.chromium.launch(**website.chromium()).new_page()
        print(f"{'First visit, to the first answer':<36}{_seconds_to_answer(page, url):>6.1f} s")
        page.get_by_text("Ready for use offline").wait_for()
        print(f"{'Later visit':<36}{_seconds_to_answer(page, url):>6.1f} s")
        _report_answers(page, url)
        server.shutdown()
