"""A ruleset file is used, stays on the device, and is asked for by a link that needs it."""

from playwright.sync_api import expect

import battleodds_allies as allies

from ..host import ROOT
from ..tools import MARKUP, assert_shows
from .tools import assert_fights, enter, unfold

FILE = ROOT / "examples/house_rules.toml"


def choose(visitor, file):
    visitor.field("Choose a file").set_input_files(file)


def test_house_rules_from_the_device(visitor):
    visitor.open("#game=allies&a.infantry=2&d.infantry=3")
    unfold(visitor, "House rules")
    choose(visitor, FILE)
    enter(visitor, "Attacker", ace=1)
    assert_fights(visitor, "2 inf, 1 ace", "3 inf", ruleset=FILE)
    visitor.page.wait_for_url("**a.house-ace=1")
    link = visitor.page.url.removeprefix(visitor.site.url)
    assert len(link) < 100

    visitor.field("Edition").select_option("1942")
    assert_fights(visitor, "2 inf", "3 inf")
    expect(visitor.pinned()).to_contain_text("ace (attacker)")
    visitor.open(link)
    assert_fights(visitor, "2 inf, 1 ace", "3 inf", ruleset=FILE)

    visitor.button("Forget house_rules.toml").click()
    assert visitor.values(link) == {}
    expect(visitor.pinned()).to_contain_text("Choose their file")


def test_the_file_outlasts_a_reload_and_serves_with_no_network(visitor):
    visitor.open("#game=allies&a.house-ace=1&a.tank=2&d.tank=2&a-next=counter&c.tank=1")
    visitor.site.is_down = True
    try:
        unfold(visitor, "House rules")
        choose(visitor, FILE)
        visitor.page.wait_for_url("**ruleset=house-*")
        visitor.page.reload()
        values = visitor.values()
    finally:
        visitor.site.is_down = False
    result = allies.trade("ace, 2 tank", "2 tank", "1 tank", ruleset=FILE)
    assert_shows(values, {"attacker_holds": result.attacker_holds})
    unfold(visitor, "House rules")
    visitor.button("Forget house_rules.toml").click()


def test_a_faulty_file_changes_nothing(visitor):
    visitor.open("#game=allies&a.infantry=2&d.infantry=3")
    unfold(visitor, "House rules")
    text = f'extends = "{MARKUP}"'.encode()
    choose(visitor, {"name": "ours.toml", "mimeType": "text/plain", "buffer": text})
    expect(visitor.page.get_by_role("alert")).to_contain_text("ours.toml")
    assert_fights(visitor, "2 inf", "3 inf")


def test_the_wrong_file_for_a_link_replaces_nothing_unasked(visitor):
    other = {"name": "other.toml", "mimeType": "text/plain", "buffer": b'extends = "1941"'}
    visitor.open("#game=allies&a.infantry=2&d.infantry=3")
    unfold(visitor, "House rules")
    choose(visitor, FILE)
    expect(visitor.pinned()).to_contain_text("The rules are those of")
    link = "#game=allies&ruleset=house-00000000&a.infantry=2&d.infantry=3"
    visitor.open(link)
    choose(visitor, other)
    expect(visitor.page.get_by_role("alert")).to_contain_text("other.toml is not the file")
    assert visitor.page.url.endswith(link)
    expect(visitor.button("Forget house_rules.toml")).to_be_visible()

    visitor.button("Use it anyway").click()
    assert_fights(visitor, "2 inf", "3 inf", ruleset="1941")
    visitor.button("Undo").click()
    visitor.page.wait_for_url(f"**{link}")
    visitor.button("Forget house_rules.toml").click()


def test_a_file_saved_as_ansi_is_read_and_a_picture_is_refused(visitor):
    visitor.open("#game=allies&a.infantry=2&d.infantry=3")
    unfold(visitor, "House rules")
    choose(visitor, ROOT / "web/public/icon-180.png")
    expect(visitor.page.get_by_role("alert")).to_contain_text("icon-180.png: is not text")
    text = 'extends = "1942"\n[units."königstiger"]\nbased_on = "tank"'
    for encoding in ("cp1252", "utf-16"):
        choose(visitor, {"name": "a.toml", "mimeType": "", "buffer": text.encode(encoding)})
        expect(visitor.page.get_by_text("Königstiger").first).to_be_visible()
        visitor.button("Forget a.toml").click()
