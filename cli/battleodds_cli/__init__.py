"""The `battleodds` command: parsing and display only. Nothing here is a public API."""
