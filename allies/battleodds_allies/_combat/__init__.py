"""The rules of combat, put to the engine."""
