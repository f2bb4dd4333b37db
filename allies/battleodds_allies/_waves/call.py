"""The public call, and the options of each wave."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Unpack

from battleodds import InputError
from battleodds.internal.checks import flag
from battleodds.internal.names import shown
from battleodds.internal.progress import Progress

from .._limits import DEFAULT_PRUNE
from .._request.forces import Force
from .._request.landing import LANDING_OPTIONS
from .._request.options import FOR_ALL_WAVES, Options, check_names, given_options
from .._request.question import ask
from .._rulesets.loading import RulesetSource
from .result import WavesResult
from .solving import solve_waves

MOST_WAVES = 20


@dataclass(frozen=True, init=False)
class Wave:
    """An attacking force with options of its own, which win over those given to `waves`.

    >>> Wave("2 tanks", rounds=1).options
    {'rounds': 1}
    """

    force: Force
    options: Options

    def __init__(self, force: Force, **options: Unpack[Options]) -> None:
        for name in FOR_ALL_WAVES:
            if name in options:
                raise InputError(f"{name} is the same for every wave; give it to waves()", name)
        check_names(options)
        object.__setattr__(self, "force", force)
        object.__setattr__(self, "options", options)


def waves(
    attackers: Iterable[Force | Wave],
    defender: Force,
    *,
    ruleset: RulesetSource = "1942",
    sea: bool | None = None,
    prune: float = DEFAULT_PRUNE,
    progress: Progress | None = None,
    distributions: bool = False,
    **options: Unpack[Options],
) -> WavesResult:
    """Attack in turn, until one wave captures the territory or clears the sea zone.

    The options are those of `battle`. They hold for every wave, except that `bombard`, `landed`
    and `landed_units` are for the first alone.

    The chances, and the means of the losses and the swing, take one fight a wave. Their whole
    distributions take a fight for each force that a wave may meet. They are worked out when first
    read or, with `distributions`, at once and under `progress`.

    >>> round(waves(["3 inf", Wave("2 tank", rounds=1)], "2 inf").attacker_captures, 4)
    0.7745
    """
    if isinstance(attackers, str | bytes | Mapping | set) or not isinstance(attackers, Iterable):
        raise InputError(
            f'attackers must be a list such as ["3 inf", "2 tanks"], not {shown(attackers)}',
            "attackers",
        )
    each = [wave if isinstance(wave, Wave) else Wave(wave) for wave in attackers]
    if not 1 <= len(each) <= MOST_WAVES:
        raise InputError(f"there must be 1 to {MOST_WAVES} waves, not {len(each)}", "attackers")
    shared = given_options(options)
    later = {name: value for name, value in shared.items() if name not in LANDING_OPTIONS}
    planned = [
        (wave.force, {**(later if number else shared), **wave.options})
        for number, wave in enumerate(each)
    ]
    question = ask(planned, defender, ruleset, sea, prune, progress)
    return solve_waves(question, distributions=flag("distributions", distributions))
