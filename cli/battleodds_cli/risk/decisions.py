"""What the commands that weigh a decision share.

They import the planner only when they run, so that the plain odds never wait for it.
"""

import shlex
from collections.abc import Sequence

from battleodds import InputError, risk
from battleodds.internal.risk.territories import defenders_of
from battleodds_frontend.report import Text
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


def rolling_hint(
    game: Game, attackers: int, territories: Sequence[int | risk.Territory], typed: Sequence[str]
) -> list[Text]:
    """What to say beside a Balanced Blitz chance, if anything."""
    if not game.balanced:
        return []
    from battleodds_frontend.planner.advice import roll_first_hint
    from battleodds_planner.limits import MOST_BATTLE_TROOPS

    hint = roll_first_hint(game.odds, attackers, territories)
    if hint and max(attackers, *map(defenders_of, territories)) <= MOST_BATTLE_TROOPS:
        command = f"battleodds risk advise {game.shown(attackers)} {shlex.join(typed)}"
        hint += f" To see how, run `{command}` with the same rules{' and --stack' * game.stack}."
    return [Text(hint)] if hint else []
