import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies.internal import ruleset_from_bytes

from ...cli.tools import run, run_json
from .games import EXAMPLE, SOLDIER, WITH_A_BOMB, game

RULES = allies.load_ruleset(EXAMPLE)
CHART = (
    "Setup Chart for the Blues,,,\r\n,infantry,Mech.Inf,Foundry,\r\n"
    "Marsh,2,1,1,\r\nBay, North,1,0,0,\r\n"
)


def defenders(force, rules=RULES):
    return allies.battle("bomber", force, ruleset=rules).defender


@pytest.mark.parametrize(
    ("name", "plural", "ours"),
    [
        ("L.Fighter", "L.Fighters", "l_fighter"),
        ("Anti-Air", "Anti-Airs", "anti_air"),
        ("B29", "B29s", "b29"),
        ("Infantry", "Infantrys", "infantry"),
        ("axeman", "axemen", "axeman"),
        ("Fusiliers", "Fusilierss", "fusiliers"),
        ("germanHeavyTank-damaged", "germanHeavyTank-damageds", "german_heavy_tank_damaged"),
        ("Jäger", "Jägers", "jäger"),
        ("88mm", "88mms", "unit_88mm"),
        ("Sword_and_Shield", "Sword_and_Shields", "swordandshield"),
    ],
)
def test_units_answer_to_the_file_s_names(name, plural, ours):
    rules = game({name: SOLDIER, "bomber": "isAir=true attack=4"})
    for force in ({name: 3}, f"2 {plural} and 1 {name}", f"3 {ours}"):
        assert defenders(force, rules) == {ours: 3}
    assert not allies.battle(name, name, ruleset=rules, attacker_order=[name]).notes


def test_the_usual_short_names_work_unless_they_could_mean_two_units():
    one, two = (
        game(dict.fromkeys(("bomber", "armour", *more), SOLDIER)) for more in ([], ["Tank"])
    )
    assert defenders("2 tanks, 1t", one) == {"armour": 3}
    assert defenders("2 tanks, armour", two) == {"tank": 2, "armour": 1}
    with pytest.raises(InputError, match="'tnk' is not a unit"):
        defenders("tnk", two)


def test_names_that_cannot_be_told_apart_are_numbered():
    rules = game({"Mech.Inf": "attack=1", "mech-inf": "attack=2", "bomber": SOLDIER})
    assert [rules.units[f"mech_inf_{n}"].attack for n in (1, 2)] == [1, 2]
    with pytest.raises(InputError, match="not a unit"):
        defenders("Mech.Inf", rules)


@pytest.mark.parametrize(
    "line",
    [
        "    Low Fields : 1 flag, 1 Foundry, 3 artilleries and 2 infantry",
        "Old Works : 3 artilleries, 2 Foundrys and 2 infantry\r\n",
        "112 Sea Zone : 1 flag\nMarsh : 3 artilleries and 2 infantry",
        "Blues defend with 3 artilleries and 1 infantry; Greens defend with 1 infantry",
        "Reds attack with 3 artilleries and 2 infantry; Pinks loiter and taunt with 1 bomber",
        "3 artilleries owned by the Reds and 2 infantry owned by the Blues",
        "artillery : 3 infantry : 2",
    ],
)
def test_a_line_of_the_history(line):
    assert defenders(line) == {"artillery": 3, "infantry": 2}


def test_the_history_serves_an_edition_too():
    line = "France : 1 flag, 1 aaGun, 1 airfield, 2 armour, 1 factory_major and 2 mech_infantrys"
    assert defenders(line, "1940") == {"aa_gun": 1, "tank": 2, "mechanized_infantry": 2}
    with pytest.raises(InputError, match="both sides"):
        defenders("Reds attack with 1 infantry\nBlues defend with 2 infantry")


def test_territories():
    assert RULES.positions["Low Fields"] == {"Blues": {"infantry": 3}, "Greens": {"mech_inf": 2}}
    assert defenders("@low fields + inf, @Marsh") == {"infantry": 4, "mech_inf": 2}
    assert defenders("@Low Fields:greens") == {"mech_inf": 2}
    assert defenders("@7") == defenders("@SZ 7") == {"cruiser": 1, "transport": 1}
    landing = allies.battle(
        "@Highmark, 2 marines", "@Highmark", landed="@7", bombard="@7", ruleset=RULES
    )
    assert landing.attacker == {"infantry": 4, "artillery": 2, "marine": 2}
    assert landing.defender["aa_gun"] == 1
    assert [landing.options[name] for name in ("landed", "bombard")] == [
        {"marine": 2},
        {"cruiser": 1},
    ]


@pytest.mark.parametrize(
    ("force", "rules", "message"),
    [
        ("@Hihgmark", RULES, "no territory 'Hihgmark'; did you mean Highmark"),
        ("@Highmark:Blues", RULES, "Highmark has no units of 'Blues'; did you mean Reds"),
        ("@", RULES, "no territory ''"),
        ("@France", "1940", "'@France' needs a position"),
    ],
)
def test_a_wrong_territory(force, rules, message):
    with pytest.raises(InputError, match=f"^defender: .*{message}"):
        defenders(force, rules)


def test_an_exported_game_gives_its_position_and_not_its_rules(tmp_path):
    text = EXAMPLE.read_text().replace('quantity="2" owner="Greens"', 'quantity="5" owner="Reds"')
    (path := tmp_path / "round 3.xml").write_text(text.replace('value="2"', 'value="3"'))
    words = ["allies", "odds", "4 inf", "--position", path, "--ruleset", EXAMPLE]
    assert "Blues and Reds, who are not allies" in run(*words, "@Low Fields", status=2)
    expected = allies.battle("4 inf", "5 mech", ruleset=RULES).attacker_wins
    assert run_json(*words, "@Low Fields:Reds")["attacker_wins"] == expected


@pytest.mark.parametrize(
    "data",
    [
        CHART.encode(),
        CHART.replace(",\r", "\r").replace("Bay, North", '"Bay, North"').encode("utf-8-sig"),
        CHART.replace(",", ";").replace("y; N", "y, N").replace(";0", ";").encode("cp1252"),
        CHART.replace(",", "\t").replace("y\t N", "y, N").encode("utf-16"),
    ],
    ids=["exported", "saved again", "semicolons", "tabs"],
)
def test_setup_charts(data, tmp_path):
    (tmp_path / "Blues.csv").write_bytes(data)
    (tmp_path / "Greens.csv").write_text("Setup Chart for the Greens,\n,infantry,\nMarsh,4,\n")
    rules = allies.load_ruleset(EXAMPLE, position=tmp_path)
    assert rules.positions == {
        "Marsh": {"Blues": {"infantry": 2, "mech_inf": 1}, "Greens": {"infantry": 4}},
        "Bay, North": {"Blues": {"infantry": 1}},
    }
    assert defenders("@Marsh, @Bay North", rules) == {"infantry": 7, "mech_inf": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2", "neither a game file"),
        (CHART.replace("2,1,1,", "2,1"), "row of 'Marsh' must have a count for each"),
        (CHART.replace("2,1,1", "2,1.5,1"), "count of 'Mech.Inf' in 'Marsh' must be a whole"),
        (CHART.replace("2,1,1", "n/a,1,1"), "count of 'infantry' in 'Marsh' must be a whole"),
        (CHART.replace("2,1,1", "2,-1,1"), "negative"),
        (CHART, "has units of 'Blues', as an earlier file does"),
    ],
)
def test_a_wrong_chart(text, message, tmp_path):
    (path := tmp_path / "Blues.csv").write_text(text)
    with pytest.raises(InputError, match=message) as error:
        allies.load_ruleset(EXAMPLE, position=[path, path])
    assert error.value.argument == "position"


def test_damage_is_kept():
    place = "<unitPlacement unitType='fort' territory='Hill' quantity='2' hitsTaken='1'/>"
    rules = game(
        {"fort": "hitPoints=2 defense=1", "bomber": SOLDIER},
        more=f"<initialize><unitInitialize>{place}</unitInitialize></initialize>",
    )
    assert rules.positions == {"Hill": {"Neutral": {"damaged_fort": 2}}}
    assert defenders("@Hill", rules) == {"damaged_fort": 2}


def test_a_turn_takes_territories(tmp_path):
    (tmp_path / "now.csv").write_text(CHART)
    (path := tmp_path / "turn.toml").write_text(
        f"ruleset = '{EXAMPLE}'\nposition = 'now.csv'\n[targets.Marsh]\ndefender = '@Marsh'\n"
        "[[pools]]\nunits = '2 art, @Bay North'\nreach = ['Marsh']"
    )
    (tmp_path / "later.csv").write_text(CHART.replace("2,1,1", "1,0,0"))
    now, later = (
        run_json("allies", "turn", path, *words)["results"]["Marsh"]
        for words in ([], ["--position", tmp_path / "later.csv"])
    )
    assert now["attacker"] == {"artillery": 2, "infantry": 1}
    assert (now["defender"], later["defender"]) == ({"infantry": 2, "mech_inf": 1}, {"infantry": 1})


def test_a_comma_is_no_part_of_a_name():
    result = allies.battle("tank, bomber, tac", "inf", ruleset="1940", attacker_order=["t, b"])
    assert result.options["attacker_order"] == ["tank", "bomber", "tactical_bomber"]


def test_a_territory_with_a_refused_unit_is_given_without_it():
    rules = ruleset_from_bytes("ours.xml", WITH_A_BOMB.encode())
    with pytest.raises(InputError, match=r'bomb has .* The rest of that force is "3 pikes"$'):
        allies.battle("@Hill", "pike", ruleset=rules)
