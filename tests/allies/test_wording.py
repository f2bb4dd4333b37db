"""What the command and the page say about Axis & Allies answers."""

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies.internal import in_words
from battleodds_frontend.allies import echo
from battleodds_frontend.allies.battle import battle_report
from battleodds_frontend.allies.retreats import advice_report
from battleodds_frontend.allies.series import invasion_report, trade_report, waves_report
from battleodds_frontend.allies.typed import parse_option

from ..frontend.tools import figures, texts

RULES = allies.load_ruleset()


def shown(report):
    return list(figures(report, "text").values())


@pytest.mark.parametrize(
    ("forces", "prune"),
    [
        (("10 inf", "40 inf"), 1e-15),
        (("10 inf", "40 inf"), 0),
        (("1 inf", "100 inf"), 0),  # the attacker's chance is lost beside 1
        (("1 inf", "2000 inf"), 0),  # it is too small for a float
    ],
)
def test_a_near_certainty_is_not_called_certain(forces, prune):
    result = allies.battle(*forces, prune=prune)
    report = battle_report(result, RULES, full=True, rounds=allies.by_round(*forces, prune=prune))
    assert shown(report)[0] == "<0.01%"
    in_turn = allies.waves(forces[:1] * 2, forces[1], prune=prune)
    traded = allies.trade(*forces, "inf", prune=prune)
    invaded = allies.invasion("trn", None, ["inf"], forces[1], forces[0], prune=prune)
    chances = [
        *shown(report.headline),
        *shown(
            next(each for each in report.sections if each.title == "Round by round")
            .parts[0]
            .rows[-1]
        ),
        *shown(waves_report(in_turn, RULES).headline),
        *shown(trade_report(traded, RULES).headline),
        *shown(invasion_report(invaded, RULES).headline),
    ]
    assert not {"0%", "100%"} & set(chances)


@pytest.mark.parametrize(
    ("forces", "options"),
    [(("5 ftr", "3 trn"), {}), (("40 tank", "3 inf"), {"low_luck": True}), (("9 ftr", "ss"), {})],
)
def test_a_certainty_is_called_certain(forces, options):
    chances = shown(battle_report(allies.battle(*forces, **options), RULES).headline)
    assert sorted(set(chances)) == ["0%", "100%"]


def test_aircraft_alone_never_capture_however_much_is_pruned():
    result = allies.battle("90 ftr", "90 inf", prune=1e-9)
    assert not result.complete
    assert figures(battle_report(result, RULES), "text")["attacker_captures"] == "0%"


def test_settings_are_those_that_differ_from_the_defaults():
    assert echo.flags(allies.battle("inf", "inf").options, RULES) == ""
    options = {"low_luck": True, "low_luck_aa": False, "protect_air": 0, "bombard": "bb"}
    assert echo.flags(allies.battle("inf", "inf", **options).options, RULES) == (
        '--protect-air 0% --bombard "1 battleship" --landed "1 infantry" --low-luck '
        "--no-low-luck-aa"
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("tank", "tanks"),
        ("aa_gun", "AA guns"),
        ("damaged_battleship", "damaged battleships"),
        ("mechanized_infantry", "mechanized infantry"),
        ("artillery", "artillery"),
        ("fortress", "fortresses"),
        ("battery", "batteries"),
        ("galley", "galleys"),
        ("spearman", "spearmen"),
        ("sherman", "shermans"),
        ("marines", "marines"),
        ("戦車", "戦車"),
    ],
)
def test_units_have_plurals_that_can_be_typed_back(name, words):
    assert in_words({name: 2}) == f"2 {words}"
    assert in_words({name: 1}).lower() == f"1 {name}".replace("_", " ")
    rules = allies.load_ruleset("1940")
    if name.removeprefix("damaged_") not in rules.units:
        rules = allies.load_ruleset({"extends": "1940", "units": {name: {"based_on": "tank"}}})
    assert allies.battle("ftr", f"2 {words}", ruleset=rules).defender == {name: 2}


@pytest.mark.parametrize(
    ("forces", "options", "headline"),
    [
        (("inf, 2 tank", "4 inf"), {}, "Retreat: on average that is 1.91 IPC better."),
        (("tank", "tank"), {"retreat_at": 1}, "Retreat, though both choices are worth about"),
        (("9 tank", "inf"), {"strafe": 0.5}, "Retreat, by your retreat rules, though on average"),
        (("9 tank", "inf"), {}, "Press on: on average"),
        (("inf", "9 inf"), {"landed": "inf"}, "Press on: no unit may leave this landing."),
        (("ss", "ftr"), {}, "There is no choice to make"),
        (("inf", "aa"), {"landed": "inf"}, "There is no choice to make"),
    ],
)
def test_the_headline_of_advice(forces, options, headline):
    assert texts(advice_report(allies.advise(*forces, **options), RULES))[0].startswith(headline)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("strafe", "5%", 0.05),
        ("retreat_below", "0.3", 0.3),
        ("protect_air", "0", 0),
        ("territory_value", "-2.5", -2.5),
        ("territory_value", "1,000", 1000),
        ("territory_value", "−1k", -1000),
        ("rounds", "1k", 1000),
    ],
)
def test_typed_options(name, text, value):
    assert parse_option(name, text) == value


@pytest.mark.parametrize(("name", "text"), [("strafe", "1"), ("territory_value", "lots")])
def test_a_mistyped_option_is_named(name, text):
    with pytest.raises(InputError) as raised:
        parse_option(name, text)
    assert raised.value.argument == name
