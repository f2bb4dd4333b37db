"""Allied attackers that strike one after another."""
