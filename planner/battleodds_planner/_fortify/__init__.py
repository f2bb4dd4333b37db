"""Where to put the defenders."""
