"""Axis & Allies questions as players type them, and a report for each."""
