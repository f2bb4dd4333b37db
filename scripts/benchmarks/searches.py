"""Many Axis & Allies battles at once, the best buy and the best order, against aacalc2.

The peer's times are those of aacalc2 2.0.25 (github.com/mshih01/aacalc2) on Node 20, at its default
pruning: the best warm CPU time on one core of a 2.0 GHz Xeon. For purchases they are those of the
fastest of its searches, none of which is sure to find the cheapest.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import battleodds_allies as allies
from battleodds_frontend.allies.turn_file import read_turn

from .timing import best_seconds, peak_megabytes, verdict

PRUNE = 1e-12  # the peer's default
BATTLES = 4_096
MOST_MEGABYTES_OF_MANY = 200
DRAWS = 1_000_000
MOST_MS_FOR_DRAWS = 1_000

# How often each kind is drawn: on land, in an attacking fleet and in a defending one.
ARMY = dict.fromkeys(["infantry", "artillery", "tank", "fighter", "bomber"], 1)
FLEETS = (
    {"ss": 4, "dd": 3, "ca": 1, "cv": 1, "ftr": 4, "bmb": 1, "bb": 1},
    {"ss": 3, "dd": 4, "ca": 1, "cv": 2, "ftr": 3, "bb": 1},
)

# (the most units a side, the peer's milliseconds a battle)
MANY = [(6, 0.26), (12, 0.46), (24, 2.15)]
MANY_FLEETS = [(6, 0.74), (12, 3.21)]
# (name, attacker, defender, units on offer, the peer's milliseconds, how many times faster to be)
PURCHASES = [
    (
        "buy_20",
        "9 inf 4 art 5 tank 3 ftr 1 bmb",
        "10 inf 2 art 1 tank 1 ftr 1 aa",
        "10 inf, 4 art, 4 tank, 4 ftr",
        3_764,
        30,
    ),
    (
        "buy_60",
        "28 inf 9 art 16 tank 5 ftr 2 bmb",
        "34 inf 5 art 4 tank 5 ftr 2 aa",
        "14 inf, 4 art, 4 tank, 5 ftr",
        93_935,
        60,
    ),
]
# Buys with every kind on offer, as players ask them: (name, attacker, defender, other arguments)
ORDINARY_BUYS: list[tuple[str, Any, str, dict[str, Any]]] = [
    ("buy_landing", "8 inf 2 art 4 tank 5 ftr", "5 inf 1 aa", {"chance": 0.8, "bombard": "bb, ca"}),
    ("buy_59_v_46", "30 inf 10 art 12 tank 5 ftr 2 bmb", "40 inf 2 aa 4 ftr", {"budget": 50}),
    ("buy_37_v_28", "20 inf 5 art 8 tank 4 ftr", "25 inf 1 aa 2 ftr", {"budget": 60}),
    (
        "buy_at_sea",
        "2 ss 2 dd 4 ftr 1 bmb 1 bb",
        "1 dd 1 cv 2 ftr 2 trn",
        {"chance": 0.8, "ruleset": "1942"},
    ),
    (
        "buy_to_attack",
        "20 inf 5 art 8 tank 4 ftr",
        "35 inf 1 aa 4 ftr",
        {"budget": 50, "buyer": "attacker"},
    ),
    (
        "buy_for_swing",
        "20 inf 5 art 8 tank 4 ftr",
        "25 inf 1 aa 2 ftr",
        {"budget": 60, "goal": "swing"},
    ),
    (
        "buy_v_3_waves",
        ["20 inf 5 art 8 tank 4 ftr 2 bmb", "8 inf 4 tank 2 ftr", "6 inf 2 art 3 ftr"],
        "35 inf 2 aa 4 ftr",
        {"budget": 40},
    ),
]
TURN = Path(__file__).parents[2] / "examples" / "opening_turn.toml"
MOST_MS_TO_DECIDE = 5_000
OPENING_OF_1940 = "1 dd 1 ca 1 cv 2 ftr 1 tac 1 bmb", "1 bb 1 ca 1 trn 3 ftr"
MOST_MS_FOR_ORDER = 3_000


class Case(NamedTuple):
    name: str
    work: Callable[[], object]
    target_ms: float = np.inf
    peer_ms: float | None = None
    most_megabytes: float = np.inf


def random_forces(
    rng: np.random.Generator, most: int, weights: dict[str, int]
) -> dict[str, NDArray[np.int64]]:
    """From `most` / 2 to `most` units, each of a kind drawn by its weight."""
    shares = np.array(list(weights.values())) / sum(weights.values())
    counts = rng.multinomial(rng.integers(most // 2, most + 1, BATTLES), shares)
    return dict(zip(weights, counts.T, strict=True))


def batches(scale: float) -> Iterator[Case]:
    for most, each_ms in MANY:
        rng = np.random.default_rng(most)
        attackers, defenders = random_forces(rng, most, ARMY), random_forces(rng, most, ARMY)
        defenders["aa_gun"] = (rng.random(BATTLES) < 0.25).astype(np.int64)
        solve = partial(allies.many, attackers, defenders, prune=PRUNE)
        peer_ms = each_ms * BATTLES * scale
        yield Case(f"many_{most}", solve, peer_ms / 20, peer_ms, MOST_MEGABYTES_OF_MANY)
        if most == 12:
            attackers["infantry"] += 1  # to come ashore
            yield Case("many_12_retreat", partial(solve, best_retreat=True))
            yield Case("many_12_landing", partial(solve, best_retreat=True, bombard="2 bb"))
    for most, each_ms in MANY_FLEETS:
        rng = np.random.default_rng(most)
        attackers, defenders = (random_forces(rng, most, weights) for weights in FLEETS)
        solve = partial(allies.many, attackers, defenders, sea=True, prune=PRUNE)
        peer_ms = each_ms * BATTLES * scale
        yield Case(f"fleets_{most}", solve, peer_ms / 10, peer_ms, MOST_MEGABYTES_OF_MANY)
    draw = partial(
        allies.sample, "9 inf 4 art 4 tank 2 ftr 1 bmb", "13 inf 2 art 2 tank 2 ftr 1 aa"
    )
    yield Case("one_draw", draw)
    yield Case("million_draws", partial(draw, DRAWS), MOST_MS_FOR_DRAWS)


def cases(scale: float) -> Iterator[Case]:
    yield from batches(scale)
    for name, attacker, defender, units, peer_ms, faster in PURCHASES:
        buy = partial(allies.purchase, attacker, defender, chance=0.8, units=units, prune=PRUNE)
        as_the_peer = partial(buy, attacker_order=[], defender_order=[])
        yield Case(name, as_the_peer, peer_ms * scale / faster, peer_ms * scale)
        yield Case(f"{name}_best_play", buy)
    for name, attackers, defender, asked in ORDINARY_BUYS:
        buy = partial(allies.purchase, attackers, defender, **{"ruleset": "1940", **asked})
        yield Case(name, buy, MOST_MS_TO_DECIDE)
    targets, pools, options = read_turn(TURN)
    yield Case("turn_of_4", partial(allies.allocate, targets, pools, **options), MOST_MS_TO_DECIDE)
    search = partial(allies.best_order, *OPENING_OF_1940, ruleset="1940", prune=PRUNE)
    yield Case("order_1940", search, MOST_MS_FOR_ORDER)


def report(scale: float) -> None:
    print(
        f"{'Searches':18}{'ms':>9} {'target':>9} {'':7} {'peak MB':>7} {'aacalc2':>9} {'faster':>7}"
    )
    for name, work, target_ms, peer_ms, most_megabytes in cases(scale):
        ms, megabytes = 1e3 * best_seconds(work), peak_megabytes(work)
        result = verdict(ms <= target_ms and megabytes <= most_megabytes)
        peer = f" {peer_ms:9.1f} {peer_ms / ms:6.1f}x" if peer_ms else ""
        print(f"{name:18}{ms:9.1f} {target_ms:9.1f} {result:>7} {megabytes:7.1f}{peer}", flush=True)
    print(f"Each many_N or fleets_N is {BATTLES:,} battles of up to N units a side.")
