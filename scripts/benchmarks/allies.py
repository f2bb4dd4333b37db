"""Axis & Allies battles, each solved from scratch, against aacalc2.

The peer's times are those of aacalc2 2.0.25 (github.com/mshih01/aacalc2) on Node 20, as it comes:
the best warm CPU time on one core of a 2.0 GHz Xeon. Both sides prune at its default of 1e-12.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import battleodds_allies as allies

from .timing import best_seconds, peak_megabytes, verdict

MOST_MEGABYTES = 1_000
PRUNE = 1e-12
# How many times aacalc2's speed to reach, if not 10.
FASTER = {
    **dict.fromkeys(["land_5", "sea_5"], 0.5),
    **dict.fromkeys(["land_20", "sea_50"], 2),
    **dict.fromkeys(["land_20_aa", "amphib_20"], 3),
    **dict.fromkeys(["sea_15", "sea_15_att_no_dd", "sea_30"], 4),
}


class Case(NamedTuple):
    name: str
    peer_ms: float
    attacker: str
    defender: str
    bombard: str = ""


CASES = [
    Case("land_5", 0.4, "2 inf 1 art 1 tank 1 ftr", "4 inf 1 tank"),
    Case("land_20", 2.6, "9 inf 4 art 4 tank 2 ftr 1 bmb", "14 inf 2 art 2 tank 2 ftr"),
    Case("land_20_aa", 7.0, "9 inf 4 art 4 tank 2 ftr 1 bmb", "13 inf 2 art 2 tank 2 ftr 1 aa"),
    Case("land_50", 32.4, "22 inf 10 art 10 tank 6 ftr 2 bmb", "33 inf 5 art 6 tank 5 ftr 1 bmb"),
    Case(
        "land_50_aa",
        113.9,
        "22 inf 10 art 10 tank 6 ftr 2 bmb",
        "31 inf 5 art 6 tank 5 ftr 1 bmb 2 aa",
    ),
    Case(
        "land_100",
        169.9,
        "44 inf 20 art 20 tank 12 ftr 4 bmb",
        "66 inf 10 art 12 tank 10 ftr 2 bmb",
    ),
    Case(
        "land_100_aa",
        849.2,
        "44 inf 20 art 20 tank 12 ftr 4 bmb",
        "63 inf 10 art 12 tank 10 ftr 2 bmb 3 aa",
    ),
    Case(
        "land_200",
        1004.2,
        "88 inf 40 art 40 tank 24 ftr 8 bmb",
        "132 inf 20 art 24 tank 20 ftr 4 bmb",
    ),
    Case(
        "land_200_aa",
        7537.1,
        "88 inf 40 art 40 tank 24 ftr 8 bmb",
        "128 inf 20 art 24 tank 20 ftr 4 bmb 4 aa",
    ),
    Case(
        "amphib_20",
        8.0,
        "8 inf 4 art 3 tank 4 ftr 1 bmb",
        "14 inf 2 art 2 tank 2 ftr 1 aa",
        "2 ca 2 bb",
    ),
    Case("sea_5", 0.8, "2 ss 1 dd 1 ftr 1 bb", "1 ss 1 dd 1 cv 2 ftr"),
    Case("sea_15", 29.8, "5 ss 2 dd 1 ca 1 cv 4 ftr 1 bmb 1 bb", "3 ss 3 dd 1 ca 2 cv 4 ftr 2 bb"),
    Case(
        "sea_15_att_no_dd",
        71.5,
        "7 ss 1 ca 1 cv 4 ftr 1 bmb 1 bb",
        "3 ss 3 dd 1 ca 2 cv 4 ftr 2 bb",
    ),
    Case(
        "sea_30", 129.5, "10 ss 4 dd 2 ca 2 cv 8 ftr 2 bmb 2 bb", "6 ss 6 dd 2 ca 4 cv 8 ftr 4 bb"
    ),
    Case(
        "sea_30_def_no_dd",
        2616.8,
        "10 ss 4 dd 2 ca 2 cv 8 ftr 2 bmb 2 bb",
        "12 ss 2 ca 4 cv 8 ftr 4 bb",
    ),
    Case(
        "sea_50",
        254.0,
        "16 ss 7 dd 3 ca 4 cv 14 ftr 3 bmb 3 bb",
        "10 ss 10 dd 3 ca 7 cv 14 ftr 6 bb",
    ),
    Case(
        "sea_50_att_no_dd",
        8163.2,
        "23 ss 3 ca 4 cv 14 ftr 3 bmb 3 bb",
        "10 ss 10 dd 3 ca 7 cv 14 ftr 6 bb",
    ),
]

_HOST = "220 inf 100 art 100 tank 60 ftr 20 bmb"
# (name, attacker, defender, the most milliseconds allowed)
LARGE = [
    ("land_500", _HOST, "330 inf 50 art 60 tank 50 ftr 10 bmb", 2_000),
    ("land_500_aa", _HOST, "326 inf 50 art 60 tank 50 ftr 10 bmb 4 aa", 10_000),
    ("subs_30_ftr_30", "30 ss 30 ftr", "30 ss 30 ftr", 1_000),
]


def counted(force: str) -> dict[str, int]:
    """As a mapping, which is read anew each time, whereas the reading of a text is kept."""
    words = force.split()
    return dict(zip(words[1::2], map(int, words[::2]), strict=True))


def _answer(attacker: str, defender: str, **options: Any) -> allies.Result:
    """Solve a battle, and read what a player would."""
    result = allies.battle(counted(attacker), counted(defender), prune=PRUNE, **options)
    result.ipc_swing.mean()
    return result


def _best_ms(work: Callable[[], object]) -> float:
    first = best_seconds(work, repeats=1)
    return 1e3 * min(first, best_seconds(work, repeats=max(2, min(200, int(1 / first)))))


def _measure(solve: Callable[[], allies.Result], most_ms: float) -> tuple[float, str]:
    """The time taken, and the columns from there on."""
    ms, megabytes, pruned = _best_ms(solve), peak_megabytes(solve), solve().pruned
    result = verdict(ms <= most_ms and megabytes < MOST_MEGABYTES)
    return ms, f"{ms:9.2f} {most_ms:9.2f} {result:>7} {megabytes:7.1f} {pruned:8.0e}"


def report(scale: float) -> None:
    print(
        f"{'Axis & Allies':18}{'ms':>9} {'target':>9} {'':7} {'peak MB':>7} {'pruned':>8} "
        f"{'aacalc2':>9} {'faster':>7}  best retreat"
    )
    for case in CASES:
        solve = partial(_answer, case.attacker, case.defender, bombard=case.bombard or None)
        peer_ms = case.peer_ms * scale
        ms, columns = _measure(solve, peer_ms / FASTER.get(case.name, 10))
        retreat = f"{_best_ms(partial(solve, best_retreat=True)) / ms:.1f}x the time"
        print(f"{case.name:18}{columns} {peer_ms:9.1f} {peer_ms / ms:6.1f}x  {retreat}", flush=True)
    for name, attacker, defender, most_ms in LARGE:
        _, columns = _measure(partial(_answer, attacker, defender), most_ms)
        print(f"{name:18}{columns}", flush=True)
