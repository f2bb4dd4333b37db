"""A ruleset file is used, stays on the device, and is asked for by a link that needs it."""

from playwright.sync_api import expect

from ..tools import MARKUP, ROOT
from .tools import assert_fights, enter, unfold

FILE = ROOT / "examples/house_rules.toml"


def choose(visitor, file):
    visitor.field("Choose a ruleset file").set_input_files(file)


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


def test_a_faulty_file_changes_nothing(visitor):
    visitor.open("#game=allies&a.infantry=2&d.infantry=3")
    unfold(visitor, "House rules")
    text = f'extends = "{MARKUP}"'.encode()
    choose(visitor, {"name": "ours.toml", "mimeType": "text/plain", "buffer": text})
    expect(visitor.page.get_by_role("alert")).to_contain_text("ours.toml")
    assert_fights(visitor, "2 inf", "3 inf")
