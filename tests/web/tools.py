import time

import pytest
from playwright.sync_api import expect

from .host import ROOT

RELEASED_LINKS = [
    f"#{line}"
    for line in (ROOT / "tests/released/links.txt").read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]
HAS_SNAPSHOT = """caches.keys().then(async names => {
    const name = names.find(name => name.includes("snapshot"));
    return Boolean(name) && (await (await caches.open(name)).keys()).length > 0;
})"""
IS_SETTLED = (
    "() => !!document.querySelector('.verdict') && !document.querySelector('[aria-busy=true]')"
)
NOTE_WORKERS = """(() => {
    window.workers = 0;
    window.Worker = new Proxy(Worker, {construct: (Of, given) => (workers++, new Of(...given))});
})()"""
MARKUP = "<img src=x onerror=alert(1)>"
LONG_BATTLE = (
    "#game=allies&sea=1&sa.submarine=30&sa.cruiser=6&sa.carrier=6&sa.fighter=20&sa.battleship=6"
    "&sd.submarine=16&sd.destroyer=14&sd.cruiser=6&sd.carrier=9&sd.fighter=18&sd.battleship=8"
)


def assert_shows(values, expected):
    """Chances to 1e-11; means of a billion troops to their last digits."""
    assert {name: values[name] for name in expected} == pytest.approx(
        expected, abs=1e-11, rel=1e-13
    )


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.1)
    return result


class Visitor:
    """A browser profile with one page. All the while it watches for errors and outside requests."""

    def __init__(self, browser, site, **options):
        self.site, self.requests, self.errors = site, [], []
        self.context = browser.new_context(**options)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: self.errors.append(dialog.message))
        self.page.on("console", self._hear)

    def _hear(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        self.check_conduct()

    def check_conduct(self):
        assert self.requests
        own = self.site.url, f"blob:{self.site.url.removesuffix('some/path/')}"
        assert [url for url in self.requests if not url.startswith(own)] == []
        errors, self.errors = self.errors, []
        assert errors == [], errors

    def open(self, link=""):
        if self.page.url == self.site.url + link:  # the form may be ahead of the address
            self.page.evaluate("history.replaceState(null, '', '#')")
        self.page.goto(self.site.url + link)
        self.page.evaluate("new Promise(done => setTimeout(done))")  # a new # is an event away

    def settle(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        self.page.wait_for_function(IS_SETTLED, polling=20)  # `expect` naps for up to a second

    def values(self, link=None):
        """Every figure on the page in full precision, by name, once nothing is being worked out."""
        if link:
            self.open(link)
        self.settle()
        pairs = "all => all.map(data => [data.dataset.name, Number(data.value)])"
        return dict(self.page.locator("data").evaluate_all(pairs))

    def wait_for(self, promise):
        """Playwright's own wait takes any promise for a yes."""
        wait_until(lambda: self.page.evaluate(promise))

    def wait_until_saved(self):
        expect(self.page.locator("#offline")).to_have_text("Ready for use offline.")

    def on_phone(self):
        self.page.set_viewport_size({"width": 360, "height": 740})

    def pinned(self):
        return self.page.get_by_role("region", name="Result", exact=True)

    def marked(self):
        """The labels of the fields that are marked as wrong."""
        self.settle()
        label = "field => field.ariaLabel ?? field.labels[0].textContent"
        return self.page.locator("[aria-invalid=true]").evaluate_all(f"all => all.map({label})")

    def double_tap(self, control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for count in (1, 2):
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)
