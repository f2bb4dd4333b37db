"""The editions, and ruleset files as people write and save them."""

import codecs
import json
import pickle
from pathlib import Path

import pytest

import battleodds_allies as allies
from battleodds import InputError

EXAMPLES = Path(__file__).parents[3] / "examples"
HOUSE = (EXAMPLES / "house_rules.toml").read_text(encoding="utf-8")
BASE = 'extends = "1942"\n'

# Cost, attack, defence and hit points.
UNITS_1942 = {
    "infantry": (3, 1, 2, 1),
    "artillery": (4, 2, 2, 1),
    "tank": (6, 3, 3, 1),
    "aa_gun": (5, 0, 0, 1),
    "fighter": (10, 3, 4, 1),
    "bomber": (12, 4, 1, 1),
    "submarine": (6, 2, 1, 1),
    "destroyer": (8, 2, 2, 1),
    "cruiser": (12, 3, 3, 1),
    "carrier": (14, 1, 2, 1),
    "battleship": (20, 4, 4, 2),
    "transport": (7, 0, 0, 1),
}
CHANGES = {
    "1942": {},
    "1941": {
        "artillery": None,
        "aa_gun": None,
        "cruiser": None,
        "carrier": (12, 1, 2, 1),
        "battleship": (16, 4, 4, 2),
    },
    "anniversary": {"tank": (5, 3, 3, 1), "aa_gun": (6, 0, 0, 1)},
    "1940": {
        "carrier": (16, 0, 2, 2),
        "mechanized_infantry": (4, 1, 2, 1),
        "tactical_bomber": (11, 3, 3, 1),
    },
    "revised": {
        "tank": (5, 3, 3, 1),
        "bomber": (15, 4, 1, 1),
        "submarine": (8, 2, 2, 1),
        "destroyer": (12, 3, 3, 1),
        "cruiser": None,
        "carrier": (16, 1, 3, 1),
        "battleship": (24, 4, 4, 2),
        "transport": (8, 0, 1, 1),
    },
}
CHANGES["classic"] = CHANGES["revised"] | {
    "artillery": None,
    "tank": (5, 3, 2, 1),
    "fighter": (12, 3, 4, 1),
    "destroyer": None,
    "carrier": (18, 1, 3, 1),
    "battleship": (24, 4, 4, 1),
}


@pytest.mark.parametrize("edition", allies.editions())
def test_editions_have_their_units(edition):
    units = allies.load_ruleset(edition.upper()).units
    found = {name: (u.cost, u.attack, u.defence, u.hit_points) for name, u in units.items()}
    assert found == {
        name: values for name, values in (UNITS_1942 | CHANGES[edition]).items() if values
    }


def test_a_ruleset_is_plain_data_and_cannot_be_changed():
    ruleset = allies.load_ruleset("1940")
    data = ruleset.to_dict()
    assert json.loads(json.dumps(data)) == data
    assert data["units"]["bomber"]["roles"] == ["land_attack", "land_defence", "sea_attack"]
    assert data["order"]["sea_defence"][-4:] == [
        "tactical_bomber",
        "fighter",
        "battleship",
        "transport",
    ]
    assert len({ruleset, pickle.loads(pickle.dumps(ruleset))}) == 1
    with pytest.raises(TypeError, match="cannot be changed"):
        ruleset.units["tank"].supports["infantry"] = 1


def test_format_1_is_read_whole():
    ruleset = allies.load_ruleset(Path(__file__).parent / "format_1.toml")
    assert (ruleset.title, ruleset.faces, ruleset.repairs) == ("Format 1", 8, False)
    assert "cruiser" not in ruleset.units
    assert ruleset.units["raider"] == allies.UnitType(
        name="raider",
        domain="sea",
        spellings=("q_ship",),
        cost=9,
        attack=3,
        defence=2,
        hit_points=3,
        supports={"submarine": 2},
        supports_in_defence={"destroyer": 1},
        bombard=1,
        anti_air=2,
        anti_air_shots=2,
        first_strike=True,
        submerges=True,
        evades_aircraft=True,
        hits_aircraft=False,
        detects=True,
    )
    tower = ruleset.units["tower"]
    assert (tower.cost, tower.anti_air_shots, tower.takes_hits) == (5, "each", False)
    assert {role: " ".join(order) for role, order in ruleset.order.items()} == {
        "land_attack": "tank infantry artillery fighter bomber",
        "land_defence": "infantry aa_gun artillery tower tank bomber fighter",
        "sea_attack": "raider submarine destroyer fighter bomber carrier battleship transport",
        "sea_defence": "destroyer submarine raider carrier fighter battleship transport",
    }


def test_the_example_has_submarines_that_bombard_and_an_ace_that_never_misses():
    rules = EXAMPLES / "house_rules.toml"
    shelled = allies.battle("inf", "inf", bombard="sub", ruleset=rules)
    # The first round hits with 1 - (5/6)(4/6); after it the odds are the usual 1 in 4.
    assert shelled.attacker_wins == pytest.approx(2 / 3 * (4 / 9 + 5 / 9 / 4))
    assert allies.battle("Red Baron", "inf", ruleset=str(rules)).defender_wins == 0


def test_the_example_of_other_dice_three_hits_and_a_new_pairing():
    rules = allies.load_ruleset(EXAMPLES / "twelve_sided.toml")
    same_odds = "2 ss, ftr, bb", "dd, cv, ftr"
    on_six_faces = allies.battle(*same_odds, ruleset="1941")
    assert allies.battle(*same_odds, ruleset=rules).outcomes == on_six_faces.outcomes
    paired = allies.battle("inf, tank", "inf", rounds=1, ruleset=rules)
    assert paired.attacker_wins == pytest.approx(1 - 9 / 12 * 6 / 12)
    struck = allies.battle("2 bmb", "dn", rounds=1, ruleset=rules).defender_survivors
    assert struck == pytest.approx(
        {"dreadnought": 1 / 9, "damaged_dreadnought": 4 / 9, "damaged_damaged_dreadnought": 4 / 9}
    )


SAVED = {
    "byte order mark": codecs.BOM_UTF8 + HOUSE.encode(),
    "CRLF": HOUSE.replace("\n", "\r\n"),
    "CR": HOUSE.replace("\n", "\r"),
    "UTF-16": HOUSE.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + HOUSE.encode("utf-16-be"),
    "UTF-16 without a mark": HOUSE.encode("utf-16-le"),
    "ANSI": f"# Règles\n{HOUSE}".encode("cp1252"),
    "letter case": HOUSE.replace("units.ace", "Units.ACE")
    .replace("fighter", "Fighter")
    .replace("cost", "COST"),
    "American": HOUSE.replace("defence", "defense").replace("based_on", "based-on"),
    "no-break spaces": HOUSE.replace(" = ", "\xa0=\xa0"),
    "bare numbers": HOUSE.replace('"1942"', "1942").replace("= 18", "= 18.0"),
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(way, write):
    assert allies.load_ruleset(write(SAVED[way], "other/house.toml")) == allies.load_ruleset(
        write(HOUSE)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BASE + "face = 8", "face is not a key .* did you mean faces"),
        (BASE + "[units.tank]\natack = 4", r"units\.tank\.atack .* did you mean attack"),
        (BASE + '[units.tank]\nattack = "4"', r"units\.tank\.attack must be .* without quotes"),
        (BASE + "[units.tank]\nattack = 7", "from 0 to 6 .*6 faces.*, not 7"),
        (BASE + "[units.tank]\ncost = -1", r"tank\.cost must be a whole number from 0"),
        (BASE + "[units.tank]\ncost = nan", r"tank\.cost must be a whole number"),
        (BASE + "[units.tank]\nhit_points = 0", "hit_points must be a whole number from 1"),
        (BASE + "[units.submarine]\nbombard = true", "bombard must be a whole number .* not true"),
        (BASE + '[units.tank]\ndetects = "yes"', "detects must be true or false"),
        (BASE + '[units.tank]\ndomain = "space"', 'one of "land", "sea", "air"'),
        (BASE + '[units.tank]\nanti_air_shots = "all"', 'or "each"'),
        (
            BASE + "[units.tank]\nsupports = { infantri = 1 }",
            "supports.infantri .* did you mean infantry",
        ),
        (BASE + '[units.tank]\nsupports = ["infantry"]', "a table such as { infantry = 1 }"),
        (BASE + "[units.tank]\ntakes_hits = false", "set its defence to 0"),
        (BASE + "[units.tank]\ndefence = 2\ndefense = 3", "given twice"),
        (BASE + "[units.tank]\ncost = 1\n[units.TANK]\ncost = 2", "given twice"),
        (BASE + "[units.tnak]\ncost = 5", "needs domain, attack, defence.* did you mean tank"),
        (BASE + '[units.ace]\nbased_on = "plane"', "based_on must be one of"),
        (BASE + '[units.ftr]\nbased_on = "tank"', "also means fighter"),
        (BASE + '[units.tank]\nspellings = "panzer"', "a list of names"),
        (BASE + '[units.tank]\nspellings = ["88"]', "a letter and then"),
        (BASE + '[units."[b]\\u001b"]', r"\[b\]\\x1b cannot use the name"),
        (BASE + "[units.damaged_tank]", "a meaning in a force"),
        (BASE + "units = 3", r"a table such as \[units.tank\]"),
        (BASE + "faces = 3", "the defence of fighter is 4; lower that"),
        (BASE + 'remove = ["tnak"]', "remove names 'tnak'.* did you mean tank"),
        (BASE + '[order]\nland = ["tank"]', r"order\.land is not a key"),
        (BASE + 'title = "\\u001b[31m"', "one line of text"),
        ("format = 4\nfuture = 1", "format is 4, .* upgrade"),
        ('extends = "1943"', "extends: there is no edition or file '1943'"),
        ('extends = "house.toml"', "cycle"),
        ("extends = true", "extends must be an edition"),
        ("", 'add extends = "1942"'),
        ("extends = “1942”", "straight quotes"),
        (BASE + "repairs = True", "not valid TOML: .*line 2.*lower case"),
        ("a = " + "[\n" * 5000, "nested too deeply"),
        ("a." * 5000 + "a = 1", "line of over 2,000 characters"),
        ("#\n" * 60_000, "over the limit of 100,000 bytes"),
        (b"\x81\x8d\x90", "save it as UTF-8"),
    ],
    ids=lambda value: str(value).removeprefix(BASE)[:40],
)
def test_a_wrong_file_names_itself_the_key_and_the_cure(text, message, write):
    path = write(text)
    with pytest.raises(InputError, match=message) as raised:
        allies.battle("inf", "inf", ruleset=path)
    assert str(raised.value).startswith(f"{path}: ")
    assert raised.value.argument == "ruleset"


def test_a_file_extends_its_neighbour_and_is_read_afresh(write):
    top = write('extends = "../base.toml"\n[units.tank]\nattack = 4', "club/top.toml")
    for cost in (7, 8):
        write(f'extends = "Anniversary"\n[units.tank]\ncost = {cost}', "base.toml")
        tank = allies.load_ruleset(top).units["tank"]
        assert (tank.cost, tank.attack, tank.defence) == (cost, 4, 3)


def test_cycles_long_chains_and_folders_are_refused(write, tmp_path):
    write('extends = "a.toml"', "b.toml")
    with pytest.raises(InputError, match=r"cycle \(a.toml extends b.toml extends a.toml\)"):
        allies.load_ruleset(write('extends = "b.toml"', "a.toml"))
    chain = [write(f'extends = "{number + 1}.toml"', f"{number}.toml") for number in range(20)]
    with pytest.raises(InputError, match="over 16 files"):
        allies.load_ruleset(chain[0])
    with pytest.raises(InputError, match="holds no TripleA game"):
        allies.load_ruleset(tmp_path)


def test_custom_names_are_read_in_a_force(write):
    names = ["t34", "lynx", "jäger", "tanks"]
    rules = write(BASE + "".join(f'[units."{n}"]\nbased_on = "tank"\n' for n in names))
    force = allies.battle("2 T-34s 3 lynx 4 JÄGER, 5 tanks, 1 tank", "inf", ruleset=rules).attacker
    assert force == {"t34": 2, "lynx": 3, "jäger": 4, "tanks": 5, "tank": 1}


def test_very_many_kinds_of_unit_in_one_force(write):
    rules = write(BASE + "".join(f'[units.u{n}]\nbased_on = "infantry"\n' for n in range(70)))
    mixed = allies.battle({f"u{n}": 1 for n in range(70)}, "45 inf", ruleset=rules)
    assert mixed.attacker_wins == pytest.approx(allies.battle("70 inf", "45 inf").attacker_wins)
