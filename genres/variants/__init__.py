"""The variants that a file can name. They are found by scanning, as genres are."""
