"""New puzzles, of any genre that has rules."""
