"""Taking a region in one turn. docs/risk-decisions.md explains the method."""
