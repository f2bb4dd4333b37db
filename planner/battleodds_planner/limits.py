"""The largest questions that the planner answers. A *step* of work takes about a nanosecond."""

MOST_BATTLE_TROOPS = 5_000
MOST_COMBINED_STACKS = 6
# The blitzes to weigh on a path: attackers, times the defenders of all but its last territory.
MOST_PATH_BLITZES = 10**6
# Positions of a battle, times the different attack rolls that the defender can see in each.
MOST_DEFENCE_CHOICES = 5 * 10**9

MOST_TARGETS = 16
MOST_STACKS = 26
MOST_CONQUEST_TROOPS = 20_000
MOST_BORDERS = 10_000
# A conquest's search holds a chance for each position and number of troops: 8 bytes each.
MOST_CONQUEST_CHANCES = 25 * 10**7
MOST_CONQUEST_STEPS = 5 * 10**11

# The search for stacks in relay is narrowed to fit in these steps, with more for a large stack.
RELAY_STEPS, RELAY_STEPS_PER_TROOP = 2 * 10**9, 4 * 10**6
# If none fits, the narrowest may take these.
MOST_RELAY_STEPS = 4 * 10**10
MOST_RELAY_CHANCES = 5 * 10**7

# Every placement of defenders is weighed if that fits in these steps. A search takes as many.
FORTIFY_STEPS = 6 * 10**9
# To weigh a single one.
MOST_FORTIFY_STEPS = 3 * 10**10
