"""Proving that tables are whole and right, against a reference that shares no arithmetic."""
