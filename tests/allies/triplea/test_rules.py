import itertools
import re

import pytest

import battleodds_allies as allies
from battleodds import InputError

from ...cli.tools import run
from .games import EXAMPLE, SOLDIER, attachment, game, production, support

RULES = allies.load_ruleset(EXAMPLE)
SHIP = "isSea=true movement=2"
NAVY = {
    "transport": f"{SHIP} transportCapacity=5",
    "submarine": f"{SHIP} attack=2 defense=1 isSub=true",
    "destroyer": f"{SHIP} attack=2 defense=2 isDestroyer=true",
    "battleship": f"{SHIP} attack=4 defense=4 canBombard=true",
    "fighter": "isAir=true attack=3 defense=4",
    "bomber": "isAir=true attack=4 defense=1 isStrategicBomber=true",
}
MODERN = (
    *("Two hit battleship", "Defending Subs Sneak Attack", "Air Attack Sub Restricted"),
    *("Transport Casualties Restricted", "Sub Retreat Before Battle"),
)


def first_round(attacker, rules, **options):
    """The mean hits that an attacker scores."""
    result = allies.battle(attacker, "9 pike", ruleset=rules, rounds=1, **options)
    return 9 - result.defender_survivors["pike"]


@pytest.mark.parametrize("edition", ["anniversary", "revised"])
def test_a_game_fights_as_the_edition_that_it_copies(edition):
    rules, units = allies.load_ruleset(edition), dict(NAVY)
    for name, unit in ((name, rules.units[name]) for name in NAVY):
        units[name] += f" attack={unit.attack} defense={unit.defence} tuv={unit.cost}"
    ours = game(units, switches=MODERN if edition != "revised" else ("WW2V2", "Two hit battleship"))
    orders = dict.fromkeys(("attacker_order", "defender_order"), "trn, sub, dd, ftr, bomber, bb")
    for forces in itertools.permutations(["2 sub, dd, trn", "sub, 2 ftr", "bb, sub, trn"], 2):
        for dives in (False, True):
            got, right = (
                allies.battle(*forces, ruleset=each, defender_submerge=dives, **orders)
                for each in (ours, rules)
            )
            assert got.attacker_wins == pytest.approx(right.attacker_wins, abs=1e-12)
            assert got.ipc_swing.mean() == pytest.approx(right.ipc_swing.mean(), abs=1e-12)


def test_marines():
    """Two marines land on two infantry in Balanced Mod; by plain recursion."""
    result = allies.battle("2 marines", "2 inf", landed="2 marines", ruleset=RULES)
    assert result.attacker_wins == pytest.approx(0.4573279352226721, abs=1e-12)


def test_later_options_and_switches_have_the_last_word():
    rules = game(
        {
            "battleship": f"{SHIP} hitPoints=2",
            "fort": "isTwoHit=true defense=9 attackRolls=0 attack=3",
            "mines": "isAA=true isAAforCombatOnly=false",
        },
        more='<diceSides value="8"/>',
    )
    fort = rules.units["fort"]
    assert (fort.hit_points, fort.attack, fort.defence, fort.can_attack) == (2, 0, 8, False)
    assert (rules.units["battleship"].hit_points, rules.bystanders) == (1, ("mines",))


def test_prices():
    rules = game(
        dict.fromkeys(("pike", "bow", "relic", "knight"), SOLDIER)
        | {"hero": f"{SOLDIER} tuv=9", "mounted": f"{SOLDIER} consumesUnits=2:pike"},
        more=production(
            Reds={"pike": 2, "bow": 3, "hero": 1, "mounted": 1},
            Blues={"pike": 3, "knight": 1},
            Greens={"pike": 3},
            productionLater={"relic": 6},
            productionLast={"relic": 9},
        ),
    )
    costs = {name: unit.cost for name, unit in rules.units.items()}
    assert costs == {"pike": 3, "bow": 3, "relic": 8, "knight": 1, "hero": 9, "mounted": 7}
    assert RULES.units["artillery"].cost == 4  # two for seven
    assert "Nations pay differently for pike" in rules.notes["land"][0]
    bought = [
        allies.purchase("3 pike", own, budget=3, ruleset=rules).units for own in ("pike", "bow")
    ]
    assert bought == [{"knight": 3}, {"pike": 1}]  # who has bows cannot buy knights
    assert "relic" not in allies.purchase("3 pike", "", budget=8, most_units=1, ruleset=rules).units


def test_support_stacks_by_type_and_needs_its_nations():
    rules = game(
        {
            "pike": f"{SOLDIER} artillerySupportable=true",
            "gun": "movement=1 artillery=true unitSupportCount=2",
            "drum": "movement=1",
            "horn": "movement=1",
        },
        support("drum", "unitType=pike bonus=2 number=-1 players=Reds"),
        support("horn", "unitType=pike"),
    )
    assert first_round("3 pike, gun", rules) == pytest.approx(5 / 6)
    assert first_round("3 pike, gun, drum", rules) == pytest.approx(11 / 6)
    assert first_round("3 pike, horn", rules) == pytest.approx(3 / 6)


def test_built_in_technologies():
    units = NAVY | {
        "aaGun": "isAA=true",
        "gun": "artillery=true",
        "pike": "artillerySupportable=true",
    }
    cheap = production(Reds={"destroyer": 8}, productionShipyards={"destroyer": 7})
    old, new = (
        game(units, switches=switches, more=cheap).to_dict()["technologies"]
        for switches in (["WW2V2"], ["WW2V3 Tech Model", "LHTR Heavy Bombers", "Use Shipyards"])
    )
    assert {name: each["units"] for name, each in old.items()} == {
        "super_sub": {"submarine": {"attack": 3}},
        "jet_power": {"fighter": {"defence": 5}},
        "heavy_bomber": {"bomber": {"attack_dice": 2}},
        "destroyer_bombard": {"destroyer": {"bombard": 2}},
    }
    heavy = {"attack_dice": 2, "defence_dice": 2, "best_die": True, "bomb_bonus": 1}
    assert new["heavy_bomber"]["units"] == {"bomber": heavy}
    assert new["jet_power"]["units"] == {"fighter": {"attack": 4}}
    assert new["shipyards"]["units"] == {"destroyer": {"cost": 7}}
    assert new["aa_radar"]["raids"] == new["aa_radar"]["units"]["aa_gun"] == {"anti_air": 2}
    doubled = new["improved_artillery_support"]["units"]["gun"]["support_rules"]
    assert [rule["count"] for rule in doubled.values()] == [2]


def test_a_game_s_own_technologies_add_up():
    names = "".join(f'<techname name="{name}"/>' for name in ("Steel", "LongPikes", "Music"))
    rules = game(
        {"pike": SOLDIER, "drum": "movement=1"},
        attachment("TechAbility", "Steel", "attackBonus=1:pike"),
        attachment("TechAbility", "LongPikes", "attackBonus=2:pike"),
        support("drum", "unitType=pike"),
        attachment("Rules", "Reds", "techs=1:Music", "hasMusic"),
        attachment("Trigger", "Reds", "conditions=hasMusic support=supportAttachmentHelp"),
        switches=["Use Triggers"],
        more=f"<technology><technologies>{names}</technologies></technology>",
    )
    hits = [
        first_round("pike, drum", rules, attacker_tech=tech)
        for tech in ("", "steel", "steel, LongPikes", "steel, long pikes, music")
    ]
    assert hits == pytest.approx([1 / 6, 2 / 6, 4 / 6, 5 / 6])
    assert not rules.notes


def test_raids():
    rules = game(
        {
            "bomber": f"{NAVY['bomber']} bombingMaxDieSides=4 bombingBonus=2",
            "blimp": f"{NAVY['bomber']} bombingMaxDieSides=4 bombingBonus=-1",
            "mill": "isFactory=true isAAforBombingThisUnitOnly=true attackAA=2 "
            "canProduceXUnits=3 maxDamage=5",
        },
        switches=[
            "Use Bombing Max Dice Sides And Bonus",
            "Damage From Bombing Done To Units Instead Of Territories",
        ],
    )
    damage = allies.raid("bomber", ruleset=rules).damage
    assert damage.mean() == pytest.approx(4 / 6 * (3 + 4 + 5 + 5) / 4)
    with pytest.raises(InputError, match=r"blimp .* not modelled: .*bombingBonus"):
        allies.raid("bomber, blimp", ruleset=rules)
    assert allies.battle("blimp", "bomber", ruleset=rules).attacker_wins > 0.5


def test_low_luck_is_the_default_of_a_game_that_has_it(tmp_path):
    text = EXAMPLE.read_text("utf-8").replace('"Low Luck" value="false"', '"Low Luck" value="true"')
    (path := tmp_path / "ours.xml").write_text(text)
    lucky, plain = (
        allies.battle("6 inf", "inf", rounds=1, ruleset=path, low_luck=each)
        for each in (None, False)
    )
    assert (lucky.attacker_wins, plain.attacker_wins) == pytest.approx((1, 1 - (5 / 6) ** 6))
    assert not plain.notes
    waves = run("allies", "odds", "inf", "2 inf", "--then", "inf", "--ruleset", path)
    assert waves.count("The dice are Low Luck, as is this game's default.") == 1


def test_low_luck_for_guns_alone():
    rules = game(
        {"pike": SOLDIER, "gun": "isAA=true", "fighter": NAVY["fighter"]},
        switches=["Low Luck for AntiAircraft"],
    )
    result = allies.battle("6 ftr", "gun", ruleset=rules)
    assert (result.options["low_luck"], result.attacker_ipc_lost.std()) == (False, 0)
    assert result.attacker_survivors == {"fighter": 5}
    assert result.notes == ("Anti-air fire is Low Luck, as is this game's default.",)


@pytest.mark.parametrize(
    ("options", "rule", "ability"),
    [
        ("isSuicideOnHit=true", "", "isSuicideOnHit"),
        ("isInfrastructure=true", "", "fights but takes no hits"),
        ("attack=0 defense=0 isInfrastructure=true", "bonus=1", "gives support but takes no hits"),
        ("isAAforCombatOnly=true targetsAA=pike maxRoundsAA=-1", "", "targetsAA, maxRoundsAA"),
        ("whenHitPointsDamagedChangesInto=1:true:pike", "", "changes into another unit"),
        ("canNotTarget=pike", "", "own list of targets"),
        ("hitPoints=11", "", "10 hit points"),
        ("castsSpells=true", "", "does not know .castsSpells"),
        ("", "faction=enemy bonus=-1", "weakens other units"),
        ("", "dice=roll", "extra dice"),
        ("", "bonusType=2:help", "several times"),
    ],
)
def test_a_unit_that_is_not_modelled_is_refused(options, rule, ability):
    rules = game(
        {"pike": SOLDIER, "Odd.One": f"{SOLDIER} {options}"},
        support("Odd.One", f"unitType=pike players=Reds {rule}") if rule else "",
    )
    for ask in (
        lambda: allies.battle("Odd.One", "pike", ruleset=rules),
        lambda: allies.many("pike", {"Odd.One": [0, 1]}, ruleset=rules),
        lambda: allies.purchase("pike", "pike", budget=9, units="odd one", ruleset=rules),
    ):
        with pytest.raises(InputError, match=f"odd_one has an ability that is not .*{ability}"):
            ask()
    rest = allies.many("pike", {"pike": 1, "Odd.One": [0, 0]}, ruleset=rules)
    assert rest.attacker_wins == pytest.approx([0.25, 0.25])


@pytest.mark.parametrize(
    ("extra", "others", "note"),
    [
        (
            attachment("TerritoryEffect", "Hills", "combatDefenseEffect=1:pike"),
            {},
            "Terrain.*Hills",
        ),
        (
            attachment("Trigger", "Reds", "unitType=pike unitProperty=2:attack"),
            {},
            "Triggers",
        ),
        (attachment("Trigger", "Reds", "support=supportAttachmentHelp"), {}, "Triggers"),
        (attachment("Trigger", "Reds", "unitType=pike unitProperty=2:movement"), {}, None),
        (attachment("Tech", "Reds", "jetPower=true"), {}, "start with jet_power"),
        ("", {"switches": [("Land Battle Rounds", 3)]}, "draw after round 3"),
        ("", {"switches": [("Sea Battle Rounds", 3)]}, None),
        ("", {"switches": ["Battles May Be Preceeded By Air Battles"]}, "air battle"),
        (attachment("Unit", "gun", "isAAforCombatOnly=true maxAAattacks=3"), {}, "are random"),
        (
            support("gun", "unitType=pike players=Reds"),
            {
                "more": "<initialize><unitInitialize><unitPlacement unitType='gun' territory='A' "
                "quantity='1' owner='Blues'/></unitInitialize></initialize>"
            },
            "Only some nations get the support of gun",
        ),
    ],
    ids=range(10),
)
def test_a_rule_that_is_not_modelled_is_noted(extra, others, note):
    units = {"pike": SOLDIER, "gun": SOLDIER, "fighter": f"{NAVY['fighter']} canAirBattle=true"}
    rules = game(units, extra, **others)
    forces = "2 pike", "pike"
    notes = allies.battle(*forces, ruleset=rules).notes
    assert [bool(re.search(note, each)) for each in notes] == [True] * bool(note)
    assert allies.many(*forces, ruleset=rules).notes == notes
    assert allies.sample(*forces, ruleset=rules).to_dict()["notes"] == list(notes)
    assert allies.casualties(*forces, 1, ruleset=rules).notes == notes


def test_the_list_of_units_has_what_is_not_modelled(tmp_path):
    limit = '<propertyList><property name="Land Battle Rounds" value="2"/>'
    (path := tmp_path / "ours.xml").write_text(EXAMPLE.read_text().replace("<propertyList>", limit))
    shown = " ".join(run("allies", "units", "--ruleset", path).split())
    assert "is refused gas is spent by fighting, as a suicide unit (isSuicide)" in shown
    assert "noted in each result Land The game ends a land battle as a draw after round 2" in shown


def test_a_warship_with_room_for_a_marine_need_not_carry_one():
    def invade(cruiser, *cargo):
        units = {"transport": NAVY["transport"], "cruiser": f"{SHIP} attack=3 defense=3 {cruiser}"}
        rules = game(units | {"marine": f"{SOLDIER} transportCost=1 isMarine=1"}, switches=MODERN)
        return allies.invasion("trn, ca", "ca", cargo, "marine", ruleset=rules).attacker_captures

    plain = invade("", "2 marines")
    assert invade("transportCapacity=1 isCombatTransport=true", "2 marines") == pytest.approx(plain)
    assert (
        invade("transportCapacity=1 isCombatTransport=true", "2 marines", "marine") > plain + 0.02
    )
