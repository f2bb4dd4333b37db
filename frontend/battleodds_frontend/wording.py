"""Numbers in words, for either game."""


def percent(chance: float, *, certain_possible: bool = True, places: int = 2) -> str:
    """Show a chance without ever rounding it to 0% or 100%.

    Where nothing is certain, as with fair Risk dice, even 0.0 and 1.0 are only roundings.
    """
    if certain_possible and chance in (0, 1):
        return f"{chance:.0%}"
    step = 10.0**-places
    if 100 * chance < step:
        return f"<{step:.{places}f}%"
    if 100 * chance > 100 - step:
        return f">{100 - step:.{places}f}%"
    return f"{chance:.{places}%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
