"""Clues that show a way: the marks of a maze, and arrows that point several ways at once."""

import re
from collections.abc import Sequence
from typing import Self

from genres.kit.givens.clues import Symbol, Written
from genres.kit.givens.coding.stamps import CROSS_ARROWS, Content, Drawn
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Direction
from genres.kit.shapes import Hue, Look, Polygon, Shape, Text, arrow, middle, towards, turned


def _letter(letter: str, noun: str) -> tuple[object, ...]:
    def shapes(cell: Cell, ink: Hue) -> Sequence[Shape]:
        return [Text(middle(cell), letter, hue=ink)]

    drawn = {"number": [letter, 1, "1"]}
    return letter.lower(), f"{letter} for a {noun}", letter, shapes, drawn, Content(letter).__eq__


def _triangle(cell: Cell, ink: Hue) -> Sequence[Shape]:
    outline = (0, -0.33), (0.34, 0.26), (-0.34, 0.26)
    return [
        Polygon(tuple(middle(cell, x * size, 0.06 + (y - 0.06) * size) for x, y in outline), hue)
        for size, hue in ((1, Hue.INK), (0.78, Hue.PAPER))
    ]


class Signpost(Symbol):
    START = _letter("S", "start")
    GOAL = _letter("G", "goal")
    TRIANGLE = (
        *("t", "t for a triangle", "△"),
        _triangle,
        {"symbol": [2, "ox_B", 2]},
        lambda content: content in [Content(symbol=(f"ox_{c}", 2)) for c in "BEG"],
    )

    def read(self, word: str, reading: Reading) -> Self | None:
        """A pasted △ arrives as ^."""
        return super().read(word.replace("^", "t"), reading)


class Pointers(Written):
    ways: frozenset[Direction]

    how = "one to four arrows together (^>)"

    def __str__(self) -> str:
        return "".join(way.value for way in Direction if way in self.ways)

    @property
    def sign(self) -> str:
        return "".join(way.sign for way in Direction if way in self.ways)

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        signs = word.translate(str.maketrans("udlr", "^v<>"))
        fits = re.fullmatch(r"[\^v<>]{1,4}", signs) and len(set(signs)) == len(signs)
        return cls(frozenset(map(Direction, signs))) if fits else None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        outline, ways = arrow(0.46, 0.07, 0.2, 0.26), (w for w in Direction if w in self.ways)
        return [turned(towards(cell, way, 0.195), outline, way, ink) for way in ways]

    def to_penpa(self, look: Look) -> Drawn:
        return {"symbol": [[int(way in self.ways) for way in CROSS_ARROWS], "arrow_cross", 2]}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        alone = content.arrows and content == Content(arrows=content.arrows)
        return cls(frozenset(content.arrows)) if alone else None
