"""The page's Axis & Allies questions. src/allies/protocol.ts gives their shapes."""

# What the form calls the library's keywords, for messages.
FIELD_NAMES = {
    "aa_gun": "AA gun",
    "best_retreat": "the best retreat",
    "landed_units": "the number of units that land",
    "retreat_at": "the retreat",
    "territory_value": "the worth of a capture",
}
