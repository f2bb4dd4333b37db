"""What the commands that weigh a decision share.

They import the planner only when they run, so that the plain odds never wait for it.
"""

import click

from battleodds import InputError
from battleodds_frontend.risk.stacks import attacking
from battleodds_frontend.wording import counted

from .game import Game

full_option = click.option("--full", is_flag=True, help="Print every case, however long or rare.")


def battle_title(attackers: int, defenders: int) -> str:
    return f"{counted(attackers, 'attacker')} v {counted(defenders, 'defender')}"


def free_attackers(game: Game, typed: int) -> int:
    """The planner's count for the attackers of one battle."""
    from battleodds_planner.limits import MOST_BATTLE_TROOPS

    return attacking(typed, game.stack, most=MOST_BATTLE_TROOPS)


def refuse_balanced(game: Game, choice: str) -> None:
    if game.balanced:
        raise InputError(
            f"{choice} needs dice rolled by hand, which are always fair; leave out --balanced",
            "balanced",
        )
