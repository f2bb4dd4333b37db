"""Forces and orders of loss, as players type them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._parsing.forces import parse_force, parse_order


def read(force, ruleset="1942"):
    pieces = parse_force(force, allies.load_ruleset(ruleset), "attacker")
    return {piece.name: count for piece, count in pieces.items()}


@pytest.mark.parametrize(
    "force",
    [
        "3 inf, 2 tanks, 1 ftr",
        "3INF 2ARM 1FIG",
        "3inf2arm1ftr",
        "3x infantry + 2 × Armour + fighter",
        "3xinf 2 x tank fighter",
        "inf x3 tankx2 ftr",
        "inf 3 tank 2 ftr 1",
        "Infantry: 3\r\nTanks: 2\r\nFighters: 1\r\n",
        "3 infantries; 2 armor and 1 fighter,",
        "\ufeff3\xa0inf,\u202f2\ttanks, ，１ ftr.",
        "2 inf, tank, inf, tank, 0 bombers, 0 mech, 0 subs, 1.0 ftr",
        "3i 2t 1f",
        "3i2t1f",
        "three infantry, two tanks and a fighter",
        "3 inf plus 2 tanks with one ftr",
        "Infantry - 3\nTanks – 2\nFighter — 1",
        "- 3 inf\r- 2 tanks\r\n  * fighter",
        "- Infantry - 3\n- Tanks: 2\n• a fighter",
        "1. 3 inf\n2. 2 tanks\n3. fighter",
        {"Infantry": 3, "arm": 2.0, "FTR": np.int32(1), "bomber": 0},
    ],
)
def test_a_force_may_be_typed_in_many_ways(force):
    assert read(force) == {"infantry": 3, "tank": 2, "fighter": 1}


def test_names_of_several_words_and_thousands():
    assert read("2 Anti-Aircraft guns, 1 AA gun, aaa, 1,000 inf") == {"aa_gun": 4, "infantry": 1000}
    assert read("2 damaged BBs, damaged_battleship, bb, 2 aircraft carriers") == {
        "damaged_battleship": 3,
        "battleship": 1,
        "carrier": 2,
    }
    assert read("2 mech inf, 1 inf", ruleset=1940) == {"mechanized_infantry": 2, "infantry": 1}


@pytest.mark.parametrize("edition", allies.editions())
def test_every_listed_spelling_is_read(edition):
    for name, unit in allies.load_ruleset(edition).units.items():
        typed = ", ".join(f"2 {spelling.upper()}s" for spelling in (name, *unit.spellings))
        assert read(typed, ruleset=edition) == {name: 2 + 2 * len(unit.spellings)}


@pytest.mark.parametrize("edition", allies.editions())
def test_every_nickname_is_read(edition):
    for name, unit in allies.load_ruleset(edition).units.items():
        for nickname in unit.nicknames:
            assert read(f"2 {nickname.replace('_', ' ')}", edition) == {name: 2}


@pytest.mark.parametrize(
    ("text", "force"),
    [
        ("1 AA artillery", {"aa_gun": 1}),
        ("1 AAA gun", {"aa_gun": 1}),
        ("2 flak guns", {"aa_gun": 2}),
        ("1 strat bmb", {"bomber": 1}),
        ("3 inf tank", {"infantry": 3, "tank": 1}),
        ("3 infantry tank", {"infantry": 3, "tank": 1}),
        ("inf inf tank", {"infantry": 2, "tank": 1}),
        ("2 fighters bomber", {"fighter": 2, "bomber": 1}),
        ("inf/tank", {"infantry": 1, "tank": 1}),
        ("1 cv ftr", {"carrier": 1, "fighter": 1}),
        ("3i 2a 1t", {"infantry": 3, "artillery": 2, "tank": 1}),
        ("2a tank", {"artillery": 2, "tank": 1}),
        ("3 inf a tank", {"infantry": 3, "tank": 1}),
        ("an artillery", {"artillery": 1}),
        ("3m", {"mechanized_infantry": 3}),
        ("twenty-five inf", {"infantry": 25}),
        ("1 bb (damaged)", {"damaged_battleship": 1}),
        ("bb (damaged) x2, 1 bb damaged", {"damaged_battleship": 3}),
        ("1 bb (damaged) cv", {"damaged_battleship": 1, "carrier": 1}),
        ("1 bb damaged cv", {"battleship": 1, "damaged_carrier": 1}),
        ({"BB (damaged)": 1, "AA artillery": 2}, {"damaged_battleship": 1, "aa_gun": 2}),
        *[(f"{count} inf", {"infantry": 1000}) for count in ("1e3", "1k", "1'000", "1 000")],
        ("inf 1.5k", {"infantry": 1500}),
    ],
)
def test_what_a_force_means(text, force):
    assert read(text, "1940") == force


def test_anti_aircraft_artillery_adds_no_artillery():
    result = allies.battle("3 inf, 2 ftr", "4 inf, 1 AA artillery")
    assert f"{result.attacker_wins:.2%}" == "47.32%"


@pytest.mark.parametrize("edition", ["1942", "1940"])
@pytest.mark.parametrize(
    "text",
    [
        *("2 fighter bombers", "1 fighter bomber", "1 ftr-bmb", "2 fighter/bombers"),
        *("2 tactical fighters", "1 tactical fighter", "1 mech artillery", "1 flak tank"),
        *("1 infantry gun", "2 carrier fighters", "1 bb battleship", "Fighter bombers: 2"),
    ],
)
def test_a_name_of_several_words_never_adds_a_unit(text, edition):
    with pytest.raises(InputError, match="is not a unit; give one of the two names"):
        read(text, edition)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-3 inf", "negative"),
        ("- -3 inf", "negative"),
        ("inf -3", "negative"),
        ("2 inf - 1 tank", "negative"),
        ("1e6 inf", "1,000,000 hit points"),
        ("1.000.000 inf", "1,000,000 hit points"),
        ("1.000 inf", "ambiguous, as its point may mark thousands or decimals; write 1000 or 1$"),
        ("1 1k inf", "the count 1 .* has no unit"),
        ("2 bb (1 damaged)", "write them apart"),
        *[(f"1 {word}", "choose from infantry") for word in ("fortress", "marine", "tanker")],
        ("1 tnak", "did you mean tank"),
        ("2c", "did you mean cruiser or carrier"),
        ("2 heavy bombers", "heavy_bombers is a technology"),
        ("all inf", "'all' is not a unit"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "1940")


def test_a_house_rules_names_come_before_the_words_of_a_force(write):
    names = ["tank2", "panzer_4", "two", "plus", "k", "t", "flak_gun"]
    rules = write('extends = "1942"\n' + "".join(f'units.{n}.based_on = "tank"\n' for n in names))
    for gap in " \t":
        assert read(f"1 tank{gap}2 art", rules) == {"tank": 1, "artillery": 2}
    assert read("1 tank2 2 Panzer 4, 3 two, 4 plus, 5k, 6t, 7 flak guns", rules) == {
        name: count for count, name in enumerate(names, 1)
    }
    with pytest.raises(InputError, match="put a comma"):
        read("1tank2art", rules)


def test_text_that_was_read_before_is_not_shared():
    rules = allies.load_ruleset()
    parse_force("3 inf", rules, "attacker").clear()
    parse_order("inf", rules, "attacker_order").clear()
    assert read("3 inf") == {"infantry": 3}
    assert parse_order("inf", rules, "attacker_order") == [("infantry", None, 0)]


INFANTRY, TANKS = ("infantry", None, 0), ("tank", None, 0)
GUNS, ARTILLERY = ("aa_gun", None, 0), ("artillery", None, 0)


@pytest.mark.parametrize(
    ("order", "entries"),
    [
        ("1 inf, tank, inf", [("infantry", 1, 0), TANKS, INFANTRY]),
        ("inf x2 > all tanks", [("infantry", 2, 0), TANKS]),
        ("inf, all but 1 ftr, aa", [INFANTRY, ("fighter", None, 1), GUNS]),
        (
            ["two infantry", "All but one tank", "AA gun"],
            [("infantry", 2, 0), ("tank", None, 1), GUNS],
        ),
        ("1. tank\n2. inf", [TANKS, INFANTRY]),
        ("inf then tank", [INFANTRY, TANKS]),
        ("2 mech, inf", [INFANTRY]),
        ("inf, AA artillery", [INFANTRY, GUNS]),
        # With no commas, names are meant to stand side by side.
        ("inf aa artillery", [INFANTRY, GUNS, ARTILLERY]),
        ("inf-tanks", [INFANTRY, TANKS]),
        ("fighter bomber", [("fighter", None, 0), ("bomber", None, 0)]),
    ],
)
def test_what_an_order_means(order, entries):
    assert parse_order(order, allies.load_ruleset(), "attacker_order") == entries


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("all but ftr", "needs a count"),
        ("inf, all but 1", "has no unit"),
        ("-1 inf", "negative"),
        ("1.5 inf", "fraction"),
        ("3000 inf", "too large"),
        ("inf, fighter bombers", "put a comma"),
        (["inf", ""], "'' is not a unit"),
        ([3], "must be text"),
    ],
)
def test_a_wrong_order_is_refused(order, cause):
    with pytest.raises(InputError, match=cause) as raised:
        parse_order(order, allies.load_ruleset(), "defender_order")
    assert raised.value.argument == "defender_order"


UNITS = allies.load_ruleset("1940").units
SPELLED = [(name, each) for name, unit in UNITS.items() for each in (name, *unit.spellings)]
STYLES = ["{n} {unit}", "{n}x {unit}s", "{unit} x{n}", "{unit}: {n}", "{unit} - {n}", "{n}{unit}"]
ENTRIES = st.tuples(st.sampled_from(SPELLED), st.integers(1, 99), st.sampled_from(STYLES))


@settings(max_examples=200, derandomize=True)
@given(
    st.lists(ENTRIES, min_size=1, max_size=5),
    st.sampled_from([", ", ";", " + ", " and ", " plus ", "\n", "\r\n- "]),
    st.sampled_from(" -_"),
)
def test_a_force_in_any_style_is_read_as_it_was_meant(entries, separator, gap):
    meant, typed = {}, []
    for (name, spelling), count, style in entries:
        meant[name] = meant.get(name, 0) + count
        typed.append(style.format(n=count, unit=spelling.replace("_", gap).title()))
    assert read(separator.join(typed), "1940") == meant


WORDS = ["inf", "tank", "damaged", "aa", "a", "k", "x", "and", "all", "but", "1", "20"]
SCRAPS = st.sampled_from([*WORDS, *",.-+:/() \n"]) | st.text(max_size=2)


@settings(max_examples=300, derandomize=True)
@given(st.lists(SCRAPS, max_size=7).map("".join), st.sampled_from([parse_force, parse_order]))
def test_any_text_is_read_or_refused_with_its_argument(text, parse):
    try:
        names = {each.name for each in parse(text, allies.load_ruleset("1940"), "asked")}
    except InputError as error:
        refusal = error
    else:
        assert {name.removeprefix("damaged_") for name in names} <= UNITS.keys()
        return
    assert refusal.argument == "asked"
    assert str(refusal).startswith("asked")


@pytest.mark.parametrize("gun", ["1 A/A", "1 a/a gun", "a/a", "A/A/A", "a/a x1", "1 A.A."])
def test_initials_with_slashes_are_one_unit(gun):
    assert allies.battle("inf", f"5 inf, {gun}").defender == {"infantry": 5, "aa_gun": 1}


def test_letters_with_slashes_are_several_units_if_they_spell_none():
    assert allies.battle("2i/a", "inf").attacker == {"infantry": 2, "artillery": 1}
    for order in ("a/a, inf", ["a/a", "inf"]):
        fought = allies.battle("inf", "inf, art, aa", defender_order=order)
        assert fought.options["defender_order"] == ["aa_gun", "infantry", "artillery"]
    with pytest.raises(InputError, match="could be tactical_bomber"):
        allies.battle("2 t/b", "inf", ruleset="1940")
