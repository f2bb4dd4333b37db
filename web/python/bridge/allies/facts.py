"""What the form knows before Python starts. The build writes it into the page as ALLIES_FACTS."""

import battleodds_allies as allies

from ..shapes import Json


def facts() -> Json:
    return {"editions": [allies.load_ruleset(name).to_dict() for name in allies.editions()]}
