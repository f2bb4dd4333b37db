"""The largest Risk questions that are answered."""

MOST_TROOPS = 10**10
MOST_PATH_TROOPS = 20_000
