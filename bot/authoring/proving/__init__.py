"""From a draft to a verdict, and to a puzzle frozen for play."""
