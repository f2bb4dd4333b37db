import numpy as np
import pytest

from battleodds import InputError, risk

from .twins import RULE_SETS, load

BAD_COUNTS = [-1, 2.5, True, np.True_, np.nan, np.inf, 10**10 + 1, 10**5000, "3", None, 3j]


@pytest.mark.parametrize("bad", BAD_COUNTS, ids=lambda bad: type(bad).__name__)
@pytest.mark.parametrize("side", ["attackers", "defenders"])
def test_a_bad_count_is_named_with_what_is_allowed(side, bad):
    odds = load()
    for ask, value in ((odds.win_chance, bad), (odds.win_chance, [4, bad]), (odds.battle, bad)):
        with pytest.raises(InputError, match=f"{side} must be .* to 10,000,000,000, not") as caught:
            ask(**{"attackers": 3, "defenders": 3, side: value})
        assert caught.value.argument == side


@pytest.mark.parametrize(
    ("attackers", "message"),
    [
        (np.array([3, -7]), "not -7"),
        (np.array([3, 0.5]), "not 0.5"),
        (np.array([3, np.nan]), "not nan"),
        (np.array([True, False]), "not True"),
        (np.array([3, 2**63], np.uint64), "not 9,223,372,036,854,775,808"),
        (np.ma.array([3, 4], mask=[False, True]), "masked"),
        ([[1, 2], [3]], "attackers must be"),
        ([1, 2, 3], r"shape \(3,\) and defenders \(2,\)"),
        (np.broadcast_to(1, (10**10, 1)), "the most in one call"),
        (range(10**30), "the most in one call"),
    ],
)
def test_bad_arrays(attackers, message):
    with pytest.raises(InputError, match=message):
        load().win_chance(attackers, [1, 2])


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int16, np.uint64, np.float16, np.float32])
def test_narrow_numbers_do_not_wrap(kind):
    odds = load()
    expected = odds.win_chance(120, 127)
    assert odds.win_chance(kind(120), kind(127)) == expected
    assert odds.win_chance(np.array([120], kind), np.array([127], kind)).tolist() == [expected]
    assert odds.battle(kind(120), kind(127)).win_chance == expected


def test_answers_come_in_kind():
    assert type(load().win_chance(3.0, np.int32(2))) is float
    assert load().win_chance(np.zeros((0, 3)), 2).shape == (0, 3)
    assert load().win_chance([[1], [2]], (1, 2, 3)).shape == (2, 3)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("size", [1, 500, 5000, 10**10])
def test_empty_sides(size, balanced):
    asked = [(0, 0), (0, size), (size, 0)]
    assert [load().win_chance(*pair, balanced) for pair in asked] == [0, 0, 1]
    assert load().win_chance(*np.array(asked * 20).T, balanced).tolist() == [0, 0, 1] * 20


@pytest.mark.parametrize(
    ("ask", "argument"),
    [
        (lambda: load().battle(0, 3), "attackers"),
        (lambda: load().battle(3, 0), "defenders"),
        (lambda: load().battle([3], 2), "attackers"),
        (lambda: load().battle(3, 2, stop_until=3), "stop_until"),
        (lambda: load().battle(3, 2, stop_until=-1), "stop_until"),
        (lambda: load().battle(3, 2, stop_until=False), "stop_until"),
        (lambda: load().battle(3, 2, balanced="no"), "balanced"),
        (lambda: load().win_chance(3, 2, balanced=None), "balanced"),
        (lambda: load().battle(3, 2).win_chance_keeping(-1), "n"),
        (lambda: load().roll(4, 2), "attack_dice"),
        (lambda: risk.load("classic"), "rules"),
        (lambda: risk.load(capital="no"), "capital"),
        (lambda: risk.load(tables=3), "tables"),
        (lambda: risk.load(risk.Rules(defend_dice=6), wall=True), "defend_dice"),
        (lambda: risk.Rules(attack_dice=7), "attack_dice"),
        (lambda: risk.Rules(defend_faces=1), "defend_faces"),
        (lambda: risk.Rules(ties="nobody"), "ties"),
        (lambda: risk.Balance(win_cutoff=0.5), "win_cutoff"),
        (lambda: risk.Balance(outcome_cutoff=-0.1), "outcome_cutoff"),
        (lambda: risk.Balance(win_power=0.9), "win_power"),
        (lambda: risk.Balance(outcome_power=np.inf), "outcome_power"),
        (lambda: risk.Territory(0), "defenders"),
    ],
)
def test_other_nonsense_names_its_argument(ask, argument):
    with pytest.raises(InputError, match=argument) as caught:
        ask()
    assert caught.value.argument == argument


def test_modifiers():
    assert len(RULE_SETS) == 12
    assert load(capital=True).rules == load(wall=True).rules == risk.Rules(defend_dice=3)
    everything = load(capital=True, wall=True, zombie_attacker=True, zombie_defender=True)
    assert everything.rules == risk.Rules(2, 4, "attacker")


def test_too_many_target_chances_are_refused_before_any_is_read():
    with pytest.raises(InputError, match="the most in one call"):
        risk.load().attackers_needed(3, np.broadcast_to(np.nan, 10**9))


@pytest.mark.parametrize("keyword", ["comander", "attack_dice"])
def test_an_unknown_keyword_of_load_is_told_the_known_ones(keyword):
    with pytest.raises(TypeError, match=rf"load\(\).*'{keyword}'.*risk.Rules.*defend_commanders"):
        risk.load(**{keyword: 1})
