"""What belongs to a battle, a link and the device: no work is lost to a link, a tab or Back."""

import json
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

import battleodds_allies as allies

from .allies.tools import assert_fights, unfold
from .host import ROOT
from .tools import Visitor

BOARD = "board=Peru:stack:9%3BBrazil:target:2"
CONQUEST = f"#game=risk&ask=conquest&stack=1&{BOARD}"
STORED = json.loads((ROOT / "tests/web/device-1.1.0.json").read_text(encoding="utf-8"))
STORE = """stored => {
    localStorage.clear();
    for (const key in stored) localStorage.setItem(`battleodds /some/path/ ${key}`, stored[key]);
}"""


@pytest.fixture
def player(browser, site):
    """A newcomer who has no need of Python."""
    with Visitor(browser, site) as visitor:
        visitor.context.route("**/assets/worker-*", lambda route: route.abort())
        yield visitor


def assert_at(page, link):
    page.wait_for_url(
        lambda url: sorted(url.partition("#")[2].split("&")) == sorted(link[1:].split("&"))
    )


def another_tab(player, link=""):
    page = player.context.new_page()
    page.goto(player.site.url + link)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def test_both_battles_outlast_a_reload_and_the_start_address(player):
    player.open("#game=risk&attackers=17&defenders=2")
    player.button("Axis & Allies").click()
    player.field("Attacker: tank").fill("9")
    player.page.wait_for_url(lambda url: "a.tank=9" in url)
    for come_back in (player.page.reload, player.open):
        come_back()
        expect(player.field("Attacker: tank")).to_have_value("9")
        player.button("Risk").click()
        expect(player.field("Attackers")).to_have_value("17")
        player.button("Axis & Allies").click()


def test_back_returns_to_the_last_view_and_loses_nothing_on_its_way_out(player):
    page = player.page
    player.open("#game=risk&attackers=4&defenders=2")
    player.field("Conquest").check()
    player.button("Axis & Allies").click()
    player.button("Risk").click()
    player.field("One battle").check()
    player.field("Attackers").fill("17")
    for label in ("Troops to place", "Edition", "Troops to place", "Attackers"):
        page.go_back()
        expect(player.field(label)).to_be_visible()
    expect(player.field("Attackers")).to_have_value("17")
    page.go_back()
    assert page.url == "about:blank"
    player.open()
    expect(player.field("Attackers")).to_have_value("17")


def test_back_to_an_older_link_does_not_save_it(player):
    player.open("#game=risk&attackers=4&defenders=2")
    player.open("#game=risk&attackers=5&defenders=2")
    player.field("Attackers").fill("17")
    player.page.go_back()
    expect(player.field("Attackers")).to_have_value("4")
    player.page.reload()
    expect(another_tab(player).get_by_label("Attackers", exact=True)).to_have_value("17")

    player.field("Defenders").fill("3")
    expect(player.pinned()).to_contain_text("replaced a newer battle")
    player.button("Undo").click()
    assert_at(player.page, "#game=risk&attackers=17&defenders=2")


def test_a_link_holds_what_is_in_view_and_replaces_only_that(player):
    player.open(f"{CONQUEST}&played=5")
    player.field("One battle").check()
    player.field("Attackers").fill("30")
    own = "#game=risk&stack=1&attackers=30&defenders=8"
    assert_at(player.page, own)

    player.open("#game=risk&attackers=5&defenders=3&balanced=1")
    expect(player.pinned()).to_contain_text("Your last battle is replaced")
    player.button("Undo").click()
    assert_at(player.page, own)
    player.open("#game=risk&attackers=5&defenders=3&balanced=1")
    player.field("Zombie attacker").check()
    player.field("Conquest").check()
    assert_at(player.page, f"{CONQUEST}&played=5")


def test_a_change_of_rules_reaches_every_battle_and_a_links_rules_do_not(player):
    player.open("#game=allies&sea=1&sa.cruiser=1")
    player.open("#game=allies&ruleset=1941&a.tank=1")
    player.field("Raid").check()  # which is empty
    assert_at(player.page, "#game=allies&battle=raid&ruleset=1941")
    player.field("Sea").check()
    assert_at(player.page, "#game=allies&sea=1&sa.cruiser=1")
    player.field("Edition").select_option("1940")
    player.field("Land").check()
    assert_at(player.page, "#game=allies&ruleset=1940&a.tank=1")


def test_a_released_link_brings_its_hidden_battles_but_asks_before_replacing_one(player):
    player.open(f"#game=risk&stack=1&attackers=5&defenders=3&{BOARD}")
    assert_at(player.page, "#game=risk&stack=1&attackers=5&defenders=3")
    for is_taken in (False, True):
        player.open("#game=risk&stack=1&attackers=5&defenders=3&board=Siam:stack:2")
        if is_taken:
            player.button("Take").click()
        player.field("Conquest").check()
        theirs = CONQUEST.replace(BOARD, "board=Siam:stack:2")
        assert_at(player.page, theirs if is_taken else CONQUEST)


def test_two_tabs_keep_each_others_battles(player):
    player.open("#game=risk&attackers=4&defenders=2")
    player.button("Axis & Allies").click()
    other = another_tab(player, "#game=risk&attackers=4&defenders=2")
    other.get_by_label("Attackers", exact=True).fill("17")
    player.field("Attacker: tank").fill("9")
    press(other, "Axis & Allies")
    expect(other.get_by_label("Attacker: tank", exact=True)).to_have_value("9")

    player.button("Risk").click()
    expect(player.field("Attackers")).to_have_value("17")
    expect(player.pinned()).to_contain_text("a newer battle than the one that you left")
    player.button("Undo").click()
    expect(player.field("Attackers")).to_have_value("4")


def test_a_file_that_one_tab_forgets_is_not_brought_back_by_another(player):
    player.open()
    player.page.evaluate(STORE, STORED)
    player.page.goto("about:blank")
    player.open("#game=allies&a.tank=1")
    other = another_tab(player)
    unfold(player, "House rules")
    player.button("Forget house.toml").click()
    expect(other.get_by_role("option", name="House rules")).to_have_count(0)
    other.get_by_label("Attacker: tank", exact=True).fill("2")
    expect(another_tab(player).get_by_role("option")).not_to_contain_text(["House rules"])


def test_a_browser_that_keeps_nothing_says_so_and_the_tab_keeps_it_all(player):
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new Error(); }")
    player.open("#game=risk&attackers=17&defenders=2")
    expect(player.pinned()).to_contain_text("will not remember")
    player.field("Conquest").check()
    player.field("One battle").check()
    expect(player.field("Attackers")).to_have_value("17")


def test_what_a_release_left_on_the_device_opens_whole(newcomer):
    """The file is in the form that 1.1.0 stores, with every kind of battle and a ruleset."""
    page = newcomer.page
    page.goto(f"{newcomer.site.url}manifest.json")
    page.evaluate(STORE, STORED)
    newcomer.open()
    house = {"extends": "1942", "units": {"cruiser": {"attack": 4}}}
    assert_fights(newcomer, "2 ca", "1 dd", ruleset=allies.load_ruleset(house), rounds=2)
    page.reload()

    found = {"risk": set(), "allies": set()}
    steps = {
        "allies": ("Sea", "Land", "Invasion", "Raid"),
        "risk": ("One battle", "Conquest", "Another, typed"),
    }
    for game, labels in steps.items():
        newcomer.button("Risk" if game == "risk" else "Axis & Allies").click()
        for label in labels:
            if label == "Another, typed":
                unfold(newcomer, "Other maps")
            newcomer.field(label).check()
            newcomer.settle()
            assert page.get_by_role("alert").count() == 0
            found[game] |= set(parse_qsl(page.url.partition("#")[2]))
        stored = {pair for pair in parse_qsl(STORED[game][1:]) if pair[0] != "rules_file"}
        assert stored <= found[game]


def test_an_undo_outlasts_a_look_at_another_view(player):
    player.open("#game=allies&a.bomber=7&d.infantry=1")
    player.open("#game=allies&a.tank=1&d.infantry=1")
    player.field("Sea").check()
    player.field("Land").check()
    player.button("Undo").click()
    expect(player.field("Attacker: bomber")).to_have_value("7")


def test_a_battle_under_way_keeps_its_edition(player):
    player.open(
        "#game=allies&sea=1&ruleset=1940&sa.carrier=1&sd.cruiser=2"
        "&sna.carrier=0&sna.damaged_carrier=1"
    )
    player.field("Land").check()
    player.field("Edition").select_option("1942")
    player.field("Sea").check()
    expect(player.field("Edition")).to_have_value("1940")
