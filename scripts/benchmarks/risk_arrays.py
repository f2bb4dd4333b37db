"""Risk at the size of a real game: arrays of battles, against the peer's time for one."""

import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np

from battleodds import risk

from .timing import verdict

# Microseconds a call, from the same source as those in risk.py, by the most troops a side.
PEER_BATTLE = {(50, False): 5.6, (50, True): 8.6, (1000, False): 60.1}
PEER_WIN_CHANCE = 11.5
BATTLES = 4096
_TIMINGS = 30

Work = Callable[[risk.Odds, Any, Any], object]
Armies = Callable[[], Any]

_rng = np.random.default_rng(1)


def _up_to(most: int, least: int = 1) -> Armies:
    return lambda: _rng.integers(least, most + 1, (2, BATTLES))


def _in_doubt_at_a_billion() -> Any:
    """Any other battle of that size would be a shortcut."""
    return _rng.integers(-30_000, 30_000, (2, BATTLES)) + np.array([[853_411_000], [10**9]])


def _timed(work: Work, armies: Armies) -> tuple[float, float]:
    """The seconds of a newly loaded table's first call, and the best after it, on new battles."""
    odds, timings = risk.load(), []
    for _ in range(_TIMINGS):
        attackers, defenders = armies()
        start = time.perf_counter()
        work(odds, attackers, defenders)
        timings.append(time.perf_counter() - start)
    return timings[0], min(timings[1:])


def _sample(balanced: bool) -> Work:
    return lambda odds, attackers, defenders: odds.sample(attackers, defenders, balanced, _rng)


def _means(balanced: bool) -> Work:
    return lambda odds, attackers, defenders: odds.mean_losses(attackers, defenders, balanced)


def _one_at_a_time(balanced: bool) -> Work:
    def work(odds: risk.Odds, attackers: Any, defenders: Any) -> None:
        for attacking, defending in zip(attackers.tolist(), defenders.tolist(), strict=True):
            battle = odds.battle(attacking, defending, balanced)
            _ = battle.attacker_losses, battle.defender_losses

    return work


def _singly(call: str) -> Work:
    return lambda odds, *armies: list(map(getattr(odds, call), *(each.tolist() for each in armies)))


def _against_own(name: str, seconds: float, usual: float, usual_name: str) -> None:
    goal = f"times {usual_name}, at most 5 {verdict(seconds <= 5 * usual)}"
    print(f"{name:<44}{seconds / BATTLES * 1e6:>7.3f} µs{seconds / usual:>20.1f}   {goal}")


def _megabytes_kept(work: Work, most: int) -> float:
    """What an `Odds` holds on to, once it has been asked every battle up to `most` a side."""
    odds, armies = risk.load(), np.mgrid[1 : most + 1, 1 : most + 1].reshape(2, -1)
    tracemalloc.start()
    work(odds, *armies)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return kept / 1e6


def report(scale: float) -> None:
    def row(name: str, work: Work, armies: Armies, peer_us: float, target: float) -> float:
        first, best = _timed(work, armies)
        each_us = best / BATTLES * 1e6
        ratio = peer_us * scale / each_us
        goal = f"{target:g}x {verdict(ratio >= target)}"
        print(f"{name:<44}{each_us:>7.3f} µs{first * 1e3:>9.1f} ms{ratio:>8.1f}x  {goal}")
        return each_us

    print(f"{'Risk, 4,096 battles against the C# peer':<44}{'each':>10}{'first call':>12}", end="")
    print(f"{'ratio':>9}  target")
    for balanced, dice in ((False, "fair"), (True, "balanced")):
        peer = PEER_BATTLE[50, balanced]
        row(f"sample, 1..50, {dice}", _sample(balanced), _up_to(50), peer, 10)
        row(f"mean_losses, 1..50, {dice}", _means(balanced), _up_to(50), peer, 10)
        row(f"one battle at a time, 1..50, {dice}", _one_at_a_time(balanced), _up_to(50), peer, 2)
    peer = PEER_BATTLE[1000, False]
    row("sample, 1..1000, fair", _sample(False), _up_to(1000), peer, 10)
    modest = row("mean_losses, 1..1000, fair", _means(False), _up_to(1000), peer, 20)
    huge = _timed(_means(False), _in_doubt_at_a_billion)[1] / BATTLES * 1e6
    print(f"{'  in doubt at 10^9':<44}{huge:>7.3f} µs{'':>21}  no dearer {verdict(huge <= modest)}")
    row("win_chance, 1..1000", risk.Odds.win_chance, _up_to(1000), PEER_WIN_CHANCE, 15)

    fair, blitzed = (_timed(_sample(dice), _up_to(300, 65))[1] for dice in (False, True))
    _against_own("sample, 65..300, balanced", blitzed, fair, "fair")
    for most in (20, 1000):
        means, wins = (
            _timed(_singly(call), _up_to(most))[1] for call in ("mean_losses", "win_chance")
        )
        _against_own(f"one mean_losses, 1..{most}, fair", means, wins, "win_chance")

    for name, work in (("arrays", _sample(True)), ("single battles", _one_at_a_time(False))):
        kept = _megabytes_kept(work, 64)
        print(f"{f'full store for {name}, one kind of dice':<47}{kept:>4.1f} MB")
