"""What a genre is made of: a form of solution, parts beside the clues, and rules."""
