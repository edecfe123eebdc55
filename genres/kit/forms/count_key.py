"""The key that counts what a line holds."""

from collections.abc import Sequence

from genres.kit.forms.key import Entry, Key, Style
from genres.kit.grid import Cell, Grid, Solution


class CountKey(Key):
    style = Style.COUNTS
    terse = True

    @classmethod
    def of(cls, noun: str) -> "CountKey":
        return cls("count", f"the number of {noun}s in it")

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return (sum(solution[cell] != "." for cell in cells),)
