"""A sea battle, the cargo that sinks, and the landing."""

import dataclasses
import math
from collections import Counter, defaultdict
from functools import cache, partial

import numpy as np
import pytest

import battleodds_allies as allies
from battleodds import InputError

from .brute_force import ATTACKER, DEFENDER, BruteForce
from .comparing import RULESETS, TOLERANCE, seeded
from .in_a_row import BruteTrade, assert_losses, losses, mean_swing
from .random_battles import random_force, random_options, random_reply


class BruteInvasion(BruteForce):
    def __init__(
        self, rules, fleet, enemy, cargo, defender, overland, sea_options, *reply, **options
    ):
        shared = "low_luck", "low_luck_aa", "lone_aa_fires"
        at_sea = {name: options[name] for name in shared if name in options} | sea_options
        if at_sea.get("territory_value") is None:
            at_sea["territory_value"] = options.get("territory_value")
        super().__init__(rules, fleet, enemy, True, **at_sea)
        self.cargo, self.shore, self.overland, self.on_land = cargo, defender, overland, options
        able = {
            name: n for name, n in fleet.items() if self.has(self.muster({name: 1})[0], "bombard")
        }
        self.guns = {} if enemy else able
        self.reply = reply
        self.landing = cache(self.landing)

    def counted(self, state):
        """An enemy in the battle turns the fleet back, even if it then counts as stranded."""
        is_blocked = bool(self.present(state[DEFENDER]))
        fleet = tuple(man._replace(withdrawn=is_blocked) for man in state[ATTACKER])
        return super().counted((fleet, state[DEFENDER]))

    def voyage(self, state):
        """The loads that land, and the IPC of those that sank."""
        afloat = sum(self.has(man, "carries_cargo") for man in state[ATTACKER])
        sunk = sum(self.ipc(self.muster(load)) for load in self.cargo[afloat:])
        return (0 if any(man.withdrawn for man in state[ATTACKER]) else afloat), sunk

    def landing(self, loads):
        """The chances of capturing and of holding; and that of each pair of losses."""
        landed = sum(map(Counter, self.cargo[:loads]), Counter())
        if not (force := landed + Counter(self.overland)):
            return np.zeros(2), {(0, 0): 1.0}
        options = self.on_land | {"landed": landed, "bombard": self.guns}
        battle = BruteTrade(
            self.rules, force, self.shore, False, self.reply or ({},) * 3, **options
        )
        captures, chances = np.zeros(2), defaultdict(float)
        for (state, _), chance in battle.solve().items():
            held, replies = battle.counterattack(battle.holders(state) if self.reply else None)
            captures += chance * np.array([battle.captures(state), held])
            lost, killed = losses(battle, state)
            for (ours, theirs), more in replies.items():
                chances[lost + ours, killed + theirs] += chance * more
        return captures, chances

    def worth(self, state):
        loads, sunk = self.voyage(state)
        (captures, _), chances = self.landing(loads)
        prize = captures * (self.options["territory_value"] or 0)
        return super().worth(state) - sunk + mean_swing(chances) + prize


def random_invasion(rng, ruleset):
    def some(role, most, chance):
        return random_force(rng, ruleset, role, most) if rng.random() < chance else {}

    transport = next(name for name, unit in ruleset.units.items() if unit.carries_cargo)
    fleet = Counter(some("sea_attack", 3, 0.9)) + Counter({transport: rng.randint(1, 2)})
    troops = [name for name in ruleset.order["land_attack"] if ruleset.units[name].domain == "land"]
    transports = sum(n for name, n in fleet.items() if name.endswith(transport))
    cargo = [Counter(rng.choices(troops, k=rng.randint(not n, 2))) for n in range(transports)]
    room = ruleset.units[transport].cargo_room or math.inf
    for load in cargo:
        if sum(ruleset.units[name].cargo_size for name in load.elements()) > room:
            load -= Counter([next(iter(load))])
    overland = some("land_attack", 2, 0.6)
    options = random_options(rng, ruleset, {}, False)
    sea_options = random_options(rng, ruleset, fleet, True) if rng.random() < 0.7 else {}
    enemy, defender = some("sea_defence", 3, 0.8), some("land_defence", 3, 0.9)
    reply = random_reply(rng, ruleset, False) if rng.random() < 0.5 else ()
    return (fleet, enemy, cargo, defender, overland, sea_options, *reply), options


@pytest.mark.parametrize("name", RULESETS)
def test_invasions_against_brute_force(name, request, tmp_path):
    for rng, ruleset in seeded(name, 20, request, tmp_path):
        if name == "random units":
            ferry = dataclasses.replace(ruleset.units["sea_a"], carries_cargo=True)
            ruleset = dataclasses.replace(ruleset, units={**ruleset.units, "sea_a": ferry})
        case = forces, options = random_invasion(rng, ruleset)
        result = allies.invasion(*forces, sea_battle=True, ruleset=ruleset, **options)
        twin = BruteInvasion(ruleset.to_dict(), *forces, **options)

        lands, captures, cargo_lost, chances = 0.0, np.zeros(2), 0.0, defaultdict(float)
        for (state, _), chance in twin.solve().items():
            (lost, killed), (loads, sunk) = losses(twin, state), twin.voyage(state)
            taken, ashore = twin.landing(loads)
            lands += chance * any(twin.cargo[:loads])
            captures += chance * taken
            cargo_lost += chance * sunk
            for (ours, theirs), more in ashore.items():
                chances[lost + sunk + ours, killed + theirs] += chance * more
        found = (
            result.lands,
            result.attacker_captures,
            result.attacker_holds or 0,
            result.cargo_ipc_lost.mean(),
        )
        assert found == pytest.approx((lands, *captures, cargo_lost), abs=TOLERANCE), case
        assert_losses(result, chances, case)
        if (advice := result.sea_advice) and not twin.ending(twin.start):
            now = twin.counted(twin.start)
            leaving = twin.worth(now) - twin.ipc(now[ATTACKER]) + twin.ipc(now[DEFENDER])
            assert advice.retreat == twin.retreats(twin.start), case
            assert advice.retreating_worth == pytest.approx(leaving, abs=1e-10), case


def test_a_known_invasion():
    """From plain recursion, written apart from this project."""
    cargo = ["inf, tank", "inf, art", "2 inf"]
    result = allies.invasion(
        "dd, 2 ca, 3 trn", "dd, ca", cargo, "4 inf, tank", "2 ftr", {"retreat_at": 0}
    )
    found = result.attacker_captures, result.ipc_swing.mean()
    assert found == pytest.approx((0.8272726552512342, 7.466209004436339), abs=TOLERANCE)


def test_ships_bombard_only_without_a_sea_battle():
    def landing(enemy, **options):
        result = allies.invasion("bb, ca, trn", enemy, ["2 inf"], "2 inf", **options)
        return result.landings[0].result, result.notes

    assert landing(None) == (allies.battle("2 inf", "2 inf", bombard="bb, ca"), ())
    assert landing("", bombard="ca") == (allies.battle("2 inf", "2 inf", bombard="ca"), ())
    silent, notes = landing("trn", bombard="bb", sea_battle=True)
    assert silent == allies.battle("2 inf", "2 inf", landed="2 inf")
    assert notes == ("No ship bombards, as there is a sea battle.",)


@pytest.mark.parametrize(
    ("ruleset", "fleet", "enemy", "is_fought"),
    [
        ("1942", "trn", "ss, trn", False),
        ("anniversary", "trn, bb", "ss", False),
        ("1942", "trn, bb", "ss, ftr", True),
        ("1940", "trn", "trn", False),
        ("1940", "trn, ftr", "ss", True),
        ("1940", "trn, ss", "ss", False),
        ("revised", "trn, bb", "trn", True),
    ],
)
def test_submarines_and_transports_are_ignored_where_they_may_be(ruleset, fleet, enemy, is_fought):
    result = allies.invasion(fleet, enemy, ["inf"], "inf", ruleset=ruleset)
    assert bool(result.sea_battle) == is_fought != any("ignores" in note for note in result.notes)


def test_ships_bombard_past_an_ignored_fleet():
    """From plain recursion, written apart from this project."""
    result = allies.invasion("bb, ca, transport", "transport", ["inf, art"], "3 inf")
    assert result.attacker_captures == pytest.approx(0.402934656914314, abs=TOLERANCE)


def test_house_rules_can_give_a_transport_more_room():
    roomy = {"extends": "1942", "units": {"transport": {"cargo_room": 6}}}
    assert allies.invasion("trn", None, ["2 tanks"], "", ruleset=roomy).attacker_captures == 1
    with pytest.raises(InputError) as raised:
        allies.invasion("2 trn", None, ["2 tanks", "inf"], "")
    assert raised.value.path == ("cargo", 0)


def test_submerged_submarines_do_not_stop_a_landing():
    diving = {"defender_submerge": True}
    fought = partial(allies.invasion, "trn, ca", "ss", ["inf"], None, sea_battle=True)
    assert fought(sea_options=diving).attacker_captures == 1
    misplaced = fought(**diving)
    assert misplaced.attacker_captures < 1
    assert "goes in sea_options" in misplaced.notes[0]


@pytest.mark.parametrize(
    ("arguments", "argument", "message"),
    [
        ({"cargo": ["inf", "inf"]}, "cargo", "the fleet has 1, but cargo has 2"),
        ({"cargo": []}, "cargo", "the fleet has 1, but cargo has 0"),
        ({"cargo": "inf"}, "cargo", "must be a list"),
        ({"cargo": [""]}, "cargo", "has no units"),
        ({"cargo": ["ftr"]}, "cargo", "go in overland"),
        ({"cargo": ["2 tanks"]}, "cargo", "2 tanks will not fit on one transport"),
        ({"cargo": ["3 inf"]}, "cargo", "will not fit"),
        (
            {"cargo": ["inf, tank"], "enemy_fleet": "ss", "fleet": "trn", "ruleset": "classic"},
            "cargo",
            "will not fit",
        ),
        ({"sea_battle": False}, "sea_battle", "a destroyer cannot be ignored"),
        ({"cargo": ["dd"]}, "cargo", "destroyer is a sea unit"),
        ({"cargo": ["aa"]}, "cargo", "aa_gun cannot attack"),
        ({"fleet": "dd"}, "cargo", "add a transport"),
        ({"fleet": ""}, "fleet", "has no units"),
        ({"fleet": "trn, inf"}, "fleet", "infantry is a land unit"),
        ({"enemy_fleet": "bmb"}, "enemy_fleet", "bomber cannot defend at sea"),
        ({"overland": "ca"}, "overland", "cruiser is a sea unit"),
        ({"defender": "ss"}, "defender", "submarine is a sea unit"),
        ({"landed": "inf"}, "landed", "the cargo is what lands"),
        ({"sea": True}, "sea", "leave out sea"),
        ({"bombard": "dd"}, "bombard", "destroyer cannot bombard"),
        ({"rounds": 1, "best_retreat": True}, "best_retreat", "cannot go with rounds"),
        ({"sea_options": {"bombard": "bb"}}, "sea_options", "bombard is for land battles"),
        ({"overland": "900 inf, 999 ftr", "defender": "99 aa, inf"}, "defender", "too large"),
        (
            {"fleet": "900 trn", "cargo": ["2 inf"] * 900, "defender": "999 inf"},
            "cargo",
            "landings are too large together",
        ),
    ],
)
def test_a_bad_invasion_is_refused_before_any_work(arguments, argument, message):
    shares = []
    plain = {"fleet": "dd, trn", "enemy_fleet": "dd", "cargo": ["inf"], "defender": "inf"}
    with pytest.raises(InputError, match=message) as raised:
        allies.invasion(**plain | arguments, progress=shares.append)
    assert raised.value.argument == argument
    assert not any(shares)


def test_the_territorys_value_reaches_the_best_retreat_at_sea():
    forces = "dd, trn", "2 dd", ["inf, tank"], "inf"
    best = {"best_retreat": True}
    carried = allies.invasion(*forces, sea_options=best, territory_value=200)
    direct = allies.invasion(*forces, sea_options=best | {"territory_value": 200})
    assert carried.lands == direct.lands > allies.invasion(*forces, sea_options=best).lands
    for result in (carried, direct):
        assert result.sea_battle.notes == result.landings[0].result.notes == ()


def test_a_retreat_from_no_sea_battle_is_noted():
    (note,) = allies.invasion("trn", None, ["inf"], "inf", sea_options={"rounds": 1}).notes
    assert "no sea battle" in note
