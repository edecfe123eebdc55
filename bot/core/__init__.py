"""Contest rules and their storage. No Discord, no solver and no clock: `now` is handed in."""
