"""Which contest runs when, and what falls due."""
