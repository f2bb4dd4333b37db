"""What the commands that weigh a decision share.

They import the planner only when they run, so that the plain odds never wait for it.
"""

from battleodds import InputError
from battleodds_frontend.risk.game import Game
from battleodds_frontend.risk.stacks import attacking


def free_attackers(game: Game, typed: int, name: str = "attackers") -> int:
    """The planner's count for the attackers of one battle."""
    from battleodds_planner.limits import MOST_BATTLE_TROOPS

    return attacking(typed, game.stack, most=MOST_BATTLE_TROOPS, name=name)


def refuse_balanced(game: Game, choice: str) -> None:
    if game.balanced:
        raise InputError(
            f"{choice} needs dice rolled by hand, which are always fair; leave out --balanced",
            "balanced",
        )
