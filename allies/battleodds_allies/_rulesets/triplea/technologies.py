"""A game's technologies, as far as they change battles or prices."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..unit_keys import MOST_COST, range_of
from .game import Attachment, Game, counted
from .names import keys_for
from .support import Support, count_of
from .units import Units, within

# The key that each bonus of a `TechAbilityAttachment` adds to.
_BONUSES = {
    "attackBonus": "attack",
    "defenseBonus": "defence",
    "attackRollsBonus": "attack_dice",
    "defenseRollsBonus": "defence_dice",
    "radarBonus": "anti_air",
    "airAttackBonus": "air_attack",
    "airDefenseBonus": "air_defence",
    "bombingBonus": "bomb_bonus",
}
_PRICE_LISTS = {
    "industrialTechnology": "productionIndustrialTechnology",
    "shipyards": "productionShipyards",
}
_ALWAYS = ("superSub", "jetPower", "heavyBomber")

Bonuses = Counter[tuple[str, str]]  # by unit and key


class Technologies:
    """`units` has the keys of those that fight, by the file's names."""

    def __init__(
        self,
        game: Game,
        reader: Units,
        units: Mapping[str, Mapping[str, Any]],
        supports: Sequence[Support],
    ) -> None:
        self._game, self._reader, self._units, self._supports = game, reader, units, supports
        self._effects = dict(self._on_offer())
        self._abilities = {each.owner: each for each in game.attachments("TechAbility")}
        self.keys = keys_for(self._effects, "tech")
        self._conditions = {each.name: each for each in game.attachments("Rules")}
        self._switched_on: defaultdict[str, set[str]] = defaultdict(set)
        for trigger in game.attachments("Trigger"):
            if name := self.behind(trigger):
                self._switched_on[name].update(trigger.names("support"))

    def _on_offer(self) -> Iterator[tuple[str, str]]:
        """Each one's name, and that of the built-in one whose effect it has, if any."""
        game = self._game
        own = list(game.elements("technology/technologies/techname"))
        for each in own:
            yield (name := each.get("name", "")), each.get("tech") or name
        if not own:
            if game.has("WW2V3 Tech Model"):
                more = ["aARadar", "improvedArtillerySupport", "shipyards"]
            else:
                more = ["industrialTechnology", *["destroyerBombard"] * game.has("WW2V2")]
            yield from ((name, name) for name in (*_ALWAYS, *more))

    def behind(self, trigger: Attachment) -> str | None:
        """The technology for which a trigger switches support on, if that is all it waits for."""
        names = [*trigger.names("conditions"), *trigger.names("trigger")]
        condition = self._conditions.get(names[0]) if len(names) == 1 else None
        if not condition or condition.options.keys() != {"techs"} or trigger.flag("invert"):
            return None
        needed = [name for name in condition.names("techs") if not name.isdecimal()]
        return needed[0] if len(needed) == 1 and needed[0] in self.keys else None

    def tables(self) -> dict[str, dict[str, Any]]:
        """Those that change something."""
        tables = {self.keys[name]: self._table(name, like) for name, like in self._effects.items()}
        return {key: table for key, table in tables.items() if table["units"] or table["raids"]}

    def _table(self, name: str, like: str) -> dict[str, Any]:
        game, changes = self._game, defaultdict[str, dict[str, Any]](dict)
        bonuses = _stated(self._abilities[name]) if name in self._abilities else self._usual(like)
        for (unit, key), bonus in bonuses.items():
            if unit in self._units and self._can_gain(unit, key):
                now = self._units[unit].get(key, 0)
                changes[unit][key] = within(now + bonus, *range_of(key, game.faces))
                if key.endswith("_dice"):
                    changes[unit]["best_die"] = self._reader.counts_best_die(game.units[unit])
        for unit, key, value in self._other_effects(like):
            if unit in self._units:
                changes[unit][key] = value
        for unit, own in changes.items():
            changes[unit] = {k: new for k, new in own.items() if new != self._units[unit].get(k)}
        for rule, keys in self._support(name, like):
            changes[rule.giver].setdefault("support_rules", {})[rule.name] = keys
        raids = {}
        if radar := max((bonuses[gun, "anti_air"] for gun in raid_guns(game)), default=0):
            raids["anti_air"] = within(raid_anti_air(game) + radar, 0, game.faces)
        units = {game.keys[unit]: own for unit, own in changes.items() if own}
        return {"stacks": True, "units": units, "raids": raids}

    def _support(self, name: str, like: str) -> Iterator[tuple[Support, dict[str, Any]]]:
        """The rules that a technology switches on or improves, with their new keys."""
        for rule in self._supports:
            if any(rule.unmodelled()):
                continue
            if not rule.is_on and rule.source.name in self._switched_on[name]:
                yield rule, rule.keys
            if rule.is_on and like == "improvedArtillerySupport" and rule.source.flag("impArtTech"):
                yield rule, rule.keys | {"count": count_of(2 * rule.source.number("number"))}

    def _can_gain(self, unit: str, key: str) -> bool:
        """A bonus alone makes no unit a gun, an escort or an interceptor."""
        needs = {"bomb_bonus": "bombs", "defence": "takes_hits"}.get(key, key)
        return key == "attack" or bool(self._units[unit].get(needs))

    def _usual(self, name: str) -> Bonuses:
        """Those of a built-in technology."""
        game, bonuses = self._game, Bonuses()
        bombers = game.having("isStrategicBomber")
        match name:
            case "superSub":
                bonuses.update((unit, "attack") for unit in game.having("isSub", "isFirstStrike"))
            case "jetPower":
                side = "attack" if game.has("WW2V3 Tech Model") else "defence"
                jets = [unit for unit in game.having("isAir") if unit not in bombers]
                bonuses.update((unit, key) for unit in jets for key in (side, f"air_{side}"))
            case "aARadar":
                guns = game.having("isAAforCombatOnly", "isAAforBombingThisUnitOnly")
                bonuses.update((unit, "anti_air") for unit in guns)
            case "heavyBomber":
                for unit in bombers:
                    dice = game.number("Heavy Bomber Dice Rolls", 2)
                    bonuses[unit, "attack_dice"] = dice - game.units[unit].number("attackRolls", 1)
                    if game.has("LHTR Heavy Bombers"):
                        bonuses[unit, "defence_dice"] = bonuses[unit, "attack_dice"]
                        bonuses[unit, "bomb_bonus"] = 1
        return bonuses

    def _other_effects(self, name: str) -> Iterator[tuple[str, str, int]]:
        """Units' new values, from what a built-in technology does whatever its bonuses are."""
        game = self._game
        if name == "superSub" and (more := game.number("Super Sub Defence Bonus", 0)):
            for unit in game.having("isSub", "isFirstStrike"):
                if defence := self._units.get(unit, {}).get("defence"):
                    yield unit, "defence", within(defence + more, 0, game.faces)
        if name == "destroyerBombard":
            for unit in game.having("isDestroyer"):
                if game.units[unit].flag("isSea"):
                    yield unit, "bombard", self._reader.bombard(game.units[unit])
        if name in _PRICE_LISTS and (name != "shipyards" or game.has("Use Shipyards")):
            for unit, price in game.price_lists.get(_PRICE_LISTS[name], {}).items():
                if game.units[unit].number("tuv", -1) < 0:
                    yield unit, "cost", within(price, 0, MOST_COST)


def raid_guns(game: Game) -> list[str]:
    return game.having("isAAforBombingThisUnitOnly")


def raid_anti_air(game: Game) -> int:
    """The value of the best gun that fires at a raid."""
    values = (game.units[gun].number("attackAA", 1) for gun in raid_guns(game))
    return within(max(values, default=0), 0, game.faces)


def _stated(abilities: Attachment) -> Bonuses:
    bonuses = Bonuses()
    for option, key in _BONUSES.items():
        for value in abilities.options.get(option, ()):
            amount, unit = counted(value, abilities)
            bonuses[unit, key] += amount
    return bonuses
