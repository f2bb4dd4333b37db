"""When to retreat: the whole rule, its summary, and the answer for one position."""
