"""Risk questions as players type them, and the answers as they read them."""
