import pytest

from battleodds import risk
from tests.risk.twins import computed

RULES = {
    "classic": risk.Rules(),
    "capital": risk.Rules(defend_dice=3),
    "zombies": risk.Rules(attack_dice=2, defend_dice=4, ties="attacker"),
    "duel": risk.Rules(attack_dice=1, defend_dice=1, attack_faces=8),
    "mixed": risk.Rules(attack_faces=(8, 6), defend_faces=(4, 8)),
    "bunker": risk.Rules(defend_bonus=[1], capped=True),
    "leaders": risk.Rules(attack_bonus=[2, -1], defend_bonus=[-3, 1]),
    "extra": risk.Rules(2, 2, "attacker", (4, 4, 6), 5, attack_extra_dice=1, defend_extra_dice=2),
    # The d12 is never thrown, so the cap is 6.
    "capped": risk.Rules(
        defend_faces=(4, 6, 12), defend_bonus=[2], attack_bonus=[0, -2], capped=True
    ),
    "uneven": risk.Rules(attack_dice=2, attack_faces=(20, 2)),
}


@pytest.fixture(scope="session")
def odds():
    return risk.load()


@pytest.fixture(scope="session", params=RULES)
def any_odds(request):
    return computed(RULES[request.param])
