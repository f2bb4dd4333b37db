"""The rules of a game that we do not model, and that are no one unit's."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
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
_HARMLESS = (
    *("move", "blitz", "place", "transport", "invade", "kamikaze", "capture", "built", "produce"),
    *("requires", "fuel", "creates", "construction", "scramble", "airbase", "notallowed"),
)


class Notes:
    """`units` has the keys of those that fight, by the file's names."""

    def __init__(self, game: Game, units: Mapping[str, Mapping[str, Any]]) -> None:
        self._game = game
        self._units = {name: keys for name, keys in units.items() if not keys["unmodelled"]}

    def table(
        self, reader: Units, supports: Sequence[Support], technologies: Technologies
    ) -> dict[str, list[str]]:
        found = [
            *self._on_switches(),
            *self._on_guns(),
            *self._on_carriers(reader),
            *self._on_scripts(technologies),
            *self._on_nations(supports, technologies),
        ]
        return {place: [note for places, note in found if place in places] for place in PLACES}

    def _on_switches(self) -> Iterator[tuple[Sequence[str], str]]:
        game = self._game
        for place in _BATTLES:
            if (rounds := game.number(f"{place.title()} Battle Rounds", -1)) > 0:
                yield [place], (
                    f"The game ends a {place} battle as a draw after round {rounds}. That limit "
                    "is not modelled, but the option for rounds comes near."
                )  # fmt: skip
        if game.has("Battles May Be Preceeded By Air Battles") and game.having("canAirBattle"):
            yield _BATTLES, "The air battle that the game fights before a battle is not modelled."
        if (
            game.has("Raids May Be Preceeded By Air Battles")
            and game.number("Air Battle Rounds", 1) != 1
        ):
            yield ["raids"], "The game's air battle has several rounds, and only one is modelled."
        if game.has("Low Luck for Bombing and Territory Damage") or self._has_low_luck_guns():
            yield ["raids"], "Low Luck is not modelled in raids."
        if game.has("Territory Turn Limit") and game.has("WW2V2"):
            yield ["raids"], "The game also caps a turn's total damage, which is not modelled."
        effects = ("combatOffenseEffect", "combatDefenseEffect")
        terrains = [
            each.owner
            for each in game.attachments("TerritoryEffect")
            if any(
                not value.startswith("0:") for key in effects for value in each.options.get(key, ())
            )
        ]
        if terrains:
            yield (
                _BATTLES,
                f"Terrain changes units' values, and is not modelled: {_some(terrains)}.",
            )

    def _has_low_luck_guns(self) -> bool:
        return bool(raid_guns(self._game)) and self._game.has(
            "Low Luck", "Low Luck for AntiAircraft"
        )

    def _on_guns(self) -> Iterator[tuple[Sequence[str], str]]:
        game, guns = self._game, [keys for keys in self._units.values() if keys.get("anti_air")]
        places = {"sea" if gun["domain"] == "sea" else "land" for gun in guns}
        if not game.has("Choose AA Casualties") and any(
            g["anti_air_shots"] != "each" for g in guns
        ):
            yield [*places], "Anti-air victims are random in the game, but here the attacker picks."
        if any(keys["domain"] == "air" and keys["hit_points"] > 1 for keys in self._units.values()):
            yield [*places], "Anti-air that kills aircraft of several hit points is not modelled."
        fire = {
            tuple(
                game.units[gun].text(key)
                for key in ("attackAA", "maxAAattacks", "attackAAmaxDieSides")
            )
            for gun in raid_guns(game)
        }
        if len(fire) > 1 or any(shots not in ("", "-1") for _, shots, _ in fire):
            yield ["raids"], "The game's guns differ; here the best one fires at each bomber."

    def _on_carriers(self, reader: Units) -> Iterator[tuple[Sequence[str], str]]:
        carriers = [name for name, keys in self._units.items() if keys.get("carries")]
        if carriers and len(reader.deck_sizes) > 1:
            yield ["sea"], "Aircraft that take more room on a carrier than others are not modelled."
        if any(
            self._units[name]["hit_points"] > 1
            and "whenCombatDamaged" not in self._game.units[name].options
            for name in carriers
        ):
            yield ["sea"], "A damaged carrier keeps its aircraft in the game, but here holds none."

    def _on_scripts(self, technologies: Technologies) -> Iterator[tuple[Sequence[str], str]]:
        def changes_battles(trigger: Attachment) -> bool:
            options = (
                *trigger.options.get("unitProperty", ()),
                *trigger.options.get("territoryEffectProperty", ()),
            )
            changed = [each.rpartition(":")[2].lower() for each in options]
            return any(not any(word in each for word in _HARMLESS) for each in changed) or (
                "support" in trigger.options and not technologies.behind(trigger)
            )

        if self._game.has("Use Triggers") and any(
            map(changes_battles, self._game.attachments("Trigger"))
        ):
            yield (
                PLACES,
                "Triggers that change units during play are not modelled.",
            )

    def _on_nations(
        self, supports: Sequence[Support], technologies: Technologies
    ) -> Iterator[tuple[Sequence[str], str]]:
        """A side here is no nation in particular."""
        game, owners = self._game, {key: set[str]() for key in self._game.keys.values()}
        for stack in placed_in(game):
            owners.get(stack.unit, set()).add(stack.owner)
        local = [
            game.keys[rule.giver]
            for rule in supports
            if rule.nations
            and rule.giver in self._units
            and owners[game.keys[rule.giver]] - rule.nations
        ]
        if local:
            yield _BATTLES, f"Only some nations get the support of {_some(local)}; here all do."
        uneven = [game.keys[name] for name in self._units if len({*game.prices[name].values()}) > 1]
        if uneven:
            yield (
                PLACES,
                f"Nations pay differently for {_some(uneven)}; here all pay the commonest price.",
            )
        modelled = technologies.tables()
        known = [
            key
            for nation in game.attachments("Tech")
            for name, key in technologies.keys.items()
            if key in modelled and nation.flag(name[:1].lower() + name[1:])
        ]
        if known:
            yield (
                PLACES,
                f"Some nations start with {_some(known)}, which a side has only if it is given.",
            )


def _some(names: Sequence[str]) -> str:
    return listed([one_line(name)[:40] for name in dict.fromkeys(names)], most=_MOST_NAMED)
