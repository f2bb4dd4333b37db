"""Risk decisions: blitz or roll, when to stop, how to defend, and how to take a region."""
