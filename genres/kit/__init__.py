"""What every genre is built from. Nothing here asks which genre it serves."""
