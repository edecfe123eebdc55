"""Clues about the outline of their region: its shape, its proportions, its bend, its extent."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from genres.kit.givens.clues import Clue, Lettered, Number, Symbol, Written
from genres.kit.givens.coding.stamps import SIDE_NUMBERS, Content, Drawn, Tone
from genres.kit.givens.reading import LITERALLY, Reading
from genres.kit.grid import Cell, Direction
from genres.kit.shapes import Hue, Look, Shape, Stroke, Text, middle, towards


class ShapeLetter(Lettered):
    how = "a shape's letter"


class Hoop(Number):
    """A circle, perhaps with a number."""

    how = "a number for a numbered circle, o for an empty one"
    stands_for = (Number,)

    def __str__(self) -> str:
        return "o" if self.value is None else str(self.value)

    @property
    def sign(self) -> str:
        return "○" if self.value is None else str(self.value)

    @classmethod
    def bearing(cls, face: Clue) -> Sequence[Clue]:
        return [cls(face.value)] if isinstance(face, Number) else []

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        """A pasted ○ arrives as w."""
        return cls(None) if word in ("o", "w") else super().read(word, reading)

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        return Number(self.value).draw(cell, replace(look, circled=True), ink)

    def to_penpa(self, look: Look) -> Drawn:
        return Number(self.value).to_penpa(replace(look, circled=True))

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        white = content.circle is Tone.WHITE
        return super().from_penpa(replace(content, circle=None)) if white else None


_DASHES = "-‐‑‒–—−ー"


def _bars(word: str, where: str, sign: str, *ways: Direction) -> tuple[object, ...]:
    def shapes(cell: Cell, ink: Hue) -> Sequence[Shape]:
        ends = ((towards(cell, way, -0.27), towards(cell, way, 0.27)) for way in ways)
        return [Stroke(line, 0.08, ink) for line in ends]

    def is_drawn(content: Content) -> bool:
        return content == Content(content.text) and _plain_bar(content.text) == word

    return word, f"{word} in {where}", sign, shapes, {"number": [sign, 1, "1"]}, is_drawn


def _plain_bar(word: str) -> str:
    return "-" if word in {*_DASHES} else "|" if word in {*"il│┃"} else word


class Proportion(Symbol):
    SQUARE = _bars("+", "a square", "+", Direction.UP, Direction.LEFT)
    WIDE = _bars("-", "a wide rectangle", "—", Direction.LEFT)
    TALL = _bars("|", "a tall one", "|", Direction.UP)

    @classmethod
    def of(cls, rows: int, cols: int) -> "Proportion":
        return cls.SQUARE if rows == cols else cls.WIDE if rows < cols else cls.TALL

    def read(self, word: str, reading: Reading) -> Self | None:
        return super().read(_plain_bar(word), reading)

    def simplest(self) -> Sequence[Clue]:
        return [self]


_WAYS = dict(zip("^v<>udlrnswe", [*Direction] * 3, strict=True))
_CROSS = "ox_B", 4


class Compass(Written):
    counts: tuple[int | None, ...]
    """Up, down, left and right."""

    how = "a compass's numbers, each with its arrow (2^0>), x for one with none"

    def __str__(self) -> str:
        return "".join(f"{count}{way.value}" for way, count in self.given.items()) or "x"

    @property
    def given(self) -> dict[Direction, int]:
        return {way: n for way, n in zip(Direction, self.counts, strict=True) if n is not None}

    @classmethod
    def of(cls, given: Mapping[Direction, int]) -> Self:
        return cls(tuple(map(given.get, Direction)))

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        """The arrows may be letters, and may come first."""
        if word in ("x", "×", "?"):
            return cls.of({})
        parts = re.findall("[0-9]{1,4}|[^,]", word)
        numbers, ways = parts[::2], parts[1::2]
        if word[:1] in _WAYS:
            numbers, ways = ways, numbers
        if len(numbers) != len(ways) or not all(re.fullmatch("[0-9]{1,4}", n) for n in numbers):
            return None
        given = {_WAYS[w]: int(n) for w, n in zip(ways, numbers, strict=True) if w in _WAYS}
        return cls.of(given) if 0 < len(given) == len(ways) else None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        arms = ((middle(cell, -0.5, -y), middle(cell, 0.5, y)) for y in (-0.5, 0.5))
        numbers = self.given.items()
        return [
            *(Stroke(ends, 0.025, ink) for ends in arms),
            *(Text(towards(cell, way, 0.28), str(n), 0.36, ink, 0.32) for way, n in numbers),
        ]

    def to_penpa(self, look: Look) -> Drawn:
        numbers = {SIDE_NUMBERS[way]: [str(count), 1] for way, count in self.given.items()}
        return {"symbol": [*reversed(_CROSS), 1], "numberS": numbers}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        if replace(content, sides={}) not in (Content(), Content(symbol=_CROSS)):
            return None
        word = "".join(text + way.value for way, text in content.sides.items())
        return cls.read(word or "x", LITERALLY) if content != Content() else None
