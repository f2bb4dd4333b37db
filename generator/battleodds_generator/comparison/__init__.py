"""Comparing two tables, dataset by dataset and answer by answer."""
