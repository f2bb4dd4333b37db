"""Many battles at once, for `many`, `purchase` and `best_order`. See docs/allies-choices.md."""
