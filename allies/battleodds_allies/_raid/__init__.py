"""Strategic bombing raids."""
