"""The largest questions that the planner answers."""

MOST_BATTLE_TROOPS = 5_000
# Positions of a battle, times the different attack rolls that the defender can see in each.
MOST_DEFENCE_CHOICES = 5 * 10**9

MOST_TARGETS = 16
MOST_STACKS = 26
MOST_CONQUEST_TROOPS = 20_000
MOST_BORDERS = 10_000
# A conquest's search holds a chance for each territory, duty and number of troops: 8 bytes each.
MOST_CONQUEST_CHANCES = 25 * 10**7
# The divisions of troops that it weighs, at about a nanosecond each.
MOST_CONQUEST_STEPS = 5 * 10**11
# The search for stacks in relay is narrowed to fit in these steps, with more for a large stack.
RELAY_STEPS, RELAY_STEPS_PER_TROOP = 2 * 10**9, 4 * 10**6
# If none fits, the narrowest may take these.
MOST_RELAY_STEPS = 4 * 10**10
MOST_RELAY_CHANCES = 5 * 10**7
