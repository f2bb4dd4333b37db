"""The page's Axis & Allies questions. src/allies/protocol.ts gives their shapes."""

# What the form calls the library's keywords, for messages.
FIELD_NAMES = {
    "aa_gun": "AA gun",
    "best_retreat": "retreating whenever it pays",
    "counter_options": "the counterattack",
    "landed_units": "the number of units that land",
    "most_units": "the number of units to buy",
    "retreat_at": "the number of units to retreat with",
    "retreat_below": "retreating when the chance falls too low",
    "sea_options": "at sea",
    "territory_value": "the worth of a capture",
}
