"""The rules played out soldier by soldier and die by die. It shares no code with the calculator.

`rules` is a ruleset as plain data. A side is a sorted tuple of `Man`, and a state a pair of sides.
"""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

ATTACKER, DEFENDER = 0, 1


class Man(NamedTuple):
    name: str
    life: int
    kept: bool = False
    submerged: bool = False


def can_match(victims, hits):
    """Whether each victim can have a hit of its own. A hit is the set of names it can strike."""
    victim_of = {}

    def give_hit(victim, tried):
        for hit, targets in enumerate(hits):
            if victims[victim] in targets and hit not in tried:
                tried.add(hit)
                if hit not in victim_of or give_hit(victim_of[hit], tried):
                    victim_of[hit] = victim
                    return True
        return False

    return all(give_hit(victim, set()) for victim in range(len(victims)))


def then(chances, step):
    """Follow each state by the chances that `step` gives for it."""
    after = defaultdict(float)
    for state, chance in chances.items():
        for later, more in step(state).items():
            after[later] += chance * more
    return after


def named(side, rules):
    hit_points = {name: unit["hit_points"] for name, unit in rules["units"].items()}
    return Counter("damaged_" * (hit_points[man.name] - man.life) + man.name for man in side)


class BruteForce:
    def __init__(self, rules, attacker, defender, sea, **options):
        self.rules, self.units, self.faces = rules, rules["units"], rules["faces"]
        self.sea, self.options = sea, defaultdict(lambda: None, options)
        place = "sea" if sea else "land"
        self.orders = [
            [*options.get("attacker_order", []), *rules["order"][f"{place}_attack"]],
            [*options.get("defender_order", []), *rules["order"][f"{place}_defence"]],
        ]
        attackers, defenders = self.muster(attacker), self.muster(defender)
        on_land = [man for man in attackers if self.units[man.name]["domain"] == "land"]
        if self.options["keep_land_unit"] and on_land:
            last = max(on_land, key=lambda man: (*self.rank(man, ATTACKER), man.life))
            attackers[attackers.index(last)] = last._replace(kept=True)
        self.start = tuple(sorted(attackers)), tuple(sorted(defenders))

        ships = sorted(
            self.units[man.name]["bombard"] for man in self.muster(options.get("bombard", {}))
        )
        self.shells = ships[::-1][: options.get("landed_units", len(on_land))]
        for method in ("lose", "round", "press_on", "worth_of_pressing", "volleys"):
            setattr(self, method, cache(getattr(self, method)))

    def muster(self, force):
        men = []
        for name, count in force.items():
            unit = name.replace("damaged_", "")
            men += [Man(unit, self.units[unit]["hit_points"] - name.count("damaged_"))] * count
        return men

    def has(self, man, ability):
        return self.units[man.name][ability]

    def present(self, side):
        return [man for man in side if not man.submerged and self.has(man, "takes_hits")]

    def detects(self, side):
        return any(self.has(man, "detects") for man in self.present(side))

    def rank(self, man, who):
        return self.has(man, "lost_last"), self.orders[who].index(man.name)

    # Losses

    def lose(self, side, who, hits):
        """Go down the list of hit points, taking each one that the hits can still pay for."""
        points = [
            (
                self.has(man, "lost_last"),
                life == 1,
                life == 1 and man.kept,
                self.rank(man, who),
                -life,
                place,
            )
            for place, man in enumerate(side)
            if man in self.present(side)
            for life in range(1, man.life + 1)
        ]
        struck = []
        for *_, place in sorted(points):
            if can_match([side[each].name for each in [*struck, place]], hits):
                struck.append(place)
        left = [man._replace(life=man.life - struck.count(place)) for place, man in enumerate(side)]
        return tuple(sorted(man for man in left if man.life))

    # Dice

    def values(self, side, who):
        """The value of each man present, with support."""
        men = self.present(side)
        value, supports = (
            ("attack", "supports") if who == ATTACKER else ("defence", "supports_in_defence")
        )
        offers = [
            (-bonus, len(self.has(giver, supports)), giver.name, turn, place, taker)
            for place, giver in enumerate(men)
            for turn, (taker, bonus) in enumerate(self.has(giver, supports).items())
        ]
        bonuses, busy = {}, set()
        for bonus, *_, giver, taker in sorted(offers):
            free = [
                place for place, man in enumerate(men) if man.name == taker and place not in bonuses
            ]
            if free and giver not in busy:
                busy.add(giver)
                bonuses[free[0]] = -bonus
        return [
            (man, min(self.faces, self.has(man, value) + bonuses.get(place, 0)))
            for place, man in enumerate(men)
        ]

    def targets(self, man, side):
        """The names of all the units of this kind of battle that a man can strike."""
        is_blind = self.has(man, "domain") == "air" and not self.detects(side)
        return frozenset(
            name
            for name, unit in self.units.items()
            if unit["domain"] in ("air", "sea" if self.sea else "land")
            and (unit["domain"] != "air" or self.has(man, "hits_aircraft"))
            and not (unit["evades_aircraft"] and is_blind)
        )

    def volleys(self, shots, low_luck):
        """The chance of each collection of hits, from (targets, value) shots."""
        if low_luck:
            pools = Counter()
            for targets, value in shots:
                pools[targets] += value
            shots = [
                (targets, value)
                for targets, total in pools.items()
                for value in [self.faces] * (total // self.faces) + [total % self.faces]
            ]
        chances = {(): 1.0}
        for targets, value in shots:
            hit, miss = value / self.faces, (self.faces - value) / self.faces
            after = defaultdict(float)
            for hits, chance in chances.items():
                after[tuple(sorted([*hits, targets], key=sorted))] += chance * hit
                after[hits] += chance * miss
            chances = {hits: chance for hits, chance in after.items() if chance}
        return chances

    def exchange(self, state, shots, low_luck):
        """Both sides fire `shots[who]` at once."""
        left = [defaultdict(float), defaultdict(float)]
        for who in (ATTACKER, DEFENDER):
            for hits, chance in self.volleys(tuple(shots[1 - who]), low_luck).items():
                left[who][self.lose(state[who], who, hits)] += chance
        return {(a, d): p * q for a, p in left[ATTACKER].items() for d, q in left[DEFENDER].items()}

    # Phases

    def anti_air(self):
        defenders = self.start[DEFENDER]
        chances = {self.start: 1.0}
        if not self.options["lone_aa_fires"] and not any(self.has(m, "defence") for m in defenders):
            return chances
        low_luck = self.options.get("low_luck_aa", self.options["low_luck"])
        guns = [self.units[man.name] for man in defenders if self.has(man, "anti_air")]
        flying = frozenset(name for name, unit in self.units.items() if unit["domain"] == "air")

        def fire(targets, values):
            def step(state):
                planes = sum(man.name in targets for man in state[ATTACKER])
                shots = [(targets, value) for value in sorted(values, reverse=True)[:planes]]
                return self.exchange(state, [[], shots], low_luck)

            return step

        if best := max(
            (gun["anti_air"] for gun in guns if gun["anti_air_shots"] == "each"), default=0
        ):
            for name in flying:
                chances = then(chances, fire(frozenset([name]), [best] * len(self.start[ATTACKER])))
        counted = [gun for gun in guns if gun["anti_air_shots"] != "each"]
        values = [gun["anti_air"] for gun in counted for _ in range(gun["anti_air_shots"])]
        return then(chances, fire(flying, values))

    def round(self, state, shells=()):
        def submerged(who):
            wants = self.options[("attacker_submerge", "defender_submerge")[who]]
            if not wants or self.detects(state[1 - who]):
                return state[who]
            diving = [man for man in self.present(state[who]) if self.has(man, "submerges")]
            return tuple(
                sorted(m._replace(submerged=m.submerged or m in diving) for m in state[who])
            )

        surfaced = submerged(ATTACKER), submerged(DEFENDER)
        may_strike = [not self.detects(surfaced[1 - who]) for who in (ATTACKER, DEFENDER)]

        def fire(state, is_strike):
            shots = [
                [
                    (self.targets(man, side), value)
                    for man, value in self.values(side, who)
                    if (self.has(man, "first_strike") and may_strike[who]) == is_strike
                ]
                for who, side in enumerate(state)
            ]
            if not is_strike:
                ashore = frozenset(n for n, unit in self.units.items() if unit["domain"] != "sea")
                shots[ATTACKER] += [(ashore, value) for value in shells]
            return self.exchange(state, shots, self.options["low_luck"])

        return then(fire(surfaced, True), lambda state: fire(state, False))

    def in_reach(self, state, who):
        """The enemies that a side can hit."""
        shooters = [man for man, value in self.values(state[who], who) if value]
        return [
            enemy
            for enemy in self.present(state[1 - who])
            if any(enemy.name in self.targets(man, state[who]) for man in shooters)
        ]

    def ending(self, state):
        """The last state, if no more dice are to be thrown."""
        doomed = self.in_reach(state, ATTACKER)
        if self.in_reach(state, DEFENDER) or any(self.has(man, "defence") for man in doomed):
            return None
        return state[ATTACKER], tuple(man for man in state[DEFENDER] if man not in doomed)

    # The whole battle

    def ipc(self, side):
        return sum(self.has(man, "cost") for man in side)

    def alive(self, side):
        return any(self.has(man, "takes_hits") for man in side)

    def captures(self, state):
        on_land = any(self.has(man, "domain") == "land" for man in state[ATTACKER])
        return on_land and not self.alive(state[DEFENDER])

    def worth(self, state):
        prize = self.captures(state) * (self.options["territory_value"] or 0)
        return self.ipc(state[ATTACKER]) - self.ipc(state[DEFENDER]) + prize

    def changes(self, state):
        """The next different state."""
        moves = {later: chance for later, chance in self.round(state).items() if later != state}
        return {later: chance / sum(moves.values()) for later, chance in moves.items()}

    def worth_of_pressing(self, state):
        def best(later):
            if ended := self.ending(later):
                return self.worth(ended)
            return max(self.worth(later), self.worth_of_pressing(later))

        return sum(chance * best(later) for later, chance in self.changes(state).items())

    def retreats(self, state):
        if self.options["best_retreat"]:
            return self.worth(state) > self.worth_of_pressing(state) + 1e-9
        return len(self.present(state[ATTACKER])) <= (self.options["retreat_at"] or 0)

    def press_on(self, state, rounds):
        """The chance of each (last state, whether the attacker left), from the end of a round."""
        if ended := self.ending(state):
            return {(ended, False): 1.0}
        if rounds == 0 or self.retreats(state):
            return {(state, True): 1.0}
        if rounds is None:
            return then(self.changes(state), lambda later: self.press_on(later, None))
        return then(self.round(state), lambda later: self.press_on(later, rounds - 1))

    def solve(self, rounds=None):
        rounds = rounds or self.options["rounds"]

        def first_round(state):
            return {state: 1.0} if self.ending(state) else self.round(state, tuple(self.shells))

        chances = then(self.anti_air(), first_round)
        return then(chances, lambda state: self.press_on(state, rounds and rounds - 1))

    def verdict(self, state, left):
        attacker, defender = map(self.alive, state)
        if attacker and defender:
            return "retreated" if left else "stalemate"
        if attacker:
            return "attacker_wins"
        return (
            "defender_wins"
            if defender or not self.alive(self.start[DEFENDER])
            else "both_destroyed"
        )
