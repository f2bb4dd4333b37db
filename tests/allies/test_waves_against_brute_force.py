"""Seeded random waves, fought by brute force from every force that each may meet."""

from collections import Counter, defaultdict

import pytest

import battleodds_allies as allies

from .brute_force import ATTACKER, DEFENDER, BruteForce, named
from .comparing import RULESETS, TOLERANCE, as_dict, assert_same, seeded, totals
from .random_battles import random_battle, random_force, random_options


def brute_waves(rules, waves, defender, sea):
    """The chance of each (IPC lost, IPC destroyed, captured), and of fighting each wave."""
    standing, ended, fought = {(0, 0, frozenset(defender.items())): 1.0}, defaultdict(float), []
    for force, options in waves:
        fought.append(sum(standing.values()))
        going_on = defaultdict(float)
        for (lost, killed, defenders), before in standing.items():
            battle = BruteForce(rules, force, dict(defenders), sea, **options)
            for (state, _), chance in battle.solve().items():
                losses = [battle.ipc(battle.start[who]) - battle.ipc(state[who]) for who in (0, 1)]
                totals = lost + losses[ATTACKER], killed + losses[DEFENDER]
                if battle.captures(state) or (sea and not battle.alive(state[DEFENDER])):
                    ended[*totals, not sea] += before * chance
                    continue
                repaired = Counter(man.name for man in state[DEFENDER])
                left = repaired if rules["repairs"] else named(state[DEFENDER], rules)
                going_on[*totals, frozenset(left.items())] += before * chance
        standing = going_on
    for (lost, killed, _), chance in standing.items():
        ended[lost, killed, False] += chance
    return ended, fought


@pytest.mark.parametrize("name", RULESETS)
def test_waves(name, request, tmp_path):
    for rng, ruleset in seeded(name, 25, request, tmp_path):
        first, defender, sea, options = random_battle(rng, ruleset, 4)
        plans = [(first, options)]
        for _ in range(rng.randint(0, 2)):
            force = random_force(rng, ruleset, "sea_attack" if sea else "land_attack", 3)
            plans.append((force, random_options(rng, ruleset, force, sea)))
        case = plans, defender, sea
        waves = [allies.Wave(force, **options) for force, options in plans]
        result = allies.waves(waves, defender, ruleset=ruleset, sea=sea)
        endings, fought = brute_waves(ruleset.to_dict(), plans, defender, sea)

        assert result.fought == pytest.approx(fought, abs=TOLERANCE), case
        captures = sum(chance for (_, _, captured), chance in endings.items() if captured)
        assert result.attacker_captures == pytest.approx(captures, abs=TOLERANCE), case
        for found, value in [
            (result.attacker_ipc_lost, lambda lost, killed: lost),
            (result.defender_ipc_lost, lambda lost, killed: killed),
            (result.ipc_swing, lambda lost, killed: killed - lost),
        ]:
            expected = totals((value(lost, killed), p) for (lost, killed, _), p in endings.items())
            assert_same(as_dict(found), expected, case)
        by_wave = zip(result.fought, result.waves, strict=True)
        swing = sum(chance * wave.ipc_swing.mean() for chance, wave in by_wave if wave)
        assert swing == pytest.approx(result.ipc_swing.mean(), abs=1e-9), case
