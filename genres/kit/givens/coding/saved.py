"""puzz.link's saved files: `pzprv3`, the genre, the size, any flag, then tables of cells.

The tables after the clues hold a solver's answer. Only given walls are taken from them.
"""

import re
from itertools import product

from genres.kit.givens.coding.errors import LinkError
from genres.kit.givens.coding.walls import sides
from genres.kit.grid import Cell, Grid, Wall

Saved = tuple[int | None, ...]
"""A cell's numbers, with None for `?`."""
_NUMBER = "[0-9]{1,6}"


class SavedLines:
    def __init__(self, text: str) -> None:
        lines = [words for line in re.split(r"[\r\n/]|\\n", text) if (words := line.split())]
        self._joined = len(lines) == 1  # as a one-line form field has it
        self._left = ([[word] for word in lines[0]] if self._joined else lines)[::-1]
        self.version, self.genre = self.table(2, 1)

    def row(self, width: int) -> list[str]:
        count = width if self._joined else min(width, 1)
        words = [word for _ in range(count) if self._left for word in self._left.pop()]
        if len(words) != width:
            raise unfinished("a line is missing, or of the wrong length")
        return words

    def number(self) -> int:
        if not re.fullmatch(_NUMBER, word := self.row(1)[0]):
            raise unfinished("its size cannot be read")
        return int(word)

    def flags(self) -> str:
        alone = self._left and len(self._left[-1]) == 1  # A row of clues may begin with a letter.
        return self.row(1)[0] if alone and self._left[-1][0].isalpha() else ""

    def table(self, rows: int, cols: int) -> list[str]:
        return [word for _ in range(rows) for word in self.row(cols)]

    def cells(self, grid: Grid) -> dict[Cell, str]:
        return dict(zip(grid.cells, self.table(grid.rows, grid.cols), strict=True))

    def frame(self, grid: Grid, top: int = 1, left: int = 1, far: int = 0) -> dict[Cell, str]:
        """The words in a table's margins, but for `.`. Its cells are left to be read next."""
        rows, cols = range(-top, grid.rows + far), range(-left, grid.cols + far)
        words = dict(zip(product(rows, cols), self.table(len(rows), len(cols)), strict=True))
        inner = [[cell] for cell in grid.cells] if self._joined else grid.all_rows
        self._left += [[words[cell] for cell in line] for line in reversed(inner)]
        return {place: word for place, word in words.items() if place not in grid and word != "."}

    def walls(self, grid: Grid, mark: str) -> set[Wall]:
        words = self.table(grid.rows, grid.cols - 1) + self.table(grid.rows - 1, grid.cols)
        places = (place for places in sides(grid) for place in places)
        return {place for place, word in zip(places, words, strict=True) if word.endswith(mark)}


def numbers_in(word: str) -> Saved:
    if not re.fullmatch(f"({_NUMBER}|-)(,({_NUMBER}|-)){{0,3}}", word):
        return ()
    return tuple(None if part == "-" else int(part) for part in word.split(","))


def unfinished(what: str) -> LinkError:
    return LinkError(f"The saved puzzle is damaged or unfinished: {what}. Copy all of it again.")
