"""TripleA's game files, put into the keys of a ruleset file."""
