"""The conditions that genres share. Each has an encoding and, apart from it, a plain check."""
