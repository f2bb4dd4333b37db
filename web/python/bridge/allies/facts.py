"""What the form knows before Python starts. The build writes it into the page as ALLIES_FACTS."""

import battleodds_allies as allies
from battleodds_allies.internal import OPTIONS
from battleodds_frontend.allies.abilities import technologies

from ..shapes import Json

_DOMAINS = ("land", "sea", "air")
_TRAITS = ("bombard", "anti_air", "carries_cargo", "raids", "intercepts", "unmodelled")


def facts() -> Json:
    return {
        "editions": [edition(allies.load_ruleset(name)) for name in allies.editions()],
        "options": [{"name": name, **option._asdict()} for name, option in OPTIONS.items()],
    }


def edition(ruleset: allies.Ruleset) -> Json:
    units = sorted(ruleset.units.values(), key=lambda unit: _DOMAINS.index(unit.domain))
    raids = ruleset.raids
    return {
        "name": ruleset.name,
        "title": ruleset.title,
        "units": [_unit(unit, ruleset) for unit in units],
        "order": dict(ruleset.order),
        "low_luck": ruleset.low_luck,
        "low_luck_aa": ruleset.low_luck_aa,
        "weakest_first": ruleset.weakest_first,
        "territories": {name: list(owners) for name, owners in ruleset.positions.items() if owners},
        "lone_aa_fires": ruleset.lone_aa_fires,
        "raids": raids and {"cap": raids.cap, "cap_each_bomber": raids.cap_each_bomber},
        "technologies": {name: "; ".join(does) for name, does in technologies(ruleset).items()},
    }


def _unit(unit: allies.UnitType, ruleset: allies.Ruleset) -> Json:
    # A technology may give it a trait that it lacks.
    gains = [technology.units.get(unit.name, {}) for technology in ruleset.technologies.values()]
    traits = {key: getattr(unit, key) or any(new.get(key) for new in gains) for key in _TRAITS}
    traits["ordered"] = unit.takes_hits and not unit.lost_last
    traits["unsold"] = not unit.for_sale
    return {
        **{key: getattr(unit, key) for key in ("name", "domain", "cost", "attack", "defence")},
        "roles": unit.roles,
        "pieces": ["damaged_" * damage + unit.name for damage in range(unit.hit_points)],
        **{key: True for key, has in traits.items() if has},
    }
