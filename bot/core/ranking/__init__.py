"""From results to leaderboards, ratings and awards."""
