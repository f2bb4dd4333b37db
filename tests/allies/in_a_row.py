"""What the slow twins of waves, trades and invasions share."""

from collections import Counter, defaultdict
from functools import cache

import pytest

from .brute_force import ATTACKER, DEFENDER, BruteForce, named
from .comparing import as_dict, assert_same, totals


def losses(battle, state):
    """The IPC that the attacker and the defender have lost."""
    return [battle.ipc(battle.start[who]) - battle.ipc(state[who]) for who in (ATTACKER, DEFENDER)]


def carried(men, rules):
    """Some survivors as a force for the next battle."""
    return Counter(man.name for man in men) if rules["repairs"] else named(men, rules)


def mean_swing(chances):
    """`chances` are those of each (attacker's loss, defender's loss)."""
    return sum(chance * (killed - lost) for (lost, killed), chance in chances.items())


def assert_losses(result, chances, case):
    """Both the quick means and the whole distributions."""
    for found, value in [
        (result.attacker_ipc_lost, lambda lost, killed: lost),
        (result.defender_ipc_lost, lambda lost, killed: killed),
        (result.ipc_swing, lambda lost, killed: killed - lost),
    ]:
        expected = totals((value(*pair), chance) for pair, chance in chances.items())
        mean = sum(each * chance for each, chance in expected.items())
        assert found.mean() == pytest.approx(mean, abs=1e-10), case
        assert_same(as_dict(found), expected, case)


class BruteTrade(BruteForce):
    def __init__(self, rules, attacker, defender, sea, reply, **options):
        super().__init__(rules, attacker, defender, sea, **options)
        self.counter, self.reinforcements, own = reply
        shared = "low_luck", "low_luck_aa", "lone_aa_fires"
        self.counter_options = {name: options[name] for name in shared if name in options} | own
        unharmed = Counter()
        for force in options.get("most", [attacker]):
            unharmed |= carried(
                [m for m in self.muster(force) if self.has(m, "domain") != "air"], rules
            )
        unharmed += Counter(self.reinforcements)
        self.counter_options.setdefault("scrambled", self.without_carrier(self.muster(unharmed)))
        self.counterattack = cache(self.counterattack)

    def holders(self, state):
        """None unless the place is taken."""
        men = [m for m in state[ATTACKER] if self.has(m, "domain") != "air" and not m.withdrawn]
        return tuple(men) if men and not self.alive(state[DEFENDER]) else None

    def counterattack(self, men):
        """The chance of holding, and that of each (our loss, their loss)."""
        if men is None:
            return 0.0, {(0, 0): 1.0}
        force = carried(men, self.rules) + Counter(self.reinforcements)
        battle = BruteForce(self.rules, self.counter, force, self.sea, **self.counter_options)
        holds, chances = 0.0, defaultdict(float)
        for (state, _), chance in battle.solve().items():
            ships = [man for man in state[DEFENDER] if not self.has(man, "submerges")]
            is_afloat = any(self.has(m, "domain") == "sea" and self.alive([m]) for m in ships)
            holds += chance * (is_afloat if self.sea else not battle.captures(state))
            chances[*losses(battle, state)[::-1]] += chance
        return holds, chances

    def worth(self, state):
        holders = self.holders(state) if self.counter else None
        return super().worth(state) + mean_swing(self.counterattack(holders)[1])
