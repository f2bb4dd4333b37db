"""A bombing raid."""

import battleodds_allies as allies
from battleodds import InputError
from battleodds.internal.progress import Progress
from battleodds_allies.internal import kind_of
from battleodds_frontend.allies.raids import raid_report
from battleodds_frontend.report import Report

from ..reading import Reading
from ..shapes import Json
from .form import read_force
from .house import read_ruleset

_MOST_CAP = 1_000_000


def odds(question: Json, _: Progress) -> Report:
    ruleset, options = read_ruleset(question), question["options"]
    if not ruleset.raids:
        raise InputError("these rules have no bombing raids, so choose another edition", "ruleset")
    with Reading() as read:
        has_bomber = any(ruleset.units[kind_of(p)].bombs for p in question["attacker"])
        if not has_bomber:
            read.want("the raid’s bombers")
        raiders = read_force(read, "attacker", question["attacker"])
        interceptors = read_force(read, "interceptors", question["defender"])
        typed = question["cap"].strip()
        cap = read.count("cap", "the most damage", typed, 0, _MOST_CAP) if typed else None
    technologies = {name: options.get(name) for name in ("attacker_tech", "defender_tech")}
    result = allies.raid(raiders, interceptors, cap, ruleset, question["anti_air"], **technologies)
    return raid_report(result, ruleset, full=True)
