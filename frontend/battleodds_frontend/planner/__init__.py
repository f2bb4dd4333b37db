"""Risk decisions: positions as players type them, and advice as they read it."""
