"""Blitz or roll, in words. With `stack`, attacker counts include the troop left behind."""

from dataclasses import dataclass

import battleodds_planner as planner
from battleodds import risk
from battleodds.internal.progress import Progress
from battleodds_planner.limits import MOST_BATTLE_TROOPS

from ..binning import round_step
from ..wording import counted, percent
from .phrases import listed

_MOST_ROWS = 30
# Up to so many defenders, best play is worked out in less time than a command takes to start.
_QUICK_DEFENDERS = 500
_ROLL_FIRST = "Rolling by hand first, and blitzing later,"


@dataclass(frozen=True)
class AdviceText:
    now: str
    """What to do now."""
    commit: str
    """How many troops to send."""
    chances: list[tuple[str, str]]
    """Each way of playing, with its chance."""
    switch: str
    """Introduces `switch_rows`. Empty if there is no switch to wait for."""
    switch_rows: list[tuple[str, str]]
    """Defenders left, and the fewest attackers with which to blitz."""
    notes: list[str]


def advice_text(
    odds: risk.Odds, advice: planner.Advice, stack: bool = False, full: bool = False
) -> AdviceText:
    """`full` gives a row for every number of defenders, however many that is.

    >>> odds = risk.load()
    >>> advice_text(odds, planner.blitz_or_roll(odds, 15, 20)).now
    'Roll by hand for now: that wins 37.66%, and a blitz at once 21.99%.'
    """
    best = percent(advice.win_chance, certain_possible=advice.blitzing_chance == 1)
    blitzing = percent(advice.blitzing_chance)
    chances = [
        ("Best play", best),
        ("Blitz at once", blitzing),
        ("Roll to the end", percent(advice.rolling_chance, certain_possible=False)),
    ]
    commit = _commit(odds, advice, stack)
    if advice.blitz_now:
        why = "you cannot lose" if advice.win_chance == 1 else "rolling first would gain nothing"
        return AdviceText(f"Blitz now: {why}.", commit, chances, "", [], [])

    now = f"Roll by hand for now: that wins {best}, and a blitz at once {blitzing}."
    if advice.win_chance < 1e-4:
        now = "This is all but hopeless. If you must attack, roll by hand."
    within_reach = {
        defenders: fewest
        for defenders, fewest in enumerate(advice.blitz_from)
        if fewest and fewest <= advice.attackers
    }
    if not within_reach:
        return AdviceText(now, commit, chances, "Never blitz: roll to the end.", [], [])
    step = 1 if full else round_step(len(within_reach) / _MOST_ROWS)
    rows = [
        (f"{defenders:,}", f"{fewest + stack:,}")
        for defenders, fewest in reversed(within_reach.items())
        if not defenders % step or defenders == max(within_reach)
    ]
    notes = []
    if step > 1:
        notes.append(f"The rows go in steps of {step}. Ask again when you are near one.")
    if advice.exceptions:
        positions = [f"{a + stack:,} v {d:,}" for a, d in reversed(advice.exceptions)]
        notes.append(f"But keep rolling at {listed(positions, most=None if full else 12)}.")
    switch = "After each roll, blitz if you have at least the attackers in this table."
    return AdviceText(now, commit, chances, switch, rows, notes)


def _commit(odds: risk.Odds, advice: planner.Advice, stack: bool) -> str:
    if advice.commit == advice.attackers:
        return "Commit every attacker."
    fewer, all_in = (
        odds.battle(army, advice.defenders, advice.balanced).attacker_losses.mean()
        for army in (advice.commit, advice.attackers)
    )
    spared = advice.attackers - advice.commit
    loses = f"loses {fewer:,.2f} on average"
    against = f", against {all_in:,.2f} for the whole army" if all_in - fewer >= 0.01 else ""
    return (
        f"Commit {counted(advice.commit + stack, 'attacker')} and hold back {spared:,}: "
        f"that is certain too, and {loses}{against}."
    )


def roll_first_hint(
    odds: risk.Odds, attackers: int, defenders: int, progress: Progress | None = None
) -> str | None:
    """A sentence to go beside a Balanced Blitz chance, if rolling by hand first is better.

    >>> roll_first_hint(risk.load(), 5, 10)
    'Rolling by hand first, and blitzing later, wins 13.42%.'
    """
    rolling, blitzing = (odds.win_chance(attackers, defenders, dice) for dice in (False, True))
    if blitzing == 1 or not rolling:
        return None
    if defenders <= _QUICK_DEFENDERS and attackers <= MOST_BATTLE_TROOPS:
        advice = planner.blitz_or_roll(odds, attackers, defenders, progress=progress)
        best = percent(advice.win_chance, certain_possible=False)
        return None if advice.blitz_now else f"{_ROLL_FIRST} wins {best}."
    if rolling > blitzing:
        return f"Rolling by hand is better: it wins {percent(rolling, certain_possible=False)}."
    # With large armies the choice hangs on the fair chance alone, and more rolls to come only add
    # to the worth of waiting. So a chance at which a smaller battle is rolled is one to roll at.
    fewer = min(defenders, _QUICK_DEFENDERS)
    blitz_from = planner.blitz_or_roll(odds, 1, fewer, progress=progress).blitz_from[fewer]
    if blitz_from and rolling <= odds.win_chance(blitz_from - 1, fewer):
        return f"{_ROLL_FIRST} wins more often."
    return None
