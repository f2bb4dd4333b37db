"""Editions and house rules: what they hold, and reading them from files."""
