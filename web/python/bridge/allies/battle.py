"""A battle, with its rounds or with what follows it: further waves, or a counterattack."""

import battleodds_allies as allies
from battleodds.internal.progress import Progress
from battleodds_frontend.allies.battle import battle_report, round_sections
from battleodds_frontend.allies.series import trade_report, waves_report
from battleodds_frontend.report import Report

from ..reading import Reading
from ..shapes import Json
from .form import read_battle, read_plan


def odds(question: Json, progress: Progress) -> Report:
    asked = read_battle(question)
    return battle_report(allies.battle(**asked, progress=progress), asked["ruleset"], full=True)


def rounds(question: Json, progress: Progress) -> Report:
    summaries = allies.by_round(**read_battle(question), progress=progress)
    return Report("", [], round_sections(summaries))


def waves(question: Json, progress: Progress) -> Report:
    with Reading() as read:
        asked = read_plan(read, question)
    chart = question.get("chart", False)
    result = allies.waves(asked.pop("attacker"), **asked, progress=progress, distributions=chart)
    return waves_report(result, asked["ruleset"], True, chart)


def trade(question: Json, progress: Progress) -> Report:
    with Reading() as read:
        asked = read_plan(read, question)
    chart = question.get("chart", False)
    result = allies.trade(**asked, progress=progress, distributions=chart)
    return trade_report(result, asked["ruleset"], True, chart)
