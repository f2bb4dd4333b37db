"""The rules played out soldier by soldier and die by die. It shares no code with the calculator.

`rules` is a ruleset as plain data. A side is a sorted tuple of `Man`, and a state a pair of sides.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

ATTACKER, DEFENDER = 0, 1


class Man(NamedTuple):
    name: str
    life: int
    turn: int = 0  # the entry of the order of loss that he falls under
    overland: bool = True
    kept: bool = False
    submerged: bool = False
    withdrawn: bool = False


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
    """Forces map units to counts, and orders of loss are lists such as ["2 tank"]."""

    def __init__(self, rules, attacker, defender, sea, **options):
        self.rules, self.units, self.faces = rules, rules["units"], rules["faces"]
        defaults = {name: rules[name] for name in ("low_luck", "lone_aa_fires")}
        self.sea, self.options = sea, defaultdict(lambda: None, defaults | options)
        place = "sea" if sea else "land"
        self.orders = [
            [entry.split() for entry in [*options.get(f"{side}_order", []), *rules["order"][role]]]
            for side, role in [("attacker", f"{place}_attack"), ("defender", f"{place}_defence")]
        ]
        attackers = self.come_ashore(self.muster(attacker))
        attackers, defenders = self.queue(attackers, ATTACKER), self.queue(self.muster(defender), 1)
        on_land = [man for man in attackers if self.has(man, "domain") == "land"]
        if self.options["keep_land_unit"] and on_land:
            last = max(
                on_land, key=lambda man: (self.has(man, "lost_last"), man.turn, man.overland)
            )
            attackers[attackers.index(last)] = last._replace(kept=True)
        self.start = tuple(sorted(attackers)), tuple(sorted(defenders))

        ships = [self.has(man, "bombard") for man in self.muster(options.get("bombard", {}))]
        landed = sum(not man.overland for man in attackers)
        self.is_landing = landed > 0
        most_shells = landed if rules["shell_limit"] or not landed else None
        self.shells = sorted(ships, reverse=True)[:most_shells]
        self.scrambled = options.get("scrambled", self.without_carrier(defenders))
        for method in ("values", "lose", "round", "press_on", "pressed", "retreats", "volleys"):
            setattr(self, method, cache(getattr(self, method)))

    def come_ashore(self, men):
        on_land = [man for man in men if self.has(man, "domain") == "land"]
        if self.options["landed"] is not None:
            landed = self.muster(self.options["landed"])
        elif self.options["landed_units"] is not None:
            in_turn = sorted(
                self.queue(on_land, ATTACKER), key=lambda m: (self.has(m, "lost_last"), m.turn)
            )
            landed = [man._replace(turn=0) for man in in_turn[: self.options["landed_units"]]]
        else:
            landed = on_land if self.options["bombard"] else []
        for man in landed:
            men[men.index(man)] = man._replace(overland=False)
        return men

    def queue(self, men, who):
        """Give each man his turn. Of a kind, those who came by sea go first."""
        waiting, queued = sorted(men, key=lambda man: (man.overland, man.life)), []
        for turn, (*count, name) in enumerate(self.orders[who]):
            called = [man for man in waiting if man.name == name]
            if count:
                called = (
                    called[: -int(count[-1]) or None] if "but" in count else called[: int(count[0])]
                )
            for man in called:
                waiting.remove(man)
                queued.append(man._replace(turn=turn))
        return queued

    def muster(self, force):
        men = []
        for name, count in force.items():
            unit = name.replace("damaged_", "")
            men += [Man(unit, self.units[unit]["hit_points"] - name.count("damaged_"))] * count
        return men

    def has(self, man, ability):
        return self.units[man.name][ability]

    def present(self, side):
        return [
            man
            for man in side
            if not (man.submerged or man.withdrawn) and self.has(man, "takes_hits")
        ]

    def detects(self, side):
        return any(self.has(man, "detects") for man in self.present(side))

    def rank(self, man, who):
        return self.has(man, "lost_last"), [name for *_, name in self.orders[who]].index(man.name)

    # Losses

    def lose(self, side, who, hits):
        """Go down the list of hit points, taking each one that the hits can still pay for."""
        points = [
            (
                self.has(man, "lost_last"),
                life == 1,
                life == 1 and man.kept,
                (man.turn,) if life == 1 else self.rank(man, who),
                -life,
                man.overland,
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

    def support_rules(self, giver, who):
        plain = self.has(giver, ("supports", "supports_in_defence")[who])
        rules = {"": {"units": plain, "count": self.has(giver, "support_count"), "bonus_type": ""}}
        return rules | {
            name: rule
            for name, rule in self.has(giver, "support_rules").items()
            if rule["side"] in ("both", ("attack", "defence")[who])
        }

    def values(self, side, who):
        """The value of each man present, with support. Of a kind, marines are served first."""
        men = sorted(self.present(side), key=lambda man: man.overland)
        offers = [
            (-bonus, len(rule["units"]), name, giver.name, turn, place, taker)
            for place, giver in enumerate(men)
            for name, rule in self.support_rules(giver, who).items()
            for turn, (taker, bonus) in enumerate(rule["units"].items())
        ]
        bonuses, busy = [{} for _ in men], Counter()
        for bonus, _, name, _, _, giver, taker in sorted(offers):
            rule = self.support_rules(men[giver], who)[name]
            for man, taken in zip(men, bonuses, strict=True):
                is_free = man.name == taker and rule["bonus_type"] not in taken
                if is_free and busy[giver, name] != rule["count"]:
                    busy[giver, name] += 1
                    taken[rule["bonus_type"]] = -bonus
        values = [
            self.has(man, ("attack", "defence")[who])
            + sum(taken.values())
            + self.has(man, "landing_bonus") * (not man.overland)
            for man, taken in zip(men, bonuses, strict=True)
        ]
        return [(man, min(self.faces, value)) for man, value in zip(men, values, strict=True)]

    def shots(self, man, value, who):
        """The value of each shot that a man fires, and how many dice it is the best of."""
        dice = self.has(man, "attack_dice" if who == ATTACKER else "defence_dice") if value else 0
        return [(value, dice)] if dice and self.has(man, "best_die") else [(value, 1)] * dice

    def targets(self, man, side, enemy):
        """The names of the enemy's units that a man can strike."""
        is_blind = self.has(man, "domain") == "air" and not self.detects(side)
        return frozenset(
            other.name
            for other in self.present(enemy)
            if (self.has(other, "domain") != "air" or self.has(man, "hits_aircraft"))
            and not (self.has(other, "evades_aircraft") and is_blind)
        )

    def pooled(self, shots, low_luck):
        """Under Low Luck, the (targets, value, dice) shots that some come to."""
        if not low_luck:
            return shots
        pools = Counter()
        for targets, value, dice in shots:
            pools[targets] += min(self.faces, value + dice - 1)
        return [
            (targets, value, 1)
            for targets, total in pools.items()
            for value in [self.faces] * (total // self.faces) + [total % self.faces]
        ]

    def volleys(self, shots):
        """The chance of each collection of hits, from (targets, value, dice) shots."""
        chances = {(): 1.0}
        for targets, value, dice in shots:
            throws = Counter(
                min(each) <= value for each in product(range(1, self.faces + 1), repeat=dice)
            )
            hit, miss = throws[True] / throws.total(), throws[False] / throws.total()
            after = defaultdict(float)
            for hits, chance in chances.items():
                after[tuple(sorted([*hits, targets], key=sorted))] += chance * hit
                after[hits] += chance * miss
            chances = {hits: chance for hits, chance in after.items() if chance}
        return chances

    def exchange(self, state, shots):
        """Both sides fire `shots[who]` at once."""
        left = [defaultdict(float), defaultdict(float)]
        for who in (ATTACKER, DEFENDER):
            for hits, chance in self.volleys(tuple(shots[1 - who])).items():
                left[who][self.lose(state[who], who, hits)] += chance
        return {(a, d): p * q for a, p in left[ATTACKER].items() for d, q in left[DEFENDER].items()}

    # Phases

    def anti_air(self):
        """For each volley, a function that gives both sides' shots in a state."""
        defenders = self.start[DEFENDER]
        if not self.options["lone_aa_fires"] and not any(self.has(m, "defence") for m in defenders):
            return []
        low_luck = self.options.get("low_luck_aa", self.options["low_luck"])
        guns = [self.units[man.name] for man in defenders if self.has(man, "anti_air")]
        flying = frozenset(
            name
            for name, unit in self.units.items()
            if unit["domain"] == "air" and not unit["evades_anti_air"]
        )

        def fire(targets, values):
            def step(state):
                planes = sum(man.name in targets for man in state[ATTACKER])
                shots = [(targets, value, 1) for value in sorted(values, reverse=True)[:planes]]
                return [[], self.pooled(shots, low_luck)]

            return step

        many = len(self.start[ATTACKER])
        at_each = [gun["anti_air"] for gun in guns if gun["anti_air_shots"] == "each"] * many
        counted = [gun for gun in guns if gun["anti_air_shots"] != "each"]
        values = [gun["anti_air"] for gun in counted for _ in range(gun["anti_air_shots"])]
        if not self.rules["anti_air_by_kind"]:
            return [fire(flying, at_each + values)]
        if low_luck and at_each:  # see `after_pooled_guns`
            return [fire(flying, values)]
        return [*(fire(frozenset([name]), at_each) for name in flying), fire(flying, values)]

    def after_pooled_guns(self):
        """Under Low Luck, the chance of each state once a gun has fired at each aircraft."""
        attackers, defenders = self.start
        guns = [
            self.has(m, "anti_air") for m in defenders if self.has(m, "anti_air_shots") == "each"
        ]
        low_luck = self.options.get("low_luck_aa", self.options["low_luck"])
        if not (any(guns) and low_luck and self.rules["anti_air_by_kind"] and self.anti_air()):
            return {self.start: 1.0}
        value, struck, left_over = max(guns), [], {}
        exposed = [man for man in self.aircraft(attackers) if not self.has(man, "evades_anti_air")]
        for name, count in Counter(man.name for man in exposed).items():
            sure, left_over[name] = divmod(count * value, self.faces)
            struck += [name] * sure

        def drawn(victims, pips):
            if pips <= 0:
                return {tuple(sorted(victims)): 1.0}
            hit = min(1, pips / self.faces)
            weights = {
                name: max(0, n - value * victims.count(name)) for name, n in left_over.items()
            }
            first = {
                (*victims, name): hit * n / sum(weights.values())
                for name, n in weights.items()
                if n
            }
            found = then(first, lambda more: drawn(more, pips - self.faces))
            if hit < 1:
                found[tuple(sorted(victims))] += 1 - hit
            return found

        def left(victims):
            hits = tuple(frozenset([name]) for name in (*struck, *victims))
            return {(self.lose(attackers, ATTACKER, hits), defenders): 1.0}

        return then(drawn((), sum(left_over.values())), left)

    def opening(self):
        def shells(state):
            return [self.bombardment(), []]

        return self.anti_air() + [shells] * self.rules["shells_strike_first"]

    def fought(self, state, volleys):
        chances = {state: 1.0}
        for volley in volleys:
            chances = then(chances, lambda at, volley=volley: self.exchange(at, volley(at)))
        return chances

    def bombardment(self):
        ashore = frozenset(name for name, unit in self.units.items() if unit["domain"] != "sea")
        return self.pooled([(ashore, value, 1) for value in self.shells], self.options["low_luck"])

    def submerge(self, state):
        def submerged(who):
            wants = self.options[("attacker_submerge", "defender_submerge")[who]]
            if not wants or self.detects(state[1 - who]):
                return state[who]
            diving = [man for man in self.present(state[who]) if self.has(man, "submerges")]
            return tuple(
                sorted(m._replace(submerged=m.submerged or m in diving) for m in state[who])
            )

        is_battle = self.in_reach(state, ATTACKER) or self.in_reach(state, DEFENDER)
        return (submerged(ATTACKER), submerged(DEFENDER)) if is_battle else state

    def strike_and_fire(self, state, with_shells=False):
        """The two volleys of a round."""
        is_unseen = [not self.detects(state[1 - who]) for who in (ATTACKER, DEFENDER)]
        always = self.rules["always_strike_first"]

        def strikes_first(man, who):
            ability = self.has(man, "first_strike")
            able = who == ATTACKER if ability == "attack" else ability
            return able and (always or is_unseen[who])

        def thrown(at, who, is_strike):
            shots = [
                (self.targets(man, at[who], at[1 - who]), *shot)
                for man, value in self.values(at[who], who)
                if strikes_first(man, who) == is_strike
                for shot in self.shots(man, value, who)
            ]
            return self.pooled(shots, self.options["low_luck"])

        def fire(now, is_strike):
            shots = [[], []]
            for who in (ATTACKER, DEFENDER):
                # A strike that is seen is thrown all the same, but its victims go with the others.
                shots[who] += thrown(state, who, True) * (is_strike == is_unseen[who])
                shots[who] += [] if is_strike else thrown(now, who, False)
            shots[ATTACKER] += self.bombardment() * (with_shells and not is_strike)
            return shots

        return [lambda state: fire(state, True), lambda state: fire(state, False)]

    def round(self, state, with_shells=False):
        dive_last = self.rules["submerge_after_round"]
        state = state if dive_last else self.submerge(state)
        after = self.fought(state, self.strike_and_fire(state, with_shells))
        return then(after, lambda state: {self.submerge(state): 1.0}) if dive_last else after

    def in_reach(self, state, who):
        """The enemies that a side can hit."""
        shooters = [man for man, value in self.values(state[who], who) if value]
        return [
            enemy
            for enemy in self.present(state[1 - who])
            if any(enemy.name in self.targets(man, state[who], state[1 - who]) for man in shooters)
        ]

    def ending(self, state):
        """The last state, if no more dice are to be thrown."""
        doomed = self.in_reach(state, ATTACKER)
        if self.in_reach(state, DEFENDER) or any(self.has(man, "defence") for man in doomed):
            return None
        return state[ATTACKER], tuple(man for man in state[DEFENDER] if man not in doomed)

    # Aircraft and carriers

    def aircraft(self, side):
        return [man for man in side if self.has(man, "domain") == "air"]

    def without_carrier(self, side):
        whole = [man for man in side if man.life == self.has(man, "hit_points")]
        return max(0, len(self.aircraft(side)) - sum(self.has(man, "carries") for man in whole))

    def lasting(self, defenders):
        """The defenders, less the aircraft that have nowhere to land."""
        stranded = max(0, self.without_carrier(defenders) - self.scrambled) if self.sea else 0
        left = list(defenders)
        in_turn = sorted(self.aircraft(left), key=lambda m: (self.rank(m, DEFENDER), m.life))
        for man in in_turn[:stranded]:
            left.remove(man)
        return tuple(left)

    def counted(self, state):
        """A last state, as it is counted."""
        return (state[0], self.lasting(state[1])) if self.options["stranded_lost"] else state

    # The whole battle

    def ipc(self, side):
        return sum(self.has(man, "cost") for man in side)

    def alive(self, side):
        return any(self.has(man, "takes_hits") for man in side)

    def captures(self, state):
        on_land = any(self.has(m, "domain") == "land" and not m.withdrawn for m in state[ATTACKER])
        return on_land and not self.alive(state[DEFENDER])

    def succeeds(self, state):
        return not self.alive(state[DEFENDER]) if self.sea else self.captures(state)

    def worth(self, state):
        prize = self.captures(state) * (self.options["territory_value"] or 0)
        return self.ipc(state[ATTACKER]) - self.ipc(state[DEFENDER]) + prize

    def changes(self, state):
        """The next different state."""
        moves = {later: chance for later, chance in self.round(state).items() if later != state}
        return {later: chance / sum(moves.values()) for later, chance in moves.items()}

    def pressed(self, state):
        """The endings for an attacker who presses on now, and follows its rules afterwards."""
        return then(self.changes(state), lambda later: self.press_on(later, None))

    def withdrawn(self, state):
        """A landing, once those who may leave it have done so."""
        domains = {"overland": "air land", "aircraft": "air", "none": ""}
        free = [
            man
            for man in self.present(state[ATTACKER])
            if man.overland and self.has(man, "domain") in domains[self.rules["landing_retreat"]]
        ]
        side = (man._replace(withdrawn=man.withdrawn or man in free) for man in state[ATTACKER])
        return tuple(sorted(side)), state[DEFENDER]

    def retreated(self, state):
        """The endings for an attacker who retreats now."""
        if self.is_landing:
            return self.press_on(self.withdrawn(state), None)
        return {(self.counted(state), True): 1.0}

    def can_retreat(self, state):
        return not self.is_landing or self.withdrawn(state) != state

    def risk(self, state, is_feared):
        return sum(
            chance
            for later, chance in self.round(state).items()
            if is_feared(self.counted(self.ending(later) or later))
        )

    def must_retreat(self, state):
        options, men = self.options, self.present(state[ATTACKER])
        if options["retreat_air_only"] and men == self.aircraft(men):
            return True
        if options["retreat_at"] is None:
            return not self.in_reach(state, ATTACKER)
        return len(men) <= options["retreat_at"]

    def retreats(self, state):
        def mean(endings, measure):
            return sum(chance * measure(last) for (last, _), chance in endings.items())

        def passes(name, is_feared):
            limit = self.options[name]
            return limit is not None and self.risk(state, is_feared) > limit * (1 + 1e-12)

        options, flying = self.options, len(self.aircraft(state[ATTACKER]))
        return self.can_retreat(state) and bool(
            self.must_retreat(state)
            or passes("strafe", lambda later: not self.alive(later[DEFENDER]))
            or passes("protect_air", lambda later: len(self.aircraft(later[ATTACKER])) < flying)
            or (
                options["retreat_below"] is not None
                and mean(self.pressed(state), self.succeeds) < options["retreat_below"] - 1e-12
            )
            or (
                options["best_retreat"]
                and mean(self.retreated(state), self.worth)
                > mean(self.pressed(state), self.worth) + 1e-9
            )
        )

    def press_on(self, state, rounds):
        """The chance of each (last state, whether the attacker left), from the end of a round."""
        if ended := self.ending(state):
            return {(self.counted(ended), any(man.withdrawn for man in ended[ATTACKER])): 1.0}
        if (rounds == 0 and self.can_retreat(state)) or self.retreats(state):
            return self.retreated(state)
        if not rounds:
            return self.pressed(state)
        return then(self.round(state), lambda later: self.press_on(later, rounds - 1))

    def after_first_round(self):
        shells_first = self.rules["shells_strike_first"]

        def first_round(state):
            return {state: 1.0} if self.ending(state) else self.round(state, not shells_first)

        return then(
            then(self.after_pooled_guns(), lambda at: self.fought(at, self.opening())), first_round
        )

    def solve(self):
        rounds = self.options["rounds"]
        return then(self.after_first_round(), lambda at: self.press_on(at, rounds and rounds - 1))

    def by_round(self, rounds):
        """After each round, the chance of each (state, whether the attacker left, goes on)."""

        def settled(state, number):
            leaves = not self.ending(state) and (
                number == self.options["rounds"] or self.retreats(state)
            )
            if leaves and self.is_landing:
                state, leaves = self.withdrawn(state), False
            has_left = leaves or any(man.withdrawn for man in state[ATTACKER])
            ended = self.ending(state)
            return ended or state, has_left, not (ended or leaves)

        chances = then(self.after_first_round(), lambda state: {settled(state, 1): 1.0})
        for number in range(2, rounds + 2):
            yield then(chances, lambda at: {(self.counted(at[0]), *at[1:]): 1.0})

            def step(at, number=number):
                if not at[2]:
                    return {at: 1.0}
                return then(self.round(at[0]), lambda state: {settled(state, number): 1.0})

            chances = then(chances, step)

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
