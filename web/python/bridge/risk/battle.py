"""A battle or a path, and the troops that it needs. An attack limit holds along a whole path."""

from dataclasses import replace

from battleodds.internal.progress import Progress
from battleodds_frontend.report import Report, Text
from battleodds_frontend.risk.battle import LABELS, battle_report, path_report
from battleodds_frontend.risk.game import won_or_lost
from battleodds_frontend.risk.ladder import ladder_report, ladder_to_take, rung_to_take
from battleodds_frontend.typed import parse_chance

from ..reading import Reading
from ..shapes import Json
from .form import read_attack, read_target


def odds(question: Json, progress: Progress) -> Report:
    """A path's report, or a battle's headline alone, which takes no time at any size."""
    target, attackers, spared = read_attack(question, progress)
    game, fighting = target.game, attackers - spared
    if not target.onward:
        chance = game.odds.win_chance(fighting, target.defenders, game.balanced)
        return Report("", [won_or_lost("win_chance", chance, LABELS, game.balanced)])
    path = game.odds.path(fighting, target.territories, game.balanced, progress=progress)
    typed = [text.removesuffix(":plain") for text in question["territories"]]
    report = path_report(game, path, ["", *typed], full=True)
    note = "The attack limit holds in every battle. Those that it holds back do not arrive."
    return replace(report, headline=[*report.headline, *[Text(note, aside=True)] * bool(spared)])


def losses(question: Json, progress: Progress) -> Report:
    """The whole report of the first battle."""
    (game, defenders, *_), attackers, spared = read_attack(question, progress)
    return battle_report(game, game.odds.battle(attackers, defenders, game.balanced, spared))


def needed(question: Json, progress: Progress) -> Report:
    """For the question's `chance`, or else for the usual ones."""
    with Reading() as read, read.field("chance"):
        target = read_target(read, question, progress)
        chance = parse_chance(question["chance"]) if "chance" in question else None
    game, stops = target.game, target.territories
    if chance is None:
        rungs = ladder_to_take(game.odds, stops, game.balanced, target.idle, progress)
    else:
        rungs = [rung_to_take(game.odds, stops, chance, game.balanced, target.idle, progress)]
    return ladder_report(game, "Attackers needed", rungs)
