"""The names that a genre's file declares itself with."""

from genres.kit.coding.codec import PuzzLink
from genres.kit.forms.key import KeyKind
from genres.kit.puzzle import Example, Genre, Option, Recipe, Regions
from genres.kit.rule import Rule, Shortcut, rule
from genres.kit.shapes import Look, Ruling

__all__ = [
    "Example",
    "Genre",
    "KeyKind",
    "Look",
    "Option",
    "PuzzLink",
    "Recipe",
    "Regions",
    "Rule",
    "Ruling",
    "Shortcut",
    "rule",
]
