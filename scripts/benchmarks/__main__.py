"""Measure speed against the fastest peers: every part but `web`, or the parts named."""

import importlib
import sys

from .timing import peer_scale

USUAL = ["risk", "planner", "allies", "plans", "searches"]

if __name__ == "__main__":
    chosen = sys.argv[1:] or USUAL
    if not set(chosen) <= {*USUAL, "web"}:
        sys.exit(f"Usage: scripts/benchmark {' '.join(f'[{part}]' for part in [*USUAL, 'web'])}")
    scale = peer_scale()
    print(f"Peers' recorded times are multiplied by {scale:.3f} to suit this machine.")
    for part in chosen:
        print()
        importlib.import_module(f"{__package__}.{part}").report(scale)
