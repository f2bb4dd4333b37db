"""Axis & Allies battles in a row: waves, against aacalc2, and trades and invasions.

The peer's times are those of aacalc2 2.0.25 (github.com/mshih01/aacalc2) on Node 20, at its default
pruning: the best warm CPU time on one core of a 2.0 GHz Xeon.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import battleodds_allies as allies

from .timing import best_seconds, peak_megabytes, verdict

PRUNE = 1e-12  # the peer's default
MOST_MS = 300  # for a trade or an invasion with 20 units a side

# (name, attackers, defender, the peer's milliseconds, how many times faster to be)
WAVES = [
    (
        "waves_3",
        ["30 inf 8 art 12 tank 5 ftr 2 bmb", "14 inf 4 art 4 tank 3 ftr", "6 inf 4 tank 2 ftr"],
        "2 aa 60 inf 6 art 5 tank 9 ftr",
        207,
        5,
    ),
    ("waves_inf_300", ["300 inf", "300 inf"], "300 inf", 10_268, 30),
]
ARMY, GARRISON = "9 inf 4 art 4 tank 2 ftr 1 bmb", "13 inf 2 art 2 tank 2 ftr 1 aa"
FLEET, ENEMY_FLEET = "3 ss 3 dd 2 ca 1 cv 2 ftr 1 bb 8 trn", "7 ss 7 dd 2 ca 1 cv 2 ftr 1 bb"
CARGO = ["inf, tank"] * 4 + ["inf, art"] * 4

Answer = allies.WavesResult | allies.TradeResult | allies.InvasionResult


def cases(scale: float) -> Iterator[tuple[str, Callable[[], Answer], float, float | None]]:
    """A name, the work, the most milliseconds allowed, and those of the peer."""
    for name, attackers, defender, peer_ms, faster in WAVES:
        solve = partial(allies.waves, attackers, defender, prune=PRUNE)
        yield name, solve, peer_ms * scale / faster, peer_ms * scale
    trade = partial(allies.trade, ARMY, GARRISON, ARMY, "2 inf 1 aa", distributions=True)
    invasion = partial(allies.invasion, FLEET, ENEMY_FLEET, CARGO, GARRISON, "3 ftr 1 bmb")
    best: dict[str, Any] = {"best_retreat": True}
    yield "trade_20", trade, MOST_MS, None
    yield "trade_20_best", partial(trade, **best), MOST_MS, None
    yield "invasion_20", invasion, MOST_MS, None
    yield "invasion_20_best", partial(invasion, sea_options=best, **best), MOST_MS, None
    yield "invasion_counter", partial(invasion, counter=ARMY), MOST_MS, None
    joined = allies.Wave(ARMY, joining="4 inf 2 ftr", leaving="1 tank")
    yield "waves_counter", partial(allies.waves, [ARMY, joined], GARRISON, ARMY), MOST_MS, None


def report(scale: float) -> None:
    print(f"{'Battles in a row':18}{'ms':>9} {'target':>9} {'':7} {'peak MB':>7} {'aacalc2':>9}")
    for name, solve, most_ms, peer_ms in cases(scale):

        def work(solve: Callable[[], Answer] = solve) -> float:
            return solve().ipc_swing.mean()

        ms, megabytes = 1e3 * best_seconds(work), peak_megabytes(work)
        peer = f" {peer_ms:9.1f} {peer_ms / ms:6.1f}x faster" if peer_ms else ""
        row = f"{ms:9.1f} {most_ms:9.1f} {verdict(ms <= most_ms):>7} {megabytes:7.1f}"
        print(f"{name:18}{row}{peer}", flush=True)
