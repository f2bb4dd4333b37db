"""One battle, and its rounds."""

import battleodds_allies as allies
from battleodds.internal.progress import Progress
from battleodds_frontend.binning import bins

from ..shapes import MOST_BARS, Json
from .form import read_battle

_LIKELIEST = 8
_VERDICTS = (
    "attacker_wins", "defender_wins", "both_destroyed", "attacker_captures",
    "unresolved", "retreated", "stalemate", "pruned",
)  # fmt: skip
_MEANS = ("attacker_ipc_lost", "defender_ipc_lost", "ipc_swing")


def odds(question: Json, progress: Progress) -> Json:
    result = allies.battle(**read_battle(question), progress=progress)
    rule = [
        {"attackers": line.attackers, "condition": line.condition, "chance": line.chance}
        for line in sorted(result.retreat_rule or (), key=lambda line: -line.chance)
    ]
    return {
        "sea": result.sea,
        **{name: getattr(result, name) for name in _VERDICTS},
        **{name: getattr(result, name).mean() for name in _MEANS},
        "swing_bins": bins(result.ipc_swing, MOST_BARS),
        "outcomes": [outcome.to_dict() for outcome in result.outcomes[:_LIKELIEST]],
        "retreat_rule": rule,
    }


def rounds(question: Json, progress: Progress) -> Json:
    summaries = allies.by_round(**read_battle(question), progress=progress)
    return {"rounds": [summary.to_dict() for summary in summaries]}
