import itertools

import numpy as np
import pytest

from battleodds import risk
from battleodds_generator.verification.reference import Reference

from ..tables.tools import FORMAT_1
from .twins import OTHER_DICE, RULE_SETS, computed, even_attackers, load, survivors

ALL_ODDS = [(load, rules) for rules in RULE_SETS]
ALL_ODDS += [(computed, rules) for rules in (*OTHER_DICE, risk.Rules(1, 1), risk.Rules(6, 5))]
every_rule_set = pytest.mark.parametrize(("make", "rules"), ALL_ODDS, ids=lambda x: str(x)[:30])


def one_by_one(odds, attackers, defenders, balanced=False):
    battles = [odds.battle(*pair, balanced) for pair in zip(attackers, defenders, strict=True)]
    return np.array([(b.attacker_losses.mean(), b.defender_losses.mean()) for b in battles]).T


@pytest.mark.parametrize("rules", [risk.Rules(), OTHER_DICE[2]], ids=str)
def test_small_battles_equal_exact_fractions(rules):
    for attackers, defenders in itertools.product(range(8), repeat=2):
        endings = survivors(rules, attackers, defenders).items()
        exact = [
            float(sum(chance * (troops - left[side]) for left, chance in endings))
            for side, troops in enumerate((attackers, defenders))
        ]
        assert computed(rules).mean_losses(attackers, defenders) == pytest.approx(exact, abs=1e-15)


@every_rule_set
def test_a_grid_equals_direct_recursion(make, rules):
    counts = np.arange(181)
    errors = np.array(make(rules).mean_losses(counts[:, None], counts))
    errors -= Reference(rules).mean_loss_grids(180)
    assert (abs(errors) <= 1e-14 * (counts[:, None] + counts)).all()


@every_rule_set
def test_large_battles_equal_the_means_of_their_distributions(make, rules):
    odds, rng = make(rules), np.random.default_rng(3)
    totals = np.geomspace(300, 3e6, 36).astype(int)
    leads = (rng.uniform(-1, 1, totals.size) ** 3 * 6 * totals**0.5).astype(int)
    attackers = ([even_attackers(odds, total) for total in totals] + leads).clip(1, totals - 1)
    defenders = totals - attackers
    attackers = np.append(attackers, [1, 3, 10**10, 10**10, 40])
    defenders = np.append(defenders, [10**10, 2000, 1, 7, 10**5])
    errors = abs(odds.mean_losses(attackers, defenders) - one_by_one(odds, attackers, defenders))
    assert (
        errors <= 2e-14 * np.minimum(attackers + defenders, 1000 * attackers.clip(0, defenders))
    ).all()


def test_a_battle_of_a_million_and_one_of_billions():
    # Direct recursion in extended precision.
    assert load().mean_losses(853_400, 10**6)[0] == pytest.approx(852829.6782160399, abs=1e-8)
    huge = [853_411_000], [10**9]
    assert abs(load().mean_losses(*huge) - one_by_one(load(), *huge)).max() < 1e-5


@pytest.mark.parametrize("balanced", [True, risk.Balance(0.2, 2, 0.01, 1.1)], ids=str)
def test_balanced_means_are_those_of_the_battles(balanced):
    attackers, defenders = np.random.default_rng(4).integers(1, 90, (2, 150))
    attackers, defenders = np.tile([attackers, defenders], 2)
    found = load(wall=True).mean_losses(attackers, defenders, balanced)
    assert abs(found - one_by_one(load(wall=True), attackers, defenders, balanced)).max() < 1e-13


@pytest.mark.parametrize("balanced", [False, True])
def test_a_table_of_format_1_gives_the_same_answers(balanced):
    old, (attackers, defenders) = risk.load(tables=FORMAT_1.parent), np.mgrid[0:400:37, 0:400:31]
    for ask in (risk.Odds.mean_losses, lambda odds, *battles: odds.sample(*battles, rng=1)):
        found, expected = (
            np.array(ask(odds, attackers, defenders, balanced)) for odds in (old, load())
        )
        assert (abs(found - expected) <= 1e-12 * (attackers + defenders)).all()
    needed = [odds.attackers_needed(defenders, 0.8, balanced) for odds in (old, load())]
    assert np.array_equal(*needed)


@pytest.mark.parametrize("balanced", [False, True])
def test_the_mean_loss_of_a_path_is_that_of_its_battles(balanced):
    odds = load()
    first = odds.battle(12, 4, balanced)
    later = sum(
        chance * odds.mean_losses(12 - lost - 1, 6, balanced)[0]
        for lost, killed, chance in zip(*first.outcomes, strict=True)
        if killed == 4
    )
    expected = first.attacker_losses.mean() + later
    assert odds.path(12, [4, 6], balanced).mean_loss == pytest.approx(expected, abs=1e-13)


def test_what_a_win_costs_equals_exact_fractions():
    battle, endings = load().battle(9, 6, stop_until=2), survivors(risk.Rules(), 7, 6)
    for side, losses in enumerate((battle.attacker_losses_if_won, battle.defender_losses_if_held)):
        wins = {(7, 6)[side] - left[side]: p for left, p in endings.items() if left[side]}
        exact = [float(wins[loss] / sum(wins.values())) for loss in sorted(wins)]
        assert losses.values.tolist() == sorted(wins)
        assert losses.chances == pytest.approx(exact, abs=1e-15)
    hopeless = load().battle(1, 40)
    assert (hopeless.attacker_losses_if_won, hopeless.to_dict()["attacker_losses_if_won"]) == (
        None,
        None,
    )


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("rules", [risk.Rules(), risk.Rules(2, 4)], ids=str)
def test_one_battle_has_the_means_that_it_has_in_an_array(rules, balanced):
    odds, rng = computed(rules), np.random.default_rng(4)
    totals = np.geomspace(2, 10**5 if balanced else 10**10, 60).astype(int).tolist()
    battles = [(0, 5), (5, 0), (64, 64)]
    for total in totals:
        near = even_attackers(odds, total) + rng.normal(0, 3, 4) * total**0.5
        battles += [
            (a, total - a) for a in (1, total - 1, *near.clip(1, total - 1).astype(int).tolist())
        ]
    singly = [odds.mean_losses(*battle, balanced) for battle in battles]
    assert {type(loss) for losses in singly for loss in losses} == {float}
    together = np.transpose(odds.mean_losses(*np.transpose(battles), balanced))
    assert np.array(singly) == pytest.approx(together, rel=1e-13, abs=1e-12)
