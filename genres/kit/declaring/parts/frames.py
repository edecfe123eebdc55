"""Rows of words as a grid with a frame of clues round it, on any of its sides."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from genres.kit.grid import Grid
from genres.kit.layout import Rows


class Framed(NamedTuple):
    sides: dict[str, list[str]]
    inner: Rows

    @property
    def grid(self) -> Grid:
        return Grid(len(self.inner), len(self.inner[0]))

    @property
    def givens(self) -> int:
        return sum(word != "." for row in self.inner for word in row)


def framings(rows: Rows) -> Iterator[Framed]:
    """Every way that has a clue in the frame, and its corners blank or left out."""
    for top, bottom, left, right in product((0, 1), repeat=4):
        middle = rows[top : len(rows) - bottom]
        if len(set(map(len, middle))) != 1 or (width := len(middle[0]) - left - right) < 1:
            continue
        sides = {
            name: [row[at] for row in middle]
            for name, at, there in (("left", 0, left), ("right", -1, right))
            if there
        }
        for name, words, there in ("top", rows[0], top), ("bottom", rows[-1], bottom):
            if there and len(words) == width:
                sides[name] = words
            elif there and words == ["."] * left + words[left : left + width] + ["."] * right:
                sides[name] = words[left : left + width]
        whole = len(sides) == top + bottom + left + right
        if whole and any(word != "." for words in sides.values() for word in words):
            yield Framed(sides, [row[left : left + width] for row in middle])
