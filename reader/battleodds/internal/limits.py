"""The largest Risk questions that are answered."""

MOST_TROOPS = 10**10
MOST_PATH_TROOPS = 20_000

# Chances are exact in absolute terms, so one nearer than this to 0 or 1 is lost in rounding.
RESOLUTION = 1e-12
