"""The answers that users get, as records."""
