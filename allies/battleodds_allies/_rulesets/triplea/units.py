"""A unit's options as its keys, and what of them we do not model."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..unit_keys import MOST_CARGO, MOST_COST, MOST_DICE, MOST_HELPED, MOST_HIT_POINTS, MOST_SHOTS
from .game import Attachment, Game, commonest
from .names import one_line

# Every option that is read here, or that cannot matter once a battle has begun.
_KNOWN = frozenset(
    """
    airAttack airDefense artillery artillerySupportable attack attackAA attackAAmaxDieSides
    attackRolls attackingLimit blockade bombard bombingBonus bombingMaxDieSides bombingTargets
    canAirBattle canBeCapturedOnEnteringBy canBeDamaged canBeGivenByTerritoryTo
    canBeMovedThroughByEnemies canBlitz canBombard canDieFromReachingMaxDamage canEscort canEvade
    canIntercept canInvadeOnlyFrom canMoveThroughEnemies canNotBeTargetedBy
    canNotMoveDuringCombatMove canNotTarget canOnlyBePlacedInTerritoryValuedAtX canProduceUnits
    canProduceXUnits canRetreatOnStalemate canScramble carrierCapacity carrierCost chooseBestRoll
    constructionType constructionsPerTerrPerTypePerTurn consumesUnits createsResourcesList
    createsUnitsList damageableAA defense defenseRolls destroyedWhenCapturedBy
    destroyedWhenCapturedFrom fuelCost fuelFlatCost givesMovement hitPoints
    isAAforBombingThisUnitOnly isAAforCombatOnly isAAforFlyOverOnly isAir isAirBase isAirTransport
    isAirTransportable isCombatTransport isConstruction isDestroyer isFirstStrike isInfantry
    isInfrastructure isKamikaze isLandTransport isLandTransportable isMarine isMechanized
    isParatroop isRocket isSea isStrategicBomber isSub isSuicide isSuicideOnAttack
    isSuicideOnDefense isSuicideOnHit maxAAattacks maxBuiltPerPlayer maxConstructionsPerTypePerTerr
    maxDamage maxInterceptCount maxOperationalDamage maxRoundsAA maxScrambleCount
    maxScrambleDistance mayOverStackAA movement movementLimit offensiveAttackAA
    offensiveAttackAAmaxDieSides placementLimit receivesAbilityWhenWith repairsUnits
    requiresAirBaseToIntercept requiresAirbaseToIntercept requiresUnits requiresUnitsToMove special
    targetsAA transportCapacity transportCost tuv typeAA unitPlacementOnlyAllowedIn
    unitPlacementRestrictions unitSupportCount whenCapturedChangesInto whenCapturedSustainsDamage
    whenCombatDamaged whenHitPointsDamagedChangesInto whenHitPointsRepairedChangesInto
    willNotFireIfPresent
    """.split()  # noqa: SIM905
)
_SUICIDE = ("isSuicide", "isSuicideOnAttack", "isSuicideOnDefense", "isSuicideOnHit")
_CHANGES = ("whenHitPointsDamagedChangesInto", "whenHitPointsRepairedChangesInto")
_MOST_UNKNOWN = 3


def within(number: int, least: int, most: int) -> int:
    return max(least, min(number, most))


class Units:
    """Reads one unit in the light of the game's switches and its other units."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._nations = {nation for buyers in game.prices.values() for nation in buyers}
        self._aircraft = set(game.having("isAir"))
        sizes = [unit.number("carrierCost", -1) for unit in game.units.values()]
        self.deck_sizes = {size for size in sizes if size > 0}
        self._has_cargo = any(self._cargo_room(unit) for unit in game.units.values())
        guns = game.having("isAAforCombatOnly")
        labels = [game.units[gun].text("typeAA", "AA") for gun in guns]
        self._gun_label = "AA" if "AA" in labels else next(iter(labels), "")
        bombers = [game.units[name] for name in game.having("isStrategicBomber")]
        self.damage_faces = commonest([self._damage_faces(each) for each in bombers] or [6])

    def keys(self, unit: Attachment) -> dict[str, Any]:
        """All but its support, and its other names."""
        game = self._game
        domain = "air" if unit.flag("isAir") else "sea" if unit.flag("isSea") else "land"
        takes_hits = not unit.flag("isInfrastructure")
        attack, defence = (self._value(unit, side) for side in ("attack", "defense"))
        is_fixed = unit.number("movement") <= 0 and not attack
        buyers = game.prices[unit.owner]
        strikes_first = unit.flag("isSub") or unit.flag("isFirstStrike")
        hides = unit.flag("isSub") and game.has("Air Attack Sub Restricted")
        return {
            "domain": domain,
            "cost": within(game.worths[unit.owner], 0, MOST_COST),
            "for_sale": any(buyers.values()),
            "sold_to": [*map(one_line, buyers)] * (len(buyers) < len(self._nations)),
            "attack": attack,
            "defence": defence * takes_hits,
            "takes_hits": takes_hits,
            "hit_points": within(self._hit_points(unit), 1, MOST_HIT_POINTS),
            "attack_dice": within(unit.number("attackRolls", 1), 1, MOST_DICE),
            "defence_dice": within(unit.number("defenseRolls", 1), 1, MOST_DICE),
            "best_die": _most_dice(unit) > 1 and self.counts_best_die(unit),
            "can_attack": not (is_fixed or unit.flag("canNotMoveDuringCombatMove")),
            "landing_bonus": self._on_a_die(_marine_bonus(unit)),
            "bombard": self.bombard(unit) * unit.flag("canBombard"),
            "first_strike": strikes_first
            and (game.has("WW2V2", "Defending Subs Sneak Attack") or "attack"),
            "submerges": unit.flag("isSub") or unit.flag("canEvade"),
            "hits_aircraft": not (unit.flag("isSub") or unit.names("canNotTarget")),
            "evades_aircraft": hides or bool(unit.names("canNotBeTargetedBy")),
            "detects": unit.flag("isDestroyer"),
            **self._anti_air(unit),
            **self._carrying(unit, domain),
            **(self._raiding(unit) if domain == "air" else {}),
        }

    def counts_best_die(self, unit: Attachment) -> bool:
        return unit.flag("chooseBestRoll") or self._game.has("LHTR Heavy Bombers")

    def bombard(self, unit: Attachment) -> int:
        value = unit.number("bombard", -1)
        return self._on_a_die(value if value > 0 else unit.number("attack"))

    def _on_a_die(self, value: int) -> int:
        return within(value, 0, self._game.faces)

    def _value(self, unit: Attachment, side: str) -> int:
        return self._on_a_die(unit.number(side)) * (unit.number(f"{side}Rolls", 1) > 0)

    def _hit_points(self, unit: Attachment) -> int:
        if unit.owner == "battleship":  # TripleA sets this when a game starts
            return 2 if self._game.has("Two hit battleship") else 1
        return unit.number("hitPoints", 1)

    def _anti_air(self, unit: Attachment) -> dict[str, Any]:
        shots = unit.number("maxAAattacks", -1)
        if not (unit.flag("isAAforCombatOnly") and shots):
            return {}
        return {
            "anti_air": self._on_a_die(unit.number("attackAA", 1)),
            "anti_air_shots": "each" if shots < 0 else min(shots, MOST_SHOTS),
        }

    def _cargo_room(self, unit: Attachment) -> int:
        return within(unit.number("transportCapacity"), 0, MOST_CARGO - 1) * unit.flag("isSea")

    def _carrying(self, unit: Attachment, domain: str) -> dict[str, Any]:
        if domain == "land":
            size = unit.number("transportCost", -1)
            size = MOST_CARGO if size < 0 else min(size, MOST_CARGO)
            return {"cargo_size": size} if self._has_cargo else {}
        if domain == "air":
            has_deck = unit.number("carrierCost", -1) >= 0 or not self.deck_sizes
            return {"defends_at_sea": has_deck or unit.flag("canScramble")}
        room, decks = self._cargo_room(unit), unit.number("carrierCapacity")
        is_sheltered = self._game.has("Transport Casualties Restricted")
        return {
            "carries": within(decks // min(self.deck_sizes, default=1), 0, MOST_HELPED),
            "carries_cargo": room > 0,
            "cargo_room": room,
            "lost_last": room > 0 and is_sheltered and not unit.flag("isCombatTransport"),
        }

    def _raiding(self, unit: Attachment) -> dict[str, Any]:
        bombs = unit.flag("isStrategicBomber")
        in_the_air = self._game.has("Raids May Be Preceeded By Air Battles")
        escorts = in_the_air and (bombs or unit.flag("canEscort"))
        intercepts = in_the_air and unit.flag("canIntercept")
        return {
            "bombs": bombs,
            "bomb_bonus": within(self._bomb_bonus(unit), 0, MOST_HELPED) * bombs,
            "air_attack": self._on_a_die(unit.number("airAttack")) * escorts,
            "air_defence": self._on_a_die(unit.number("airDefense")) * intercepts,
        }

    def _bomb_bonus(self, unit: Attachment) -> int:
        return unit.number("bombingBonus") * self._game.has("Use Bombing Max Dice Sides And Bonus")

    def _damage_faces(self, unit: Attachment) -> int:
        own = unit.number("bombingMaxDieSides", -1)
        is_used = own >= 0 and self._game.has("Use Bombing Max Dice Sides And Bonus")
        return own if is_used else self._game.faces

    def unmodelled(self, unit: Attachment) -> Iterator[str]:
        """Each in words that follow "it", with the file's own word for it."""
        if suicides := [option for option in _SUICIDE if unit.flag(option)]:
            yield f"is spent by fighting, as a suicide unit ({suicides[0]})"
        if unit.flag("isInfrastructure") and (unit.number("attack") or unit.number("defense")):
            yield "fights but takes no hits (isInfrastructure)"
        if unit.flag("isAAforCombatOnly") and (options := list(self._targeted_fire(unit))):
            yield f"has targeted fire ({', '.join(options)})"
        if changes := [option for option in _CHANGES if option in unit.options]:
            yield f"changes into another unit with its damage ({changes[0]})"
        for option in ("canNotTarget", "canNotBeTargetedBy"):
            if unit.names(option) and set(unit.names(option)) != self._aircraft:
                yield f"has its own list of targets ({option})"
        if _marine_bonus(unit) < 0:
            yield "is weaker in a landing (isMarine)"
        if unit.flag("canBombard") and unit.number("attackRolls", 1) > 1:
            yield "bombards with several dice (attackRolls)"
        if _most_dice(unit) > MOST_DICE or self._hit_points(unit) > MOST_HIT_POINTS:
            yield f"has over {MOST_DICE} dice or {MOST_HIT_POINTS} hit points"
        for option in sorted(unit.options.keys() - _KNOWN)[:_MOST_UNKNOWN]:
            yield f"has an option that this release does not know ({one_line(option)})"

    def _targeted_fire(self, gun: Attachment) -> Iterator[str]:
        """The options by which it is more than a gun that fires at aircraft before a battle."""
        is_unusual = {
            "targetsAA": set(gun.names("targetsAA") or self._aircraft) != self._aircraft,
            "typeAA": gun.text("typeAA", "AA") != self._gun_label,
            "offensiveAttackAA": gun.number("offensiveAttackAA") > 0,
            "attackAAmaxDieSides": gun.number("attackAAmaxDieSides", -1)
            not in (-1, self._game.faces),
            "maxRoundsAA": gun.number("maxRoundsAA", 1) != 1,
            "mayOverStackAA": gun.flag("mayOverStackAA"),
            "willNotFireIfPresent": bool(gun.names("willNotFireIfPresent")),
        }
        return (option for option, differs in is_unusual.items() if differs)

    def unmodelled_in_raids(self, unit: Attachment) -> Iterator[str]:
        if unit.flag("isStrategicBomber"):
            if self._damage_faces(unit) != within(self.damage_faces, 1, MOST_HELPED):
                yield "has a damage die of its own (bombingMaxDieSides)"
            if self._bomb_bonus(unit) < 0:
                yield "does less damage than it rolls (bombingBonus)"


def _most_dice(unit: Attachment) -> int:
    return max(unit.number("attackRolls", 1), unit.number("defenseRolls", 1))


def _marine_bonus(unit: Attachment) -> int:
    is_flag = unit.text("isMarine").lower() in ("true", "false")
    return int(unit.flag("isMarine")) if is_flag else unit.number("isMarine")
