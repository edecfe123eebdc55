"""From one player's record to their result."""
