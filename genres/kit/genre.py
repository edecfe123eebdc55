"""The names that a genre's file declares itself with."""

from genres.kit.coding.codec import PuzzLink
from genres.kit.forms.key import KeyKind
from genres.kit.puzzle import Example, Genre, Option, Recipe, Regions
from genres.kit.rule import Rule, Shortcut, rule
from genres.kit.shapes import GridLines, Look

__all__ = [
    "Example",
    "Genre",
    "GridLines",
    "KeyKind",
    "Look",
    "Option",
    "PuzzLink",
    "Recipe",
    "Regions",
    "Rule",
    "Shortcut",
    "rule",
]
