"""What follows a first attack, checked: later waves, and the enemy's reply."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

from battleodds import InputError
from battleodds.internal.names import shown

from .._parsing.forces import Force, Pieces, parse_force
from .._rulesets.technologies import equipped
from ..engine import Side
from .attack import Attack, settle_attack
from .later_battles import second_options
from .options import OPTIONS, Options, check_own, given_options
from .question import Question, naming_options, naming_wave
from .sides import check_place, parse_side

MOST_WAVES = 20


@dataclass(frozen=True, init=False)
class Wave:
    """An attacking force with options of its own, which win over those given to `waves`.

    Before it, if the territory is still held, the defenders that are `leaving` go, as far as they
    are still there; and those that are `joining` arrive.

    >>> Wave("2 tanks", joining="1 fighter", rounds=1).options
    {'rounds': 1}
    """

    force: Force
    joining: Force | None
    leaving: Force | None
    options: Options

    def __init__(
        self,
        force: Force,
        joining: Force | None = None,
        leaving: Force | None = None,
        **options: Unpack[Options],
    ) -> None:
        check_own(options, "wave", "waves")
        vars(self).update(force=force, joining=joining, leaving=leaving, options=options)


class Change(NamedTuple):
    """How the defence changes before a wave."""

    joining: Pieces
    leaving: Pieces


class Reply(NamedTuple):
    """A counterattack, and the units that join the survivors to meet it."""

    attack: Attack
    reinforcements: Pieces


class Sequels(NamedTuple):
    """All that follows a first battle."""

    waves: Sequence[tuple[Change, Attack]] = ()
    reply: Reply | None = None

    @property
    def attacks(self) -> list[Attack]:
        return [attack for _, attack in self.waves] + ([self.reply.attack] if self.reply else [])


def listed_waves(attackers: object, argument: str = "attackers") -> list[Wave]:
    if isinstance(attackers, str | bytes | Mapping | set) or not isinstance(attackers, Iterable):
        raise InputError(
            f'{argument} must be a list such as ["3 inf", "2 tanks"], not {shown(attackers)}',
            argument,
        )
    waves = [wave if isinstance(wave, Wave) else Wave(wave) for wave in attackers]
    if not 1 <= len(waves) <= MOST_WAVES:
        raise InputError(f"there must be 1 to {MOST_WAVES} waves, not {len(waves)}", argument)
    return waves


def with_options(
    waves: Sequence[Wave], options: Mapping[str, object]
) -> list[tuple[Force, dict[str, Any]]]:
    """Each wave's force, and its own options over those that hold for it."""
    shared = given_options(options)
    later = {name: value for name, value in shared.items() if OPTIONS[name].carries != "never"}
    return [
        (wave.force, {**(later if place else shared), **wave.options})
        for place, wave in enumerate(waves)
    ]


def ask_sequels(
    question: Question,
    waves: Sequence[Wave],
    given: Mapping[str, Any],
    reply: tuple[Force | None, Force | None, object],
) -> tuple[Pieces, Sequels]:
    """The defence that meets the first wave, and what follows. `given` are that wave's options."""
    attacks = question.attacks
    if len({attack.goal for attack in attacks if attack.best_losses}) > 1:
        raise InputError(
            'with best_losses the waves play for one goal; with best_retreat, give goal="swing"',
            "goal",
        )
    changes = []
    for place, (wave, attack) in enumerate(zip(waves, attacks, strict=True)):
        with naming_wave(place):
            joining = _defenders(wave.joining, attack, "joining")
            changes.append(Change(joining, _defenders(wave.leaving, attack, "leaving")))
    defender = (
        Counter(question.defender) - Counter(changes[0].leaving) + Counter(changes[0].joining)
    )
    later = list(zip(changes[1:], attacks[1:], strict=True))
    return dict(defender), Sequels(later, ask_reply(attacks, given, *reply))


def _defenders(force: Force | None, attack: Attack, argument: str) -> Pieces:
    pieces = parse_force({} if force is None else force, attack.rules_of(Side.DEFENDER), argument)
    check_place(pieces, Side.DEFENDER, attack.sea, "like the first", argument)
    return pieces


def ask_reply(
    attacks: Sequence[Attack],
    given: Mapping[str, Any],
    counter: Force | None,
    reinforcements: Force | None,
    counter_options: object,
) -> Reply | None:
    """To whichever of the `attacks` takes the place. `given` are the options of the first."""
    if counter is None:
        for name, value in {
            "reinforcements": reinforcements,
            "counter_options": counter_options,
        }.items():
            if value:
                raise InputError(f"{name} is for a counterattack, so it needs counter", name)
        return None
    first, rules, sea = attacks[0], attacks[0].ruleset, attacks[0].sea
    own = second_options("counter_options", counter_options, given, sides_swap=True)
    asked = counter_options if isinstance(counter_options, Mapping) else {}
    if "best_losses" in own and not asked.get("goal"):
        is_swing = own.get("best_retreat") or (first.goal or own.get("goal")) == "swing"
        # A sea zone is held by a surface ship, so to win it back is to sink those.
        own["goal"] = "swing" if is_swing else "sink" if sea else "win"
    if asked.get("defender_tech") is None:
        _check_one_technology(attacks)
    with naming_options("counter_options"):
        theirs, _ = (equipped(rules, own.get(n), n) for n in ("attacker_tech", "defender_tech"))
    force = parse_side(counter, theirs, "counter")
    check_place(force, Side.ATTACKER, sea, "like the first", "counter")
    with naming_options("counter_options"):
        attack = settle_attack(rules, sea, force, own)
    return Reply(attack, _defenders(reinforcements, attack, "reinforcements"))


def _check_one_technology(attacks: Sequence[Attack]) -> None:
    units = attacks[0].rules_of(Side.ATTACKER).units
    for unit, _ in (piece for attack in attacks for piece in attack.force):
        if unit.domain != "air" and unit != units[unit.name]:
            raise InputError(
                f"the waves' technologies differ for a {unit.name}, so say which meet the "
                "counterattack: give defender_tech in counter_options",
                "counter_options",
            )
