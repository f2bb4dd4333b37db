"""Measure speed against the fastest peers. Usage: scripts/benchmark [risk] [allies]"""

import importlib
import sys

from .timing import peer_scale

GAMES = ["risk", "allies"]

if __name__ == "__main__":
    chosen = sys.argv[1:] or GAMES
    if not set(chosen) <= set(GAMES):
        sys.exit(__doc__)
    scale = peer_scale()
    print(f"Peers' recorded times are multiplied by {scale:.3f} to suit this machine.")
    for game in chosen:
        print()
        importlib.import_module(f"{__package__}.{game}").report(scale)
