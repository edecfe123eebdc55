"""Formulas and their search. Nothing here knows of clues."""
