"""A battle, with its rounds or with what follows it: further waves, or a counterattack."""

import battleodds_allies as allies
from battleodds.internal.progress import Progress
from battleodds_allies.internal import OPTIONS
from battleodds_frontend.allies.battle import battle_report, round_sections
from battleodds_frontend.allies.series import trade_report, waves_report
from battleodds_frontend.report import Report

from ..reading import Reading
from ..shapes import Json
from .form import read_battle, read_counter, read_first, read_force, read_options


def odds(question: Json, progress: Progress) -> Report:
    asked = read_battle(question)
    return battle_report(allies.battle(**asked, progress=progress), asked["ruleset"], full=True)


def rounds(question: Json, progress: Progress) -> Report:
    summaries = allies.by_round(**read_battle(question), progress=progress)
    return Report("", [], round_sections(summaries))


def waves(question: Json, progress: Progress) -> Report:
    """The attacker's options in the form are each wave's own, as a wave may be an ally's."""
    with Reading() as read:
        shared = read_first(read, question)
        later = [
            allies.Wave(
                read_force(read, wave["name"], wave["attacker"], f"the units of wave {number}"),
                **read_options(read, wave),
            )
            for number, wave in enumerate(question["waves"], 2)
        ]
    own = [name for name in shared if name in OPTIONS and OPTIONS[name].side == "attacker"]
    first = allies.Wave(shared.pop("attacker"), **{name: shared.pop(name) for name in own})
    chart = question.get("chart", False)
    result = allies.waves([first, *later], **shared, progress=progress, distributions=chart)
    return waves_report(result, shared["ruleset"], True, chart)


def trade(question: Json, progress: Progress) -> Report:
    with Reading() as read:
        asked = read_first(read, question) | read_counter(read, question["counter"])
    chart = question.get("chart", False)
    result = allies.trade(**asked, progress=progress, distributions=chart)
    return trade_report(result, asked["ruleset"], True, chart)
