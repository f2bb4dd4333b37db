"""What the Risk reader shares with the generator and the front ends: rules, and tables."""
