"""Another game on the engine: slingers throw once, at chariots, and then all fight with a d10."""

from battleodds_allies.engine import Dice, Hit, Phases, Unit, lose_in_order, solve

STONE, BLOW = Hit("stone", frozenset({"chariot"})), Hit("blow")


class Skirmish:
    def units(self, side):
        return [Unit("slinger"), Unit("chariot")]

    def hits(self, phase, side):
        return [STONE] if phase == "slings" else [BLOW]

    def phases(self):
        return Phases(opening=("slings",), cycle=("melee",))

    def show(self, phase, side, forces):
        return forces[:, :0]

    def roll(self, phase, side, forces, enemy):
        slingers, chariots = forces.T
        if phase == "slings":
            return [Dice(STONE, slingers, 0.1)]
        return [Dice(BLOW, slingers, 0.2), Dice(BLOW, chariots, 0.6)]

    def survive(self, side, forces, hits):
        return lose_in_order(self.units(side), forces, hits)


endings = solve(Skirmish(), {"chariot": 1}, {"slinger": 1})
for attackers, defenders, chance in zip(*endings[:3], strict=True):
    print(f"{attackers} v {defenders}: {chance:.2%}")
