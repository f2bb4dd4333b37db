import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from battleodds import InputError, MissingTableError, risk
from battleodds.internal.risk import locate
from battleodds.internal.risk.modifiers import MODIFIERS, Modifiers
from battleodds.risk import Rules

from .twins import OTHER_DICE, RULE_SETS, computed


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Rules(attack_faces=(6, 6, 6), defend_faces=[6]), Rules()),
        (Rules(attack_faces=np.array([8, 6, 6])), Rules(attack_faces=(8, 6))),
        (Rules(defend_faces=[8, 8, 6]), Rules(defend_faces=8)),
        (Rules(defend_bonus=[1, 0]), Rules(defend_bonus=(1,))),
        (Rules(defend_bonus=[0, 0, 1], capped=True), Rules()),
        (Rules(2, 2, "defender", [8, 6], attack_bonus=[0, 2], capped=True),
         Rules(2, 2, "defender", [8, 6], attack_bonus=[0, 2])),
    ],
)  # fmt: skip
def test_rules_that_mean_the_same_are_equal_and_share_a_table(one, other):
    assert (one, hash(one), str(one)) == (other, hash(other), str(other))
    assert locate.file_name(one) == locate.file_name(other)


DIFFERENT = [
    *RULE_SETS,
    *OTHER_DICE,
    Rules(defend_bonus=[-1]),
    Rules(defend_bonus=[0, -1]),
    Rules(defend_faces=[8, 6]),
    Rules(defend_faces=[6, 8]),
    Rules(defend_faces=[6, 6, 8], defend_extra_dice=1),
    Rules(defend_extra_dice=1),
    Rules(
        6, 6, "attacker", range(9, 21), range(9, 21), attack_extra_dice=6, attack_bonus=[-20] * 6
    ),
]


def test_other_rules_differ_and_survive_a_file_name_json_a_repr_and_a_pickle():
    assert len(set(DIFFERENT)) == len(set(map(str, DIFFERENT))) == len(DIFFERENT)
    for rules in DIFFERENT:
        assert locate.rules_named_by(Path(locate.file_name(rules))) == rules
        assert Rules(**json.loads(json.dumps(rules.to_dict()))) == rules
        assert eval(repr(rules)) == pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize(
    ("modifiers", "rules"),
    [
        ({"bunker": True}, Rules(defend_bonus=[1], capped=True)),
        ({"ammo_shortage": True}, Rules(defend_bonus=[-1], capped=True)),
        ({"fortification": True, "bunker": True}, Rules(defend_bonus=[2, 1], capped=True)),
        ({"fortification": True, "wall": True}, Rules(3, 3, defend_bonus=[1, 1, 1], capped=True)),
        ({"defend_commanders": 2, "capital": True}, Rules(3, 3, defend_faces=[8, 8, 6])),
        ({"attack_commanders": 2, "zombie_attacker": True}, Rules(2, 2, attack_faces=8)),
        (
            {"space_station": True, "defend_commanders": 1, "wall": True},
            Rules(3, 3, defend_faces=8),
        ),
        (
            {"attack_leader": True, "defend_leader": True, "stronghold": True},
            Rules(attack_bonus=[1], defend_bonus=[2]),
        ),
    ],
)
def test_modifiers_by_name(modifiers, rules):
    assert Modifiers(**modifiers).applied_to(Rules()) == rules
    with pytest.raises(MissingTableError, match=locate.file_name(rules)):
        risk.load(**modifiers)


def test_entries_for_further_dice_serve_a_capital():
    rules = Rules(defend_faces=[8, 8, 4], defend_bonus=[0, 0, 1])
    in_force = Modifiers(capital=True).applied_to(rules)
    assert (in_force.defend_faces, in_force.defend_bonus) == ((8, 8, 4), (0, 0, 1))


def test_the_manual_and_load_name_every_modifier():
    manual = (Path(__file__).parents[2] / "docs/risk.md").read_text(encoding="utf-8")
    for name in MODIFIERS:
        assert f"| `--{name.replace('_', '-')}" in manual
        assert f"`{name}`" in risk.load.__doc__ or name in risk.load.__kwdefaults__


@pytest.mark.parametrize(
    ("ask", "argument"),
    [
        (lambda: Rules(attack_faces=[]), "attack_faces"),
        (lambda: Rules(attack_faces=[8, 1]), "attack_faces"),
        (lambda: Rules(attack_faces="86"), "attack_faces"),
        (lambda: Rules(defend_faces={8, 6}), "defend_faces"),
        (lambda: Rules(defend_faces=range(2, 10**30)), "defend_faces"),
        (lambda: Rules(attack_bonus=1), "attack_bonus"),
        (lambda: Rules(attack_bonus=[0.5]), "attack_bonus"),
        (lambda: Rules(defend_bonus=[1] * 7), "defend_bonus"),
        (lambda: Rules(defend_bonus=[21]), "defend_bonus"),
        (lambda: Rules(defend_extra_dice=-1), "defend_extra_dice"),
        (lambda: Rules(capped="no"), "capped"),
        (lambda: risk.Territory(3, bunker=2), "bunker"),
        (lambda: risk.load(attack_commanders=7), "attack_commanders"),
        (lambda: risk.load(Rules(defend_faces=10), space_station=True), "space_station"),
        (lambda: risk.load(bunker=True, attack_leader=True), "bunker"),
    ],
)
def test_nonsense_names_its_argument(ask, argument):
    with pytest.raises(InputError, match=argument) as caught:
        ask()
    assert caught.value.argument == argument


@pytest.mark.parametrize(
    ("rules", "armies", "chance", "mean_loss"),
    [
        # Direct recursion over every throw.
        (OTHER_DICE[0], (53, 40), 0.9999267590983889, 20.211052420269343),
        (OTHER_DICE[1], (40, 51), 0.029699155098028895, 39.846659619318906),
        (Rules(defend_faces=[8, 6]), (12, 8), 0.6435713585242824, 8.400788885472553),
    ],
)
def test_battles_in_other_games(rules, armies, chance, mean_loss):
    battle = computed(rules).battle(*armies)
    assert battle.win_chance == pytest.approx(chance, abs=1e-14)
    assert battle.attacker_losses.mean() == pytest.approx(mean_loss, abs=1e-12)


def test_the_build_command_is_quoted_for_the_platform(monkeypatch):
    folder = Path("C:\\My Tables")
    assert locate.build_command(None, folder).endswith("--out 'C:\\My Tables'")
    monkeypatch.setattr(locate.sys, "platform", "win32")
    assert locate.build_command(None, folder).endswith('--out "C:\\My Tables"')
    assert locate.build_command(None, Path("C:\\tables")).endswith("--out C:\\tables")
    assert '--defend-faces "8,6" ' in locate.build_command(Rules(defend_faces=[8, 6]), None) + " "
