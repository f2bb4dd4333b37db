"""The conquest planner: entering a position, seeing the plan, and following it."""

import pytest
from playwright.sync_api import expect

import battleodds_planner as planner
from battleodds import risk

from ..audits import assert_accessible, assert_fits_a_phone
from ..tools import MARKUP, assert_shows

CONQUEST = "#game=risk&ask=conquest&stack=1"
FORK = "&board=Venezuela:stack:12;Brazil:target:2;North Africa:target:1;Argentina:target:1"
GREAT = "Southern Europe:stack:280;" + ";".join(
    f"{name}:target:9"
    for name in [*planner.CLASSIC_CONTINENTS["Asia"], "Ukraine", "Egypt", "East Africa", "Alaska"]
)
# A thumb that has to find each control first is allowed two seconds for it.
MOST_TAPS_IN_A_MINUTE = 30


def territory(visitor, name):
    return visitor.page.locator(f"[data-territory='{name}']")


def arrows(visitor):
    visitor.settle()
    return visitor.page.locator(".arrow").evaluate_all("all => all.map(it => it.dataset.arrow)")


def main_line(plan):
    return [f"{plan.attacks[i].source} → {plan.attacks[i].target}" for i in plan.main_line]


class Thumb:
    """Taps only what is in plain view, and counts the taps."""

    def __init__(self, visitor):
        self.visitor, self.taps = visitor, 0

    def tap(self, control):
        box = control.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        assert control.evaluate("(it, at) => it.contains(document.elementFromPoint(...at))", [x, y])
        self.visitor.page.mouse.click(x, y)
        self.visitor.settle()
        self.taps += 1

    def key_in(self, troops):
        keypad = self.visitor.page.locator(".keypad")
        before = keypad.bounding_box()
        for digit in str(troops):
            self.tap(self.visitor.button(digit))
            assert keypad.bounding_box() == before


def test_seven_territories_are_tapped_in_on_a_phone_within_a_minute(visitor):
    stacks = {"Iceland": 14, "North Africa": 11}
    targets = {"Great Britain": 3, "Scandinavia": 2, "Northern Europe": 10}
    targets |= {"Western Europe": 1, "Southern Europe": 4}
    visitor.on_phone()
    visitor.values("#game=risk&stack=1")
    visitor.page.evaluate("scrollTo(0, 0)")
    thumb = Thumb(visitor)
    thumb.tap(visitor.field("Conquest"))
    thumb.tap(visitor.button("Show Europe, Africa"))
    for name, troops in (stacks | targets).items():
        thumb.tap(territory(visitor, name))
        if name == "North Africa":
            thumb.tap(visitor.field("Mine"))
        thumb.key_in(troops)
    thumb.tap(visitor.button("Done"))
    assert thumb.taps == 21 <= MOST_TAPS_IN_A_MINUTE

    plan = planner.conquest(risk.load(), {name: n - 1 for name, n in stacks.items()}, targets)
    assert_shows(visitor.values(), {"conquest_chance": plan.win_chance})
    assert arrows(visitor) == main_line(plan)


def test_the_diagram_has_every_territory_and_no_border_crosses_another_one(visitor):
    visitor.values(CONQUEST)
    joined = visitor.page.locator(".border").evaluate_all(
        """lines => lines.map(line => {
            const boxes = [...document.querySelectorAll("[data-territory]")];
            const touched = new Set();
            for (let along = 0; along <= line.getTotalLength(); along += 2) {
                const {x, y} = line.getPointAtLength(along).matrixTransform(line.getScreenCTM());
                for (const box of boxes) {
                    const {left, right, top, bottom} = box.getBoundingClientRect();
                    if (left < x && x < right && top < y && y < bottom) touched.add(box);
                }
            }
            return [...touched].map(box => box.dataset.territory);
        })"""
    )
    assert joined == [list(pair) for pair in planner.CLASSIC_BORDERS]


def test_a_position_is_entered_by_keyboard_and_read_out(visitor):
    visitor.values(CONQUEST + "&place=3")
    territory(visitor, "Alaska").focus()
    keys = "Enter 9 Enter ArrowDown Space 2 Escape ArrowRight Enter 4 Tab ArrowDown Escape"
    for key in keys.split():
        visitor.page.keyboard.press(key)
    targets = {"Alberta": 2, "Ontario": risk.Territory(4, capital=True)}
    plan = planner.conquest(risk.load(), {"Alaska": 8}, targets, place=3)
    assert_shows(visitor.values(), {"conquest_chance": plan.win_chance})
    expect(visitor.button("Ontario, Target, 4, capital, attack 2")).to_be_focused()
    expect(visitor.button("Alaska, Mine, 9, place 3")).to_have_accessible_description(
        "Borders Northwest Territory, Alberta and Kamchatka"
    )


def test_a_slip_is_easily_taken_back(visitor):
    before = visitor.values(CONQUEST + FORK)
    territory(visitor, "Peru").click()
    visitor.button("Done").click()
    assert visitor.values() == before
    visitor.button("Clear").click()
    expect(visitor.pinned()).to_contain_text("Enter a stack of your own and a target.")
    visitor.button("Undo").click()
    assert visitor.values() == before
    territory(visitor, "Argentina").click()
    visitor.button("Remove Argentina").click()
    assert visitor.values()["conquest_chance"] > before["conquest_chance"]


def test_following_a_plan_gives_the_librarys_moves(visitor):
    targets = {"Brazil": 2, "North Africa": 1, "Argentina": 1}
    plan = planner.conquest(risk.load(), {"Venezuela": 11}, targets)
    visitor.values(CONQUEST + FORK)
    said = visitor.page.get_by_role("region", name="Follow the plan").get_by_role("status")
    left = visitor.page.get_by_role("textbox", name="left in")

    def win(survivors):
        left.fill(str(survivors + 1))
        left.press("Enter")

    win(12)
    expect(visitor.page.get_by_role("alert")).to_contain_text("from 2 to 12")
    fought = []
    for survivors in (9, 4, 1):
        attack = plan.attacks[plan.first_attacks[0]]
        expect(said).to_contain_text(f"From {attack.source}, attack {attack.target}")
        expect(left).to_be_focused()
        win(survivors)
        plan = plan.after(survivors, 0)
        moved = plan.stacks[attack.target] + 1
        expect(said).to_contain_text(f"Move {moved} in" if plan.targets else "as many as you like")
        assert_shows(visitor.values(), {"conquest_chance": plan.win_chance})
        fought.append(f"{attack.source} → {attack.target}")
    expect(said).to_contain_text("Every target is taken.")
    expect(visitor.page.get_by_role("region", name="Follow the plan")).to_be_focused()
    assert arrows(visitor) == fought
    visitor.page.wait_for_url("**played=9,4,1")

    visitor.button("Back a battle").click()
    visitor.settle()
    lose(visitor, 1)
    expect(said).to_contain_text("cannot all be taken")
    assert visitor.values()["conquest_chance"] == 0


def lose(visitor, defenders):
    visitor.page.get_by_role("textbox", name="after a defeat").fill(str(defenders))
    visitor.button("Lost").click()


def test_no_more_can_survive_than_were_moved_in(visitor):
    board = "&board=Alaska:stack:12;Alberta:target:2;Ontario:target:2&played=4"
    visitor.values(CONQUEST + board)
    left = visitor.page.get_by_role("textbox", name="left in Alberta")
    left.fill("5")
    left.press("Enter")
    expect(visitor.page.get_by_role("alert")).to_contain_text("from 2 to 4")


def test_the_board_stands_as_played_and_a_change_goes_on_from_there(visitor):
    board = "&board=Brazil:stack:4;Alaska:stack:6;Peru:target:3:wall;Alberta:target:2&place=2"
    targets = {"Peru": risk.Territory(3, wall=True), "Alberta": 2}
    plan = planner.conquest(risk.load(), {"Brazil": 3, "Alaska": 5}, targets, place=2)
    first = plan.attacks[plan.first_attacks[0]]
    visitor.values(CONQUEST + board)
    lose(visitor, 1)
    assert visitor.values()["conquest_chance"] == 0

    territory(visitor, "Ontario").click()  # a slip, which must lose nothing
    visitor.button("Done").click()
    visitor.page.wait_for_url("**played=-1")

    territory(visitor, first.target).click()
    visitor.button(f"Remove {first.target}").click()
    del targets[first.target]
    rest = planner.conquest(risk.load(), plan.after(0, 1).stacks, targets)
    assert_shows(visitor.values(), {"conquest_chance": rest.win_chance})
    expect(visitor.field("Troops to place")).to_have_value("")
    visitor.button("Undo").press("Enter")
    visitor.page.wait_for_url("**place=2&played=-1")


def test_a_count_typed_key_by_key_is_undone_as_one_change(visitor):
    visitor.values(f"{CONQUEST}&board=Brazil:stack:12;Peru:target:3;Argentina:target:2&played=9")
    visitor.field("Troops to place").press_sequentially("12", delay=50)
    expect(visitor.field("Troops to place")).to_have_value("12")
    visitor.button("Undo").press("Enter")
    visitor.page.wait_for_url("**played=9")
    expect(visitor.field("Troops to place")).to_have_value("")


def test_a_count_from_the_keypad_is_undone_as_one_change(visitor):
    visitor.on_phone()
    visitor.values(f"{CONQUEST}&board=Brazil:stack:12;Peru:target:3;Argentina:target:2&played=9")
    territory(visitor, "Peru").click()
    Thumb(visitor).key_in(10)
    expect(visitor.pinned().locator("data").first).to_be_in_viewport(ratio=1)
    visitor.button("Undo").press("Enter")
    visitor.page.wait_for_url("**played=9")
    visitor.button("Done").click()


@pytest.mark.parametrize(("link", "choice"), [("&stack=1", "is not counted"), ("", "is counted")])
def test_counting_stacks_the_other_way_part_way_changes_no_troops(visitor, link, choice):
    board = "Brazil:stack:5;Egypt:stack:5;North Africa:target:6&balanced=1&played=-2"
    before = visitor.values(f"#game=risk&ask=conquest{link}&board={board}")
    visitor.field(choice).check()
    expect(visitor.pinned()).to_contain_text("now part of the board")
    assert_shows(visitor.values(), {"conquest_chance": before["conquest_chance"]})


def test_a_battle_that_cannot_have_ended_so_is_named(visitor):
    visitor.values(f"{CONQUEST}{FORK}&played=9,99,3")
    expect(visitor.pinned()).to_contain_text("Battle 2 cannot have ended as the link says")


def test_a_great_conquest_under_way_resumes_and_keeps_its_battles(visitor):
    visitor.open(f"{CONQUEST}&board={GREAT}&played=270")
    expect(visitor.pinned().locator("progress[value]")).to_be_visible()
    visitor.button("Cancel").press("Enter")
    expect(visitor.page.get_by_role("heading", name="The board at the start")).to_be_visible()
    visitor.field("Troops to place").fill("3")
    expect(visitor.pinned()).to_contain_text("once the plan has come")
    assert visitor.page.url.endswith("played=270")
    visitor.button("Start again").press("Enter")
    expect(visitor.button("Find the plan")).to_be_visible()


def test_a_typed_board_stands_as_played(visitor):
    visitor.values(
        f"{CONQUEST}&map=typed&borders=Fort-Ford-Hill&stacks=fort 9&targets=Hill 4:capital"
        "&through=Ford 1&place=2&played=8"
    )
    shown = {"My stacks": "Fort 1, Ford 8", "Targets": "Hill 4:capital", "Through": ""}
    for label, text in shown.items():
        expect(visitor.field(label)).to_have_value(text)


def test_large_counts_fit_their_territory(visitor):
    visitor.on_phone()
    visitor.values(f"{CONQUEST}&board=Alaska:stack:120;Alberta:target:1200:wall&place=100")
    cut = "all => all.filter(it => it.scrollWidth > it.clientWidth).length"
    assert visitor.page.locator(".map :is(b, i)").evaluate_all(cut) == 0
    expect(territory(visitor, "Alaska").locator(".face")).to_have_text("Alaska120+100")


def test_after_a_defeat_the_next_stack_takes_over(visitor):
    plan = planner.conquest(risk.load(), {"Brazil": 10, "Egypt": 10}, {"North Africa": 15})
    visitor.on_phone()
    values = visitor.values(
        CONQUEST + "&board=Brazil:stack:11;Egypt:stack:11;North Africa:target:15"
    )
    assert_shows(values, {"conquest_chance": plan.win_chance})
    assert arrows(visitor) == ["Brazil → North Africa", "Egypt → North Africa"]
    assert_accessible(visitor.page)
    assert_fits_a_phone(visitor.page)
    said = visitor.page.get_by_role("region", name="Follow the plan").get_by_role("status")
    lose(visitor, 6)
    expect(said).to_contain_text("From Egypt, attack North Africa (6).")
    assert_shows(visitor.values(), {"conquest_chance": plan.after(0, 6).win_chance})
    left = visitor.page.get_by_role("textbox", name="left in")
    left.fill("4")
    left.press("Enter")
    expect(said).to_contain_text("Every target is taken.")
    expect(visitor.button("North Africa, Mine, 3, taken")).to_be_visible()
    visitor.page.wait_for_url("**played=-6,3")


def test_positions_of_more_than_32_bits_are_planned_as_by_the_library(visitor):
    stacks = {"North Africa": 31, "Greenland": 27}
    targets = dict(zip(planner.CLASSIC_CONTINENTS["Europe"], [5, 9, 5, 9, 5, 9, 9], strict=True))
    board = [f"{name}:stack:{troops + 1}" for name, troops in stacks.items()]
    board += [f"{name}:target:{troops}" for name, troops in targets.items()]
    plan = planner.conquest(risk.load(), stacks, targets)
    values = visitor.values(f"{CONQUEST}&board={';'.join(board)}")
    assert_shows(values, {"conquest_chance": plan.win_chance})


def test_another_map_is_typed_and_its_names_stay_text(visitor):
    visitor.values(CONQUEST + "&map=typed")
    visitor.values(CONQUEST + "&balanced=1")
    visitor.field("Another, typed").check()
    visitor.field("Borders").fill(f"Fort-Ford-{MARKUP}\nFord-Marsh")
    visitor.field("My stacks").fill("fort 9")
    visitor.field("Targets").fill(f"{MARKUP} 3:wall, Marsh 2")
    assert visitor.marked() == ["Targets"]
    visitor.field("Through").fill("Ford 1")
    borders = [("Fort", "Ford"), ("Ford", "Hill"), ("Ford", "Marsh")]
    targets = {"Hill": risk.Territory(3, wall=True), "Marsh": 2}
    plan = planner.conquest(risk.load(), {"Fort": 8}, targets, borders, 0, {"Ford": 1}, True)
    assert_shows(visitor.values(), {"conquest_chance": plan.win_chance})
    expect(visitor.page.get_by_role("region", name="The whole plan")).to_contain_text(MARKUP)
    assert visitor.page.locator("main img").count() == 0


def test_a_great_conquest_waits_to_be_asked_for_and_can_be_cancelled(visitor):
    visitor.values(f"{CONQUEST}&board={GREAT}")
    visitor.button("Find the plan").click()
    expect(visitor.pinned().locator("progress[value]")).to_be_visible()
    visitor.button("Cancel").press("Enter")  # a tap so soon would be taken for half a double tap
    expect(visitor.pinned()).to_contain_text("Cancelled.")
    assert "conquest_chance" in visitor.values(CONQUEST + FORK)


@pytest.mark.parametrize(
    "damage",
    ["board=Mordor:stack:3", "board=Peru:king:3", "board=Peru:stack:3;Peru:target:1", "played=x"],
)
def test_a_damaged_link_says_so(visitor, damage):
    visitor.open(f"{CONQUEST}&{damage}")
    expect(visitor.page.get_by_role("alert").first).to_contain_text("This link is damaged")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible_and_fits_a_phone(visitor, scheme):
    visitor.on_phone()
    visitor.page.emulate_media(color_scheme=scheme)
    visitor.values(f"{CONQUEST}{FORK};Peru:through:3:wall&place=2")
    territory(visitor, "Peru").click()
    assert_accessible(visitor.page)
    assert_fits_a_phone(visitor.page)
    visitor.page.keyboard.press("Escape")


def test_defenders_are_placed_on_the_map(visitor):
    conquest = visitor.values(CONQUEST + FORK)
    visitor.field("Defence").check()
    board = {"Venezuela": 1, "Brazil": 2, "Central America": 5, "North Africa": 9}
    for name, troops in board.items():
        territory(visitor, name).click()
        if name == "Central America":
            visitor.field("Enemy").check()
        visitor.field(f"Troops in {name}").fill(str(troops))
    visitor.button("Done").click()
    visitor.field("Troops to place").fill("9")
    holdings, stacks = {"Venezuela": 1, "Brazil": 2}, {"Central America": 4, "North Africa": 8}
    for lose, added in (("any", 0), ("all", 3)):
        visitor.field("The enemy adds").fill(str(added))
        best = planner.fortify(risk.load(), holdings, stacks, 9, lose=lose, enemy_place=added)
        assert_shows(visitor.values(), {"hold_chance": best.hold_chance})
        expect(visitor.page.locator(".map i")).to_have_text(
            [f"+{n}" for n in best.placement.values() if n]
        )
        visitor.field("Any one, to survive").check()
    assert_accessible(visitor.page)
    visitor.field("Conquest").check()
    assert visitor.values() == conquest
