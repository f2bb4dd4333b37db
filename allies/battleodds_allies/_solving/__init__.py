"""The work behind the questions: one battle, battles in a row, batches, searches and raids."""
