"""The names that a genre's file declares itself with."""

from genres.kit.declaring.forms.key import KeyKind
from genres.kit.declaring.puzzle import Example, Genre, Option, Recipe, Regions
from genres.kit.declaring.rule import Rule, Shortcut, rule
from genres.kit.givens.coding.codec import PuzzLink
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
