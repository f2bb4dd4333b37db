"""Known battles with best losses, their ties and limits, and what `casualties` refuses."""

import json

import pytest

import battleodds_allies as allies
from battleodds import InputError
from battleodds_allies._solving import best_play

LAND = "3 inf, 2 art, 2 tanks, 2 ftr, bomber", "6 inf, tank, ftr, bomber, aa"
SEA = "2 subs, dd, cv, 2 ftr, bb", "sub, 2 dd, ca, cv, 2 ftr, trn"


@pytest.mark.parametrize(
    ("attacker", "defender", "captures"),
    [  # From plain recursion, written apart from this project.
        ("3 inf, 2 art, ftr", "5 inf, aa", 0.5521359844343545),
        ("2 inf, 3 ftr", "4 inf", 0.8030064283985068),
    ],
)
def test_known_battles(attacker, defender, captures):
    result = allies.battle(attacker, defender, best_losses="both")
    assert result.attacker_captures == pytest.approx(captures, rel=0, abs=1e-11)
    assert result == allies.battle(result.attacker, result.defender, **result.options)


def test_what_best_play_does_is_said():
    (said,) = allies.battle("2 inf, 3 ftr", "4 inf", best_losses="both").play
    assert said == "The attacker gives up fighters to keep infantry."
    assert allies.battle("3 inf, 2 tanks", "4 inf", best_losses="both").play == ()


@pytest.mark.parametrize("order", ["ftr, bomber", "bomber, ftr"])
def test_between_equal_choices_a_side_follows_its_order(order):
    """Aircraft alone cannot capture, so every choice is as bad as any other."""
    asked = {"attacker_order": order, "defender_order": order}
    usual = allies.battle("2 ftr, 2 bombers", "3 inf, ftr, bomber", **asked)
    best = allies.battle("2 ftr, 2 bombers", "3 inf, ftr, bomber", best_losses="both", **asked)
    assert best.attacker_survivors == pytest.approx(usual.attacker_survivors, abs=1e-12)
    assert best.defender_survivors == pytest.approx(usual.defender_survivors, abs=1e-12)


@pytest.mark.parametrize("work", [1e4, 1e6])
@pytest.mark.parametrize("side", ["attacker", "defender"])
@pytest.mark.parametrize("forces", [LAND, ("2 subs, dd, 2 ftr, bb", "sub, 2 dd, cv, 2 ftr")])
def test_narrowed_play_lies_between_the_best_order_and_exact_play(forces, side, work, monkeypatch):
    def chance(result):
        won = result.attacker_wins if result.sea else result.attacker_captures
        return won if side == "attacker" else 1 - won

    exact = allies.battle(*forces, best_losses=side)
    monkeypatch.setattr(best_play, "full_plays", lambda *sides, **limits: iter(()))
    monkeypatch.setattr(best_play, "_MOST_WORK", work)
    shares = []
    narrowed = allies.battle(*forces, best_losses=side, progress=shares.append)
    assert (exact.exact_play, narrowed.exact_play) == (True, False)
    assert "too large to weigh every choice" in narrowed.notes[-1]
    least = allies.best_order(*forces, side=side).chance
    assert least - 1e-12 <= chance(narrowed) <= chance(exact) + 1e-12
    assert shares == sorted(shares)


def test_a_battle_too_large_for_a_quick_answer_is_narrowed(monkeypatch):
    monkeypatch.setattr(best_play, "MOST_QUICK_WORK", 2e6)
    quick = allies.battle(*SEA, best_losses="attacker", quick_play=True)
    assert not quick.exact_play
    assert quick.attacker_wins > allies.battle(*SEA).attacker_wins


def test_a_quick_answer_does_not_trap_the_attacker_in_its_order():
    """A defender that knew the order would keep its submarines for last, and win 28 points."""
    attacker = "2 subs, 3 dd, 2 ca, 3 cv, 2 bb, 5 ftr, 4 tac, 2 bombers"
    defender = "4 subs, 6 dd, 2 ca, 3 cv, bb, 5 ftr, 1 tac, 3 trn"
    exact = allies.battle(attacker, defender, ruleset="1940", best_losses="attacker")
    quick = allies.battle(attacker, defender, ruleset="1940", best_losses="both", quick_play=True)
    assert exact.attacker_wins > 0.865
    assert quick.attacker_wins == pytest.approx(exact.attacker_wins, abs=0.02)


@pytest.mark.parametrize(
    ("options", "argument"),
    [
        *(({name: 1}, name) for name in ("rounds", "retreat_below", "strafe", "protect_air")),
        ({"best_retreat": True, "goal": "win"}, "goal"),
        ({"goal": "sink"}, "goal"),
    ],
)
def test_what_cannot_go_with_best_losses(options, argument):
    with pytest.raises(InputError) as caught:
        allies.battle(*LAND, best_losses="both", **options)
    assert caught.value.argument == argument


def test_a_trade_at_sea_holds_only_with_a_surface_ship():
    result = allies.trade("cv, sub", "trn", "4 ftr, bomber")
    assert result.attacker_holds == pytest.approx(1 - result.counterattack.fleet_sunk, abs=1e-12)
    assert result.attacker_holds < 0.01


def test_known_casualties():
    best = allies.casualties("3 ftr, 2 art, inf", "4 inf, ftr", 3)
    assert best.value == pytest.approx(0.028410024307328197, rel=0, abs=1e-11)
    assert json.loads(json.dumps(best.to_dict()))["choices"][0]["lost"] == best.lost


def test_damage_is_told_apart_from_losses():
    best = allies.casualties("bb, dd", "2 ca", 2)
    assert (best.lost, best.damaged) == ({"destroyer": 1}, {"battleship": 1})
    assert best.left == {"damaged_battleship": 1}


def test_an_attacker_can_have_been_hit_by_units_that_are_gone():
    assert allies.casualties("2 inf, ftr", "", 2).left == {"infantry": 1}


@pytest.mark.parametrize(
    ("asked", "options", "words"),
    [
        (("3 inf", "2 inf", 4, "defender"), {}, "at most 3 hits, not 4"),
        (("9 inf", "2 inf", 3, "defender"), {"low_luck": True}, "at most 2 hits"),
        (("3 inf", "1 inf", 5), {}, "at most 4 hits"),
        (("3 inf", "2 inf", {"submarines": 1}), {}, "submarines can have scored no hit"),
        (("2 dd", "2 ca", {"aircraft": 1}, "defender"), {}, "aircraft can have scored no hit"),
        (("sub, dd", "2 ca", {"submarines": 1}, "defender"), {}, "no hit just now"),
        (("sub, ca", "dd, ftr", 1, "defender"), {}, "by submarines and by other"),
        (("sub", "dd", 1, "defender"), {"surprise": True}, "no surprise strike"),
        (("inf", "inf", {"planes": 1}), {}, "planes"),
        (("inf", "inf", -1), {}, "not -1"),
        (("inf", "inf", 1.5), {}, "not 1.5"),
    ],
)
def test_hits_that_cannot_have_been_scored(asked, options, words):
    with pytest.raises(InputError, match=words):
        allies.casualties(*asked, **options)


@pytest.mark.parametrize("side", ["attacker", "defender"])
def test_submarines_that_have_submerged_take_no_hit_and_score_none(side):
    def best(force, **options):
        forces = {"attacker": "2 ca", "defender": "2 ca"} | {side: force}
        return allies.casualties(**forces, hits=1, side=side, goal="swing", **options)

    beneath = best("2 subs, 2 ca", **{f"{side}_submerge": True})
    assert [choice.lost for choice in beneath.choices] == [{"cruiser": 1}]
    assert beneath.value == pytest.approx(best("2 ca").value)


def test_stranded_aircraft_are_lost_on_a_retreat_too():
    advice = allies.advise("2 ca", "dd, 2 ftr", stranded_lost=True, scrambled=0)
    assert (advice.retreat, advice.retreating_worth) == (True, 20)
    assert advice.pressing_worth < 20
