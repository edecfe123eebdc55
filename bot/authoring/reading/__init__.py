"""From what a setter sends to a draft."""
