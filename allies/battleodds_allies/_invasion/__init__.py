"""An attack from the sea, from the sea battle to the shore."""
