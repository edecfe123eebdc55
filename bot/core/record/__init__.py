"""What is stored: servers, contests, rulings, who has seen what, and the posts that are owed."""
