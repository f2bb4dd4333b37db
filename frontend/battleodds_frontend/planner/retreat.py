"""A retreat as players ask for it."""

from battleodds.internal.checks import refusal


def retreating(at: int, attackers: int, stack: bool) -> int:
    """The library's `at` for a count that, with `stack`, includes the troop left behind."""
    if not stack <= at < attackers:
        allowed = f"from {stack:d} to {attackers - 1:,}, so that there is a first roll"
        raise refusal("retreat_at", at, allowed)
    return at - stack
