"""A retreat as players ask for it."""

from battleodds import InputError
from battleodds.internal.checks import refusal

from ..risk.game import Game


def refuse_clash(game: Game, holds_back: bool, is_path: bool = False) -> None:
    """A retreat goes with neither Balanced Blitz, nor troops held back, nor a path."""
    clashes = {
        "a retreat needs dice rolled by hand, which are always fair: leave out Balanced Blitz, "
        "or hold troops back instead": game.balanced,
        "a retreat and holding troops back are two ways to stop: give one of them": holds_back,
        "a retreat is for one battle: on a path, hold troops back instead": is_path,
    }
    for message in filter(clashes.get, clashes):
        raise InputError(message, "retreat_at")


def retreating(at: int, attackers: int, stack: bool) -> int:
    """The library's `at` for a count that, with `stack`, includes the troop left behind."""
    if not stack <= at < attackers:
        allowed = f"from {stack:d} to {attackers - 1:,}, so that there is a first roll"
        raise refusal("retreat_at", at, allowed)
    return at - stack
