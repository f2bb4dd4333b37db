"""Risk: against the fastest published peer, against direct recursion, and against set limits."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

import battleodds_generator
from battleodds import risk
from battleodds_generator.verification.reference import Reference

from . import risk_arrays
from .timing import best_seconds, peak_megabytes, verdict

# Microseconds a call for pull request 2 of github.com/smgstudio/risk-dice (C#, .NET 10), with
# the classic rules, warm, on the machine of `timing.PEER_MACHINE_SECONDS`.
PEER_RANDOM = {"win chance": 11.5, "battle": 60.1, "balanced battle": 94.2}
PEER_LARGE = {"win chance": 75_273.0, "battle": 85_556.1, "balanced battle": 162_196.6}
LARGE = (853_000, 1_000_000)
HUGE = (853_411_000, 1_000_000_000)  # in doubt too, or the answer would be a shortcut

Pairs = Sequence[Sequence[int]]
COMMAND = str(Path(sys.executable).with_name("battleodds"))
FIRST_ANSWER = """
import time
from battleodds import risk
start = time.perf_counter()
risk.load(capital=True).battle(30, 15, balanced=True)
print(time.perf_counter() - start)
"""


def _shown(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def _seconds_each(odds: risk.Odds, work: str, pairs: Pairs) -> float:
    def win_chances() -> None:
        for attackers, defenders in pairs:
            odds.win_chance(attackers, defenders)

    def battles(balanced: bool) -> None:
        for attackers, defenders in pairs:
            battle = odds.battle(attackers, defenders, balanced)
            _ = battle.attacker_losses, battle.defender_losses

    run = win_chances if work == "win chance" else partial(battles, work == "balanced battle")
    return best_seconds(run, repeats=40) / len(pairs)


def _against_peer(odds: risk.Odds, scale: float) -> None:
    def row(work: str, seconds: float, peer_us: float, target: float | None) -> None:
        ratio = peer_us * 1e-6 * scale / seconds
        goal = f"{target:g}x {verdict(ratio >= target)}" if target else ""
        peer = _shown(peer_us * 1e-6 * scale)
        print(f"{work:<44}{_shown(seconds):>10}{peer:>10}{ratio:>10,.1f}x  {goal}")

    print(f"{'Risk against the C# peer':<44}{'ours':>10}{'peer':>10}{'ratio':>11}  target")
    attackers, defenders = np.random.default_rng(1).integers(1, 1001, (2, 1_000_000))
    pairs = np.column_stack((attackers, defenders))[:2000].tolist()
    for work, target in (("win chance", 4), ("battle", 1), ("balanced battle", 1)):
        row(f"{work}, random 1..1000", _seconds_each(odds, work, pairs), PEER_RANDOM[work], target)
    seconds = best_seconds(lambda: odds.win_chance(attackers, defenders)) / attackers.size
    row("a million such win chances, per pair", seconds, PEER_RANDOM["win chance"], 50)
    for work, times, goal in (
        ("win chance", 2000, 5000),
        ("battle", 5, 25),
        ("balanced battle", 5, 25),
    ):
        seconds = _seconds_each(odds, work, [LARGE] * times)
        row(f"{work}, 853,000 v 1,000,000", seconds, PEER_LARGE[work], goal)


def _against_recursion(odds: risk.Odds) -> None:
    print(
        f"\n{'Risk against vectorised direct recursion':<44}{'ours':>10}{'direct':>10}{'ratio':>11}"
    )
    reference, counts = Reference(odds.rules), np.arange(1001)
    rows = [
        (
            f"battle, {attackers:,} v {defenders:,}",
            _seconds_each(odds, "battle", [(attackers, defenders)] * 50),
            best_seconds(partial(reference.line, attackers, defenders), 3),
        )
        for attackers, defenders in ((86, 100), (860, 1000), (8600, 10_000))
    ]
    ours = best_seconds(lambda: odds.win_chance(counts[:, None], counts))
    rows.append(
        (
            "every win chance to 1000 v 1000",
            ours,
            best_seconds(partial(reference.win_grid, 1000, 1000)),
        )
    )
    for work, ours, direct in rows:
        print(f"{work:<44}{_shown(ours):>10}{_shown(direct):>10}{direct / ours:>10,.1f}x")


def _run(*words: str) -> str:
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def _against_limits(odds: risk.Odds, scratch: Path) -> None:
    def row(work: str, seconds: float, limit: float) -> None:
        print(f"{work:<44}{_shown(seconds):>10}{_shown(limit):>10}  {verdict(seconds <= limit)}")

    print(f"\n{'Risk against set limits':<44}{'ours':>10}{'limit':>10}")
    large, huge = (_seconds_each(odds, "win chance", [pair] * 2000) for pair in (LARGE, HUGE))
    row("win chance at 10^9 (limit: that at 10^6)", huge, large)
    row("battle at 10^9", best_seconds(lambda: odds.battle(*HUGE)), 0.5)
    peak = peak_megabytes(lambda: odds.battle(*HUGE))
    print(f"{'  its peak memory':<44}{peak:>7.0f} MB{200:>7} MB  {verdict(peak <= 200)}")

    first = statistics.median(float(_run(sys.executable, "-c", FIRST_ANSWER)) for _ in range(7))
    row("opening a table and answering once", first, 0.01)
    numpy = best_seconds(lambda: _run(sys.executable, "-c", "import numpy"), 15)
    command = best_seconds(lambda: _run(COMMAND, "risk", "odds", "30", "15", "--balanced"), 15)
    row("risk odds (limit: 2.5 x import numpy)", command, 2.5 * numpy)

    sizes = (50, 3000, 10**6, 10**10)
    slowest = max(best_seconds(partial(odds.troops_needed, size, 0.8)) for size in sizes)
    row("troops needed, slowest of 50 to 10^10", slowest, 0.005)
    row("200 troops through ten territories", best_seconds(lambda: odds.path(200, [20] * 10)), 0.15)
    row("2,000 through forty", best_seconds(lambda: odds.path(2000, [57] * 40), 3), 5)
    ladder = (COMMAND, "risk", "needed", *["100"] * 40)
    row("risk needed for forty territories of 100", best_seconds(lambda: _run(*ladder), 2), 2)
    for size, armies in (("860 v 1,000", (860, 1000)), ("at 10^9", HUGE)):
        sample = partial(odds.battle(*armies).sample, 10**6, rng=1)
        row(f"a million samples, {size}", best_seconds(sample), 0.2)
    grid = (COMMAND, "risk", "grid", "1-1000", "1-1000", "--csv", str(scratch / "grid.csv"))
    row("risk grid 1-1000 1-1000 --csv", best_seconds(lambda: _run(*grid), 2), 3)
    build = partial(battleodds_generator.build, scratch, jobs=2)
    row("building twelve tables on two cores", best_seconds(build, 1), 30)


def report(scale: float) -> None:
    odds = risk.load()
    _against_peer(odds, scale)
    print()
    risk_arrays.report(scale)
    _against_recursion(odds)
    with tempfile.TemporaryDirectory() as scratch:
        _against_limits(odds, Path(scratch))
