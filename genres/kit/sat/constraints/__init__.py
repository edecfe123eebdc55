"""Rules that genres share, as clauses. `checks` has the same rules in plain Python."""
