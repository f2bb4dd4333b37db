import json

import numpy as np
import pytest

from battleodds import InputError, risk

from .twins import load, march


@pytest.mark.parametrize("balanced", [False, True, risk.Balance(0, 1.5, 0, 1.2)], ids=str)
@pytest.mark.parametrize("attackers", [1, 2, 9, 25, 40, 120, 400])
def test_a_path_equals_following_every_stack(attackers, balanced):
    territories = [
        3,
        risk.Territory(6, capital=True),
        1,
        risk.Territory(9, zombie_defender=True),
        2,
    ]
    legs = [(load(), 3), (load(capital=True), 6), (load(), 1), (load(zombie_defender=True), 9)]
    captures, victors = march(attackers, [*legs, (load(), 2)], balanced)
    path = load().path(attackers, territories, balanced)
    assert path.capture_chances == pytest.approx(captures, abs=1e-14)
    expected = [1 - captures[-1], *(victors[troops] for troops in range(1, attackers + 1))]
    assert path.survivors.pmf(range(attackers + 1)) == pytest.approx(expected, abs=1e-14)


def test_a_territory_replaces_the_defenders_modifiers_and_keeps_the_attackers():
    odds = load(capital=True, zombie_attacker=True)
    plain, walled = risk.Territory(1), risk.Territory(1, wall=True)
    own = risk.Territory(1, risk.Rules(ties="attacker"))
    assert list(odds.path(9, [1, plain, walled, own]).rules) == [
        risk.Rules(2, 3),
        risk.Rules(2, 2),
        risk.Rules(2, 3),
        risk.Rules(2, 2, "attacker"),
    ]


def test_a_path_is_plain_json():
    path = load().path(10, np.array([2, 3]), balanced=True)
    data = json.loads(json.dumps(path.to_dict()))
    assert data["capture_chances"][-1] == data["win_chance"] == path.win_chance
    assert all(hasattr(path, key) for key in data)


def test_a_hopeless_path():
    path = load().path(5, [10**10, 1])
    assert (path.win_chance, path.survivors.support()) == (0, (0, 0))


TARGETS = [(chance, False) for chance in (1e-9, 0.1, 0.5, 0.8, 0.999999)]
TARGETS += [(chance, True) for chance in (1e-9, 0.5, 0.8, 1)]


@pytest.mark.parametrize(("chance", "balanced"), TARGETS)
@pytest.mark.parametrize("size", [1, 2, 7, 50, 1100, 10**6, 10**9])
def test_the_troops_needed_reach_the_target_and_one_fewer_do_not(size, chance, balanced):
    odds = load(capital=True)
    attackers = odds.troops_needed(size, chance, balanced)
    assert odds.win_chance(attackers, size, balanced) >= chance
    assert odds.win_chance(attackers - 1, size, balanced) < chance
    defenders = odds.defenders_needed(size, chance, balanced)
    assert 1 - odds.win_chance(size, defenders, balanced) >= chance
    assert 1 - odds.win_chance(size, defenders - 1, balanced) < chance


@pytest.mark.parametrize(("chance", "balanced"), TARGETS)
def test_the_troops_needed_for_a_path_are_the_least_of_all(chance, balanced):
    territories = [4, risk.Territory(3, capital=True), 2]
    least = next(
        n for n in range(1, 99) if load().path(n, territories, balanced).win_chance >= chance
    )
    assert load().troops_needed(territories, chance, balanced) == least


@pytest.mark.parametrize("balanced", [False, True])
def test_one_backward_pass_equals_a_path_for_each_stack(balanced):
    territories = [4, risk.Territory(30, capital=True), 1, 12]
    chances = load().path_chances(territories, balanced)
    stacks = [*range(1, 100, 3), 200, chances.size - 1]
    singly = [load().path(stack, territories, balanced).win_chance for stack in stacks]
    assert chances[stacks] == pytest.approx(singly, abs=1e-14)
    assert (chances[0], singly[-1]) == (0, pytest.approx(1, abs=1e-15))
    assert load().troops_needed(territories, singly[20], balanced) == stacks[20]


def test_certainty_on_a_long_balanced_path_means_that_no_defeat_is_possible():
    territories = [5] * 150
    certain = load().troops_needed(territories, 1, balanced=True)
    assert load().path(certain, territories, True).survivors.support()[0] > 0
    assert load().path(certain - 1, territories, True).survivors.support()[0] == 0


def test_the_slider_setting():
    assert load().troops_needed(50, 1, balanced=True) == 55


def test_empty_sides():
    assert (load().troops_needed(0, 0.9), load().defenders_needed(0, 0.9)) == (1, 0)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda odds: odds.troops_needed(5, 1), "fair dice: any army can lose"),
        (lambda odds: odds.defenders_needed(5, 1), "fair dice"),
        (lambda odds: odds.troops_needed(5, 1, risk.Balance(0, 2, 0, 2)), "no cutoffs"),
        (lambda odds: odds.troops_needed(5, 0), "too small to resolve"),
        (lambda odds: odds.troops_needed(5, 1 - 1e-15), "too fine to resolve"),
        (lambda odds: odds.troops_needed(5, 80), "from 0 to 1, not 80"),
        (lambda odds: odds.defenders_needed(10**10, 0.5), "limit of 10,000,000,000 defenders"),
        (lambda odds: odds.troops_needed([10**6, 1], 0.5), "limit of 20,000 attackers"),
        (lambda odds: odds.path(20_001, [1]), "from 1 to 20,000, not 20,001"),
        (lambda odds: odds.path(5, []), "not none"),
        (lambda odds: odds.path(5, range(1, 10**12)), "from 1 to 200 territories"),
        (lambda odds: odds.path(5, [3, 0]), "territories must be a whole number from 1"),
        (lambda odds: odds.path(5, "35"), "a list of defender counts"),
        (lambda odds: odds.path(5, 3), "a list of defender counts"),
    ],
)
def test_questions_without_an_answer(ask, message):
    with pytest.raises(InputError, match=message):
        ask(load())


@pytest.mark.parametrize("balanced", [False, True])
def test_work_on_a_path_reports_its_progress(balanced):
    odds, path = risk.load(), [30, 40, 20]
    for call in (
        lambda **how: odds.path(90, path, balanced, **how),
        lambda **how: odds.path_chances(path, balanced, **how),
        lambda **how: odds.troops_needed(path, 0.8, balanced, **how),
    ):
        shares = []
        call(progress=shares.append)
        assert shares == sorted(shares)
        assert (shares[0] < 0.1, len(set(shares)) > 20, shares[-1]) == (True, True, 1)
        with pytest.raises(InputError, match="progress must be a function"):
            call(progress=True)
