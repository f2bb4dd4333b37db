"""Blitz or roll."""

from collections.abc import Sequence
from dataclasses import replace

import battleodds_planner as planner
from battleodds import risk
from battleodds.internal.names import listed
from battleodds.internal.progress import Progress
from battleodds.internal.risk.territories import defenders_of
from battleodds_planner.limits import MOST_BATTLE_TROOPS

from ..binning import round_step
from ..report import Facts, Part, Report, Section, Table, Text, chance
from ..risk.game import Game
from ..wording import counted, percent

_MOST_ROWS, _MOST_COLUMNS = 30, 5
# Up to so many defenders, best play is worked out in less time than a command takes to start.
_QUICK_DEFENDERS = 500
_QUICK_PATH = 5_000  # likewise, attackers times all the defenders
_ROLL_FIRST = "Rolling by hand first, and blitzing later,"


def advice_report(game: Game, advice: planner.Advice, full: bool = False) -> Report:
    """`full` gives a row for every number of defenders, however many that is."""
    is_won = advice.blitzing_chance == 1
    best = chance("best_play_chance", advice.win_chance, "Best play", certain=is_won)
    blitzing = chance("blitzing_chance", advice.blitzing_chance, "Blitz at once")
    rolling = chance("rolling_chance", advice.rolling_chance, "Roll to the end", certain=False)
    now = f"Roll by hand for now: that wins {best.text}, and a blitz at once {blitzing.text}."
    if advice.blitz_now and advice.onward and _beats_blitzing(advice):
        now = f"Blitz the first territory now, and then go by the table: that wins {best.text}."
    elif advice.blitz_now:
        now = f"Blitz now: {'you cannot lose' if is_won else 'rolling first would gain nothing'}."
    elif advice.win_chance < 1e-4:
        now = "This is all but hopeless. If you must attack, roll by hand."
    title = game.title(advice.attackers, advice.defenders)
    if advice.onward:
        path = " ".join(f"{each.defenders:,}" for each in _battles(advice))
        title = f"{counted(game.shown(advice.attackers), 'attacker')} along the path {path}"
        blitzing = replace(blitzing, label="Blitz every battle")
    is_settled = advice.blitz_now and (is_won or not advice.onward)
    later = [] if is_settled else _when_to_blitz(game, advice, full)
    return Report(
        title,
        [Text(_commit(game.odds, advice, game.stack), now), Facts([best, blitzing, rolling])],
        [Section("When to blitz", later)] if later else [],
        given=game.given,
        abridged=bool(later) and later != _when_to_blitz(game, advice, full=True),
    )


def _battles(advice: planner.Advice) -> list[planner.Switch]:
    first = planner.Switch(advice.defenders, advice.rules, advice.blitz_from, advice.exceptions)
    return [first, *advice.onward]


def _when_to_blitz(game: Game, advice: planner.Advice, full: bool) -> list[Part]:
    battles = _battles(advice)[: None if full else _MOST_COLUMNS]
    columns = [
        {
            defenders: f"{game.shown(fewest):,}"
            for defenders, fewest in enumerate(battle.blitz_from)
            if fewest and fewest <= advice.attackers
        }
        for battle in battles
    ]
    within_reach = sorted(set().union(*columns), reverse=True)
    if not within_reach:
        return [
            Text(f"Never blitz{' these' * (len(battles) <= len(advice.onward))}: roll to the end.")
        ]
    step = 1 if full else round_step(len(within_reach) / _MOST_ROWS)
    rows = [
        [
            f"{defenders:,}",
            *(
                column.get(defenders, "roll" if defenders <= battle.defenders else "")
                for column, battle in zip(columns, battles, strict=True)
            ),
        ]
        for defenders in within_reach
        if not defenders % step or defenders == within_reach[0]
    ]
    headings = [f"Territory {place + 1}" for place in range(len(battles))]
    when = "Before each battle and after each roll" if advice.onward else "After each roll"
    parts: list[Part] = [
        Text(f"{when}, blitz if you have at least the attackers in this table."),
        Table(
            ">" * len(rows[0]),
            ["Defenders left", *(headings if advice.onward else ["Attackers"])],
            rows,
        ),
    ]
    if step > 1:
        parts.append(Text(f"The rows go in steps of {step}. Ask again when you are near one."))
    for heading, battle in zip(headings, battles, strict=True):
        if positions := [f"{game.shown(a):,} v {d:,}" for a, d in reversed(battle.exceptions)]:
            where = f" in {heading.lower()}" * bool(advice.onward)
            places = listed(positions, most=None if full else 12)
            parts.append(Text(f"But keep rolling{where} at {places}."))
    return parts


def _commit(odds: risk.Odds, advice: planner.Advice, stack: bool) -> str:
    if advice.commit == advice.attackers:
        return "Commit every attacker."
    fewer, all_in = (
        odds.battle(army, advice.defenders, advice.balanced).attacker_losses.mean()
        for army in (advice.commit, advice.attackers)
    )
    # As an attack limit counts them.
    spared = (
        f"{advice.attackers - advice.commit + stack:,}{', counting the one that stays' * stack}"
    )
    loses = f"loses {fewer:,.2f} on average"
    against = f", against {all_in:,.2f} for the whole army" if all_in - fewer >= 0.01 else ""
    return (
        f"Commit {counted(advice.commit, 'attacker')} and hold back {spared}: "
        f"that is certain too, and {loses}{against}."
    )


def roll_first_hint(
    odds: risk.Odds,
    attackers: int,
    territories: Sequence[int | risk.Territory],
    progress: Progress | None = None,
) -> str | None:
    """A sentence to go beside a Balanced Blitz chance, if rolling by hand first is better.

    >>> roll_first_hint(risk.load(), 5, [10])
    'Rolling by hand first, and blitzing later, wins 13.42%.'
    >>> roll_first_hint(risk.load(), 12, [5, 5, risk.Territory(3, capital=True)])
    'Rolling by hand at the right times wins 44.53%.'
    """
    defenders = [defenders_of(each) for each in territories]
    if len(territories) == 1:
        return _hint_for_one(odds.against(territories[0]), attackers, defenders[0], progress)
    if not 0 < attackers * sum(defenders) <= _QUICK_PATH or 0 in defenders:
        return None
    advice = planner.blitz_or_roll(odds, attackers, territories, progress=progress)
    best = percent(advice.win_chance, certain_possible=False)
    return f"Rolling by hand at the right times wins {best}." if _beats_blitzing(advice) else None


def _beats_blitzing(advice: planner.Advice) -> bool:
    """By enough to show."""
    return advice.win_chance > advice.blitzing_chance + 5e-5


def _hint_for_one(
    odds: risk.Odds, attackers: int, defenders: int, progress: Progress | None
) -> str | None:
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
