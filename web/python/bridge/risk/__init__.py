"""The page's Risk questions. src/risk/protocol.ts gives their shapes."""

# What the form calls the library's keywords, for messages.
FIELD_NAMES = {"stop_until": "the attack limit", "retreat_at": "the troops to retreat at"}
