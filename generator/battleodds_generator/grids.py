"""Small grids of win chances, which the web page looks up while Python starts.

A grid has a little-endian 16-bit number for each battle, a row for each number of attackers, from
1 v 1 to `SIDE` v `SIDE`. Divided by `SCALE` it is the win chance, to the hundredth of a percent
that the page shows. index.json names the grid for each choice of modifiers and dice.

    python -m battleodds_generator.grids FOLDER
"""

import hashlib
import itertools
import json
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from battleodds import risk

SIDE = 100
# Half steps leave room for "under 0.01%" and "over 99.99%", which are not 0% and 100%.
SCALE = 20_000
SWITCHES = ("balanced", "capital", "wall", "zombie_attacker", "zombie_defender")


def encoded(chances: NDArray[np.float64]) -> bytes:
    """Chances as whole numbers of 1 / `SCALE` that are shown just as they are."""
    codes = np.select(
        [chances == 0, chances < 1e-4, chances == 1, chances > 1 - 1e-4],
        [0, 1, SCALE, SCALE - 1],
        2 * np.floor(chances * (SCALE // 2) + 0.5),
    )
    return codes.astype("<u2").tobytes()


def export(folder: Path) -> None:
    """Write the grids, which are named after their contents, and their index."""
    folder.mkdir(parents=True, exist_ok=True)
    troops = np.arange(1, SIDE + 1)
    files = {}
    for chosen in itertools.product((False, True), repeat=len(SWITCHES)):
        balanced, capital, wall, zombie_attacker, zombie_defender = chosen
        odds = risk.load(
            capital=capital,
            wall=wall,
            zombie_attacker=zombie_attacker,
            zombie_defender=zombie_defender,
        )
        grid = encoded(odds.win_chance(troops[:, None], troops, balanced))
        name = f"grid-{hashlib.sha256(grid).hexdigest()[:10]}.bin"
        (folder / name).write_bytes(grid)
        files[",".join(itertools.compress(SWITCHES, chosen))] = name
    (folder / "index.json").write_text(json.dumps({"side": SIDE, "scale": SCALE, "files": files}))


if __name__ == "__main__":
    export(Path(sys.argv[1]))
