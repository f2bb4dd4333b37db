"""The rules of a game that we do not model, and that are no one unit's."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from battleodds.internal.names import listed

from ..model import PLACES
from .game import Attachment, Game
from .names import one_line
from .positions import placed_in
from .support import Support
from .technologies import Technologies, raid_guns
from .units import Units

_BATTLES = ("land", "sea")
_MOST_NAMED = 3
# What a trigger may change without touching a battle: where units go, and how they get there.
_HARMLESS = re.compile(
    "move|blitz|place|(?<!combat)transport|invade|kamikaze|capture|built|produce|requires|fuel"
    "|creates|construction|scramble|airbase|notallowed",
    re.IGNORECASE,
)
_PROPERTIES = ("unitProperty", "territoryEffectProperty")

_Note = tuple[Collection[str], str]  # the places that it holds for, and its words


class Notes:
    """`units` has the keys of those that fight, by the file's names."""

    def __init__(self, game: Game, units: Mapping[str, Mapping[str, Any]]) -> None:
        self._game = game
        self._units = {name: keys for name, keys in units.items() if not keys["unmodelled"]}

    def table(
        self, reader: Units, supports: Sequence[Support], technologies: Technologies
    ) -> dict[str, list[str]]:
        found = [
            *self._on_rounds(),
            *self._on_terrain(),
            *self._on_triggers(supports, technologies),
            *self._on_nations(supports, technologies),
            *self._on_guns(),
            *self._on_carriers(reader),
            *((["raids"], note) for note in self._on_raids()),
        ]
        return {place: [note for places, note in found if place in places] for place in PLACES}

    def _on_rounds(self) -> Iterator[_Note]:
        game = self._game
        for place in _BATTLES:
            if (rounds := game.number(f"{place.title()} Battle Rounds", -1)) > 0:
                limit = f"The game ends a {place} battle as a draw after round {rounds}"
                yield [place], f"{limit}. That is not modelled; the rounds option comes near."
        if game.has("Battles May Be Preceeded By Air Battles") and game.having("canAirBattle"):
            yield _BATTLES, "The air battle that the game fights before a battle is not modelled."

    def _on_terrain(self) -> Iterator[_Note]:
        kinds = [
            terrain.owner
            for terrain in self._game.attachments("TerritoryEffect")
            for option in ("combatOffenseEffect", "combatDefenseEffect")
            if any(not each.startswith("0:") for each in terrain.options.get(option, ()))
        ]
        if kinds:
            yield _BATTLES, f"Terrain changes units' values, and is not modelled: {_some(kinds)}."

    def _on_triggers(
        self, supports: Sequence[Support], technologies: Technologies
    ) -> Iterator[_Note]:
        """One that only gives a technology its support is modelled as that technology."""
        unmodelled = {rule.source.name for rule in supports if any(rule.unmodelled())}

        def changes_battles(trigger: Attachment) -> bool:
            rules = trigger.names("support")
            if rules and not (technologies.behind(trigger) and unmodelled.isdisjoint(rules)):
                return True
            changes = [each for key in _PROPERTIES for each in trigger.options.get(key, ())]
            return not all(_HARMLESS.search(each.rpartition(":")[2]) for each in changes)

        if any(map(changes_battles, self._game.attachments("Trigger"))):
            yield PLACES, "Triggers that change units during play are not modelled."

    def _on_nations(
        self, supports: Sequence[Support], technologies: Technologies
    ) -> Iterator[_Note]:
        """A side here is no nation in particular."""
        game = self._game
        owners = {key: set(game.prices[name]) for name, key in game.keys.items()}
        for stack in placed_in(game):
            owners.get(stack.unit, set()).add(stack.owner)
        rules = [(game.keys[r.giver], r.nations) for r in supports if r.giver in self._units]
        if givers := [key for key, nations in rules if nations and owners[key] - nations]:
            yield _BATTLES, f"Only some nations get the support of {_some(givers)}; here all do."
        if uneven := [game.keys[u] for u in self._units if len({*game.prices[u].values()}) > 1]:
            yield PLACES, f"Nations pay differently for {_some(uneven)}; here all pay as most do."
        modelled = technologies.tables()
        known = [
            key
            for nation in game.attachments("Tech")
            for name, key in technologies.keys.items()
            if key in modelled and nation.flag(name[:1].lower() + name[1:])
        ]
        if known:
            yield PLACES, f"Some nations start with {_some(known)}; a side has it only if given."

    def _on_guns(self) -> Iterator[_Note]:
        guns = [keys for keys in self._units.values() if keys.get("anti_air")]
        places = {"sea" if gun["domain"] == "sea" else "land" for gun in guns}
        has_few_dice = any(gun["anti_air_shots"] != "each" for gun in guns)
        if has_few_dice and not self._game.has("Choose AA Casualties"):
            yield places, "Anti-air victims are random in the game, but here the attacker picks."
        if any(keys["domain"] == "air" and keys["hit_points"] > 1 for keys in self._units.values()):
            yield places, "Anti-air that kills aircraft of several hit points is not modelled."

    def _on_carriers(self, reader: Units) -> Iterator[_Note]:
        carriers = [name for name, keys in self._units.items() if keys.get("carries")]
        if carriers and len(reader.deck_sizes) > 1:
            yield ["sea"], "Aircraft that take more room on a carrier than others are not modelled."
        sturdy = [name for name in carriers if self._units[name]["hit_points"] > 1]
        if any("whenCombatDamaged" not in self._game.units[name].options for name in sturdy):
            yield ["sea"], "A damaged carrier keeps its aircraft in the game, but here holds none."

    def _on_raids(self) -> Iterator[str]:
        game = self._game
        guns = [game.units[name] for name in raid_guns(game)]
        has_air_battle = game.has("Raids May Be Preceeded By Air Battles")
        if has_air_battle and game.number("Air Battle Rounds", 1) != 1:
            yield "The game's air battle has several rounds, and only one is modelled."
        is_low_luck = guns and game.has("Low Luck", "Low Luck for AntiAircraft")
        if is_low_luck or game.has("Low Luck for Bombing and Territory Damage"):
            yield "Low Luck is not modelled in raids."
        if game.has("Territory Turn Limit") and game.has("WW2V2"):
            yield "The game also caps a turn's total damage, which is not modelled."
        if len({gun.number("attackAA", 1) for gun in guns}) > 1 or any(
            gun.number("maxAAattacks", -1) >= 0
            or gun.number("attackAAmaxDieSides", -1) not in (-1, game.faces)
            for gun in guns
        ):
            yield "The game's guns differ; here the best one throws a plain die at each bomber."


def _some(names: Sequence[str]) -> str:
    return listed([one_line(name)[:40] for name in dict.fromkeys(names)], most=_MOST_NAMED)
