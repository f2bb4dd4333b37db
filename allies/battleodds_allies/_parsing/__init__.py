"""Forces and orders of loss, from the text that players type."""
