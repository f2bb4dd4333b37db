"""The defender who sees the attack roll, and then chooses how many dice to throw."""
