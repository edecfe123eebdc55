"""From results to leaderboards, ratings and rewards."""
