"""Several stacks on one territory, and the next player's reply."""

from collections.abc import Sequence

import battleodds_planner as planner
from battleodds.internal.progress import Progress, stretch

from ..report import Facts, Histogram, Part, Report, Section, Table, Text, chance
from ..risk import ladder
from ..risk.battle import LABELS, mean_troops
from ..risk.game import Game, won_or_lost
from ..wording import counted


def combined_report(game: Game, attack: planner.Combined, full: bool = False) -> Report:
    """In `full` it has the attacker's losses too."""
    stacks, order = (
        [f"{game.shown(stack):,}" for stack in each] for each in (attack.attackers, attack.order)
    )
    first = "one stack, then the next" if len(set(order)) == 1 else ", then ".join(order)
    aim = " That is the best order for holding on." * (
        attack.counter is not None and len(set(order)) > 1
    )
    takers = [
        (stack, chance(f"taken_by_{place}", taken, colour="attacker", certain=game.balanced))
        for place, (stack, taken) in enumerate(zip(order, attack.capture_chances, strict=True), 1)
    ]
    means = [
        mean_troops("attacker_losses", attack.attacker_losses, "Attacker"),
        mean_troops("defender_losses", attack.defender_losses, "Defender"),
    ]
    lost = Histogram("Attackers lost", attack.attacker_losses, game.balanced, "attacker")
    return Report(
        f"{' + '.join(stacks)} attackers v {counted(attack.defenders, 'defender')}",
        [
            won_or_lost("win_chance", attack.win_chance, LABELS, game.balanced, attack.loss_chance),
            *holding(game, attack),
            Text(f"Each fights to its end.{aim}", f"Attack with {first}."),
        ],
        [
            Section("Who takes it", [Table(">>", ["Stack", "Takes it"], takers, "bars")]),
            Section("Mean losses", [Facts(means)]),
            *[Section(lost.axis, [lost])] * full,
        ],
        given=game.given,
        abridged=not full,
    )


def holding(game: Game, attack: planner.Combined) -> list[Part]:
    """The chance of still holding the territory after a counterattack, if there is one."""
    if attack.counter is None or attack.hold_chance is None:
        return []
    label = f"Takes it, and holds it against {game.shown(attack.counter):,}"
    return [Facts([chance("hold_chance", attack.hold_chance, label, certain=game.balanced)])]


def rungs_beside(
    game: Game, stacks: Sequence[int], defenders: int, target: float | None, progress: Progress
) -> list[ladder.Rung]:
    """The troops of one more stack, for a target or for the usual ones: 0 if none is needed."""
    targets = ladder.targets(game.balanced) if target is None else [target]

    def rung(wanted: float) -> ladder.Rung:
        done = targets.index(wanted)
        part = stretch(progress, done / len(targets), (done + 1) / len(targets))
        troops = planner.troops_needed(
            game.odds, defenders, wanted, stacks, game.balanced, progress=part
        )
        attack = planner.combined(
            game.odds, filter(None, [*stacks, troops]), defenders, game.balanced
        )
        return ladder.Rung(wanted, troops and game.shown(troops), attack.win_chance)

    return ladder.ladder(rung, game.balanced) if target is None else [rung(target)]
