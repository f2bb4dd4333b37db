"""From the chances of states to the answers that users get."""
