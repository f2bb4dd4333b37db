"""What the device's snapshot holds, so that a later visit need not do it again."""

import gc
from importlib import import_module

import battleodds_allies as allies


def warm_up() -> None:
    """This must leave no file open, as a snapshot has only memory. So it loads no Risk table."""
    for game in ("risk", "allies"):
        import_module(f".{game}.battle", __package__)
    import_module(".allies.play", __package__)
    for edition in allies.editions():
        allies.load_ruleset(edition)
    # A first battle imports the parts of NumPy that are loaded on demand.
    for calculate in (allies.battle, allies.by_round):
        calculate("2 infantry", "1 tank")
    gc.collect()
    gc.freeze()  # what is here stays, so the collector need never walk through it
