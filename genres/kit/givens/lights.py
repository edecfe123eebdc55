"""Clues that shine: suns, moons and fireflies."""

from collections.abc import Sequence
from dataclasses import replace
from math import cos, radians, sin
from typing import Self

from genres.kit.givens.clues import Arrow, Clue, Count, Number, Symbol
from genres.kit.givens.coding.stamps import FIREFLY_STYLES, Content, Drawn
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Direction
from genres.kit.shapes import Disc, Hue, Look, Point, Polygon, Shape, Text, middle, towards


def _arc(at: Point, radius: float, degrees: range) -> list[Point]:
    return [(at[0] + radius * cos(a), at[1] + radius * sin(a)) for a in map(radians, degrees)]


def _crescent(cell: Cell, ink: Hue) -> Sequence[Shape]:
    outer = _arc(middle(cell), 0.34, range(-70, 161, 10))
    inner = _arc(middle(cell, -0.11, -0.11), 0.308, range(122, -43, -11))
    return [Polygon((*outer, *inner), ink)]


class Sky(Symbol):
    SUN = (
        *("s", "s for a sun", "☼"),
        lambda cell, _: [Disc(middle(cell), 0.33, Hue.PAPER, ring=0.04)],
        {"symbol": [1, "sun_moon", 1]},
        Content(symbol=("sun_moon", 1)).__eq__,
    )
    MOON = (
        *("m", "m for a moon", "☾"),
        _crescent,
        {"symbol": [2, "sun_moon", 1]},
        Content(symbol=("sun_moon", 2)).__eq__,
    )


class Firefly(Number):
    """A circle with a dot on one side, and perhaps a number."""

    direction: Direction

    how = "^ v < or > for a firefly with its dot on that side, after any number (2>)"
    stands_for = (Number,)

    def __str__(self) -> str:
        return self._number + self.direction.value

    @property
    def sign(self) -> str:
        return self._number + self.direction.sign

    @property
    def _number(self) -> str:
        return "" if self.value is None else str(self.value)

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        if count := Count.read(word, reading):
            return cls(count.value, count.direction)
        arrow = Arrow.read(word.strip("?"), reading)
        return cls(None, arrow.direction) if arrow else None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        number = [Text(middle(cell), self._number, 0.48, room=0.46)] if self._number else []
        dot = Disc(towards(cell, self.direction, 0.35), 0.12, Hue.INK)
        return [Disc(middle(cell), 0.36, Hue.PAPER, ring=0.04), dot, *number]

    def to_penpa(self, look: Look) -> Drawn:
        number = {"number": [self._number, 1, "1"]} if self._number else {}
        return {"symbol": [FIREFLY_STYLES[self.direction], "firefly", 1], **number}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        number = Number.from_penpa(replace(content, symbol=None))
        ways = (way for way, n in FIREFLY_STYLES.items() if content.symbol == ("firefly", n))
        return next((cls(number.value, way) for way in ways), None) if number else None

    @classmethod
    def simplest(cls) -> Sequence[Clue]:
        return [cls(None, way) for way in Direction]
