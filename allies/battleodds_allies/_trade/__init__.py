"""An attack, judged by the reply to it."""
