"""The web page in headless Chromium: its download, its start, and how soon it answers."""

import contextlib
import gzip
import statistics
import threading
import time
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

import website

from .timing import verdict

LAND_20 = (
    "allies&a.infantry=9&a.artillery=4&a.tank=4&a.fighter=2&a.bomber=1"
    "&d.infantry=14&d.artillery=2&d.tank=2&d.fighter=2"
)
SEA_15 = (
    "allies&sea=1&sa.submarine=5&sa.destroyer=2&sa.cruiser=1&sa.carrier=1&sa.fighter=4&sa.bomber=1"
    "&sa.battleship=1&sd.submarine=3&sd.destroyer=3&sd.cruiser=1&sd.carrier=2&sd.fighter=4"
    "&sd.battleship=2"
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
    ("15-unit sea battle, with rounds", SEA_15, "Attacker: submarine", 300),
]

FIRST_LINKS = (
    "risk&attackers=12&defenders=8&stack=1",
    "risk&attackers=100&defenders=70&capital=1&zombie_defender=1&balanced=1",
)
NEXT_TAP_MS = 150
SLOW_BITS_A_SECOND = 1.6e6
SLOW_ROUND_TRIP_SECONDS = 0.15
# Half of the 2.7 s that a plain start of the first release took, at a scale of 0.76.
LATER_VISIT_LIMIT_SECONDS = 2.7 / 2 / 0.76

WIN_CHANCE = "document.querySelector('.verdict data')"
EVERY_FIGURE = f"{WIN_CHANCE} && !document.querySelector('.answer[aria-busy=true]')"
HAS_SNAPSHOT = "caches.keys().then(names => names.some(name => name.includes('snapshot')))"

# Milliseconds from a keystroke until the win chance is in the page, and until everything is but
# best play, which follows.
TYPE_AND_WAIT = """(input, by) => new Promise(done => {
    const start = performance.now();
    let verdict;
    const observer = new MutationObserver(() => {
        const isWaiting = document.querySelector(".verdict .answer[aria-busy=true]");
        if (!isWaiting) verdict ??= performance.now();
        if (document.querySelector(".answer[aria-busy=true]")) return;
        observer.disconnect();
        done([verdict - start, performance.now() - start]);
    });
    observer.observe(document.body, {subtree: true, attributeFilter: ["aria-busy"]});
    input.value = Number(input.value) + by;
    input.dispatchEvent(new Event("input"));
})"""


class _SlowLine(website.Handler):
    """All requests share one slow line, and nothing is compressed."""

    line = threading.Lock()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        time.sleep(SLOW_ROUND_TRIP_SECONDS)
        with contextlib.suppress(ConnectionError):
            while packet := source.read(4096):
                with self.line:
                    time.sleep(8 * len(packet) / SLOW_BITS_A_SECOND)
                outputfile.write(packet)


@contextlib.contextmanager
def _served(handler: type[website.Handler]) -> Iterator[str]:
    with website.server(website.SITE, 0, handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def _seconds_until(condition: str, page: Page, url: str) -> float:
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    now = page.wait_for_function(f"() => {condition} && performance.now()", timeout=120_000)
    return float(now.json_value()) / 1000


def _report_slow_line(browser: Browser) -> None:
    timings = []
    for link in FIRST_LINKS:
        with _served(_SlowLine) as url, browser.new_context() as context:
            timings.append(_seconds_until(WIN_CHANCE, context.new_page(), f"{url}#game={link}"))
    slowest, work = max(timings), "First visit at 1.6 Mbit/s, to a Risk win chance"
    print(f"{work:<52}{slowest:>6.2f} s  limit 2 s  {verdict(slowest < 2)}")


def _report_visits(page: Page, url: str, scale: float) -> None:
    print(f"{'First visit, to every figure':<52}{_seconds_until(EVERY_FIGURE, page, url):>6.2f} s")
    while not page.evaluate(HAS_SNAPSHOT):
        page.wait_for_timeout(500)
    page.wait_for_timeout(1000)
    limit = scale * LATER_VISIT_LIMIT_SECONDS
    for game, link in (("Risk", FIRST_LINKS[0]), ("Axis & Allies", LAND_20)):
        seconds = statistics.median(
            _seconds_until(EVERY_FIGURE, page, f"{url}#game={link}") for _ in range(5)
        )
        work = f"Later visit, to every figure: {game}"
        print(f"{work:<52}{seconds:>6.2f} s  limit {limit:.2f} s  {verdict(seconds < limit)}")


def _report_answers(page: Page, url: str) -> None:
    """A second keystroke follows soon, as from a player who taps a count up."""
    headings = "".join(f"{each:>12}" for each in ("win chance", "everything", "the next"))
    print(f"\n{'From a keystroke to':<36}{headings}{'limit':>10}")
    for work, link, label, limit in ANSWERS:
        page.goto(f"{url}#game={link}")
        field, timings = page.get_by_label(label, exact=True), []
        for _ in range(10):
            page.wait_for_timeout(200)
            page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
            first, whole = field.evaluate(TYPE_AND_WAIT, 1)
            page.wait_for_timeout(NEXT_TAP_MS)
            timings.append((first, whole, field.evaluate(TYPE_AND_WAIT, -1)[0]))
        medians = list(map(statistics.median, zip(*timings, strict=True)))
        figures = "".join(f"{each:>9.0f} ms" for each in medians)
        print(f"{work:<36}{figures}{limit:>7} ms  {verdict(medians[1] < limit)}")


def report(scale: float) -> None:
    website.build()
    files = [path.read_bytes() for path in website.SITE.rglob("*") if path.is_file()]
    plain, packed = (sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files)))
    print(f"The page is {plain:.1f} MB, and {packed:.1f} MB gzipped.")

    with _served(website.Handler) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**website.chromium())
        _report_slow_line(browser)
        page = browser.new_page()
        _report_visits(page, url, scale)
        _report_answers(page, url)
