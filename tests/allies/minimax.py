"""Best play by plain minimax: every legal choice of losses is weighed, man by man."""

from functools import cache
from itertools import product

from .brute_force import ATTACKER, DEFENDER, BruteForce, can_match


class Minimax(BruteForce):
    """A value is the attacker's chance, or its swing. `after` gives the value of what follows."""

    def __init__(self, rules, attacker, defender, sea, best_losses, goal, **options):
        super().__init__(rules, attacker, defender, sea, **options)
        self.goal = goal
        self.chooses = [best_losses in (side, "both") for side in ("attacker", "defender")]
        self.start = tuple(
            tuple(sorted(man._replace(turn=0, kept=False) for man in side)) if chooses else side
            for side, chooses in zip(self.start, self.chooses, strict=True)
        )
        self.choices, self.after_round = cache(self.choices), cache(self.after_round)

    def every_choice(self, side, hits):
        """As many hits as possible are placed, and as few as that allows on those lost last."""
        present = self.present(side)
        found = {}
        for damage in product(*(range(1 + man.life * (man in present)) for man in side)):
            struck = [man for man, n in zip(side, damage, strict=True) for _ in range(n)]
            if len(struck) <= len(hits) and can_match([man.name for man in struck], hits):
                left = [m._replace(life=m.life - n) for m, n in zip(side, damage, strict=True)]
                flaws = -len(struck), sum(self.has(man, "lost_last") for man in struck)
                found.setdefault(flaws, set()).add(self.renamed(side, left))
        return found[min(found)]

    def renamed(self, side, left):
        """Men of a kind are alike, but that those who came by sea are the first to go."""
        men = []
        for man in sorted(left, key=lambda man: -man.life):
            if man.life and not man.withdrawn:
                overland, had = (
                    sum(m.name == man.name and m.overland and not m.withdrawn for m in each)
                    for each in (side, men)
                )
                man = man._replace(overland=had < overland)
            men += [man] * (man.life > 0)
        return tuple(sorted(men))

    def choices(self, side, who, hits):
        return self.every_choice(side, hits) if self.chooses[who] else [self.lose(side, who, hits)]

    def reply(self, attackers, defenders, shots, after):
        """The defender has chosen. Now it throws, and the attacker chooses."""
        return sum(
            chance
            * max(after((left, defenders)) for left in self.choices(attackers, ATTACKER, hits))
            for hits, chance in self.volleys(tuple(shots)).items()
        )

    def through(self, state, volleys, after):
        if not volleys:
            return after(state)
        shots = volleys[0](state)
        rest = cache(lambda later: self.through(later, volleys[1:], after))
        replied = cache(lambda left: self.reply(state[0], left, shots[DEFENDER], rest))
        return sum(
            chance * min(map(replied, self.choices(state[DEFENDER], DEFENDER, hits)))
            for hits, chance in self.volleys(tuple(shots[ATTACKER])).items()
        )

    def rest_of_round(self, state, volleys, after):
        dive = self.submerge if self.rules["submerge_after_round"] else lambda state: state
        return self.through(state, volleys, lambda later: after(dive(later)))

    def at_the_first_throw(self, state):
        return state if self.rules["submerge_after_round"] else self.submerge(state)

    def whole_round(self, state, after, with_shells=False):
        state = self.at_the_first_throw(state)
        return self.rest_of_round(state, self.strike_and_fire(state, with_shells), after)

    def after_round(self, state):
        if ended := self.ending(state):
            return self.reward(ended)
        leaving = []
        if self.can_retreat(state):
            must = self.must_retreat(state)
            if must or self.options["best_retreat"]:
                is_over = not self.is_landing
                leaving = [
                    self.reward(state) if is_over else self.after_round(self.withdrawn(state))
                ]
            if must:
                return leaving[0]
        moved = self.whole_round(state, lambda at: 0 if at == state else self.after_round(at))
        return max([moved / (1 - self.round(state).get(state, 0)), *leaving])

    def reward(self, state):
        return float(self.measure(state))

    def measure(self, state):
        attackers, defenders = state = self.counted(state)
        if self.goal == "swing":
            return self.worth(state) - self.ipc(self.start[0]) + self.ipc(self.start[1])
        if self.goal == "sink" and self.has_fleet(self.start[DEFENDER]):
            return not self.has_fleet(defenders)
        if self.goal == "sink":
            return not self.alive(defenders)
        return self.succeeds(state) and (self.alive(attackers) or not self.sea)

    def has_fleet(self, side):
        ships = [m for m in side if self.has(m, "domain") == "sea" and self.has(m, "takes_hits")]
        return any(not self.has(man, "submerges") for man in ships)

    def value(self):
        def first_round(state):
            if ended := self.ending(state):
                return self.reward(ended)
            return self.whole_round(state, self.after_round, not self.rules["shells_strike_first"])

        starts = self.after_pooled_guns().items()
        return sum(p * self.through(start, self.opening(), first_round) for start, p in starts)

    def after_hits(self, who, hits, surprise):
        """The value of each force that a side can have left, in the middle of a round."""
        attackers, defenders = start = self.at_the_first_throw(self.start)
        volleys = self.strike_and_fire(start)[0 if surprise else 1 :]
        shots = volleys[0](start)

        def rest(state):
            return self.rest_of_round(state, volleys[1:], self.after_round)

        return {
            left: self.reply(attackers, left, shots[DEFENDER], rest)
            if who == DEFENDER
            else rest((left, defenders))
            for left in self.every_choice(start[who], hits)
        }
