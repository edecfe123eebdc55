"""Puzzles as pictures and as terminal text, from a genre's form, look and clues alone."""

from genres.kit.drawing.pictures import draw, draw_ambiguity, draw_example
from genres.kit.drawing.terminal import as_text

__all__ = ["as_text", "draw", "draw_ambiguity", "draw_example"]
