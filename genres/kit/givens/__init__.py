"""What a setter gives: clues, how their numbers are read, and their codes in links."""
