"""The form asks the battle that the player means, and the headline answers it."""

from playwright.sync_api import expect

from battleodds import risk

from ..tools import assert_shows


def test_the_headline_of_a_path_is_for_all_of_it(visitor):
    visitor.on_phone()
    values = visitor.values("#game=risk&attackers=20&defenders=3&stack=1&path=18:capital;5:plain")
    path = risk.load().path(19, [3, risk.Territory(18, capital=True), 5])
    assert_shows(
        values, {f"taken_{n + 1}": chance for n, chance in enumerate(path.capture_chances)}
    )
    expect(visitor.pinned().locator("data").first).to_have_text("2.31%")
    expect(visitor.pinned()).to_contain_text(f"{path.capture_chances[1]:.2%}")
    expect(visitor.page.get_by_role("heading", name="Losses in the first battle")).to_be_visible()


def test_an_impossible_path_has_no_chance(visitor):
    visitor.values("#game=risk&attackers=2&defenders=1&path=1:plain;1:plain")
    expect(visitor.pinned().locator("data")).to_have_text(["0%", "100%"])


def test_an_attack_limit_holds_in_every_answer_and_says_so(visitor):
    values = visitor.values(
        "#game=risk&attackers=20&defenders=3&path=4:plain&stop_until=6&chance=80"
    )
    needed = risk.load().troops_needed([3, 4], 0.8) + 6
    expected = {"troops_needed": needed, "needed_0.8": needed}
    assert_shows(values, {**expected, "path_win_chance": risk.load().path(14, [3, 4]).win_chance})
    card = visitor.page.get_by_role("region", name="Troops needed")
    expect(card).to_contain_text("all 2 territories, including the 6 that the attack limit")


def test_the_troops_needed_do_not_wait_for_the_attackers(visitor):
    values = visitor.values("#game=risk&defenders=15&chance=75")
    assert values["needed_0.8"] == risk.load().troops_needed(15, 0.8)
    assert values["troops_needed"] == risk.load().troops_needed(15, 0.75)


def test_a_double_tap_removes_one_territory_but_steps_twice(visitor):
    visitor.on_phone()
    visitor.values("#game=risk&attackers=20&defenders=3&path=4:plain;5:plain;6:plain")
    visitor.double_tap(visitor.button("Remove territory 2"))
    expect(visitor.page.get_by_role("region", name="Then on to…")).to_be_focused()
    visitor.double_tap(visitor.button("More: territory 3"))
    visitor.page.wait_for_url("**path=5:plain%3B8:plain")
