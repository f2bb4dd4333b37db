"""Axis & Allies answers as players read them."""
