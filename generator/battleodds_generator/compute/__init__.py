"""The arrays of a table, worked out in exact arithmetic. This needs NumPy alone."""
