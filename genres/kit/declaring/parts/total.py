"""How many mines the whole grid holds."""

import re
from collections.abc import Callable, Iterable

from genres.kit.declaring.parts.part import Field, Lifted, Part, reject
from genres.kit.givens.coding.stamps import Stamp, centre
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY, Reading
from genres.kit.layout import plain
from genres.kit.shapes import Layers, Text

MineCount = tuple[int]
"""In a tuple, because a total of 0 is still a total."""

_DRAWN = re.compile("(total|mines)?[ :=]{0,3}([0-9]{1,4}) ?(mines?)?")


class MineTotal(Part[MineCount]):
    field = "total"
    optional = True
    how = "optional: how many mines there are"

    def read(self, written: Field, puzzle: Givens) -> MineCount:
        most = len(puzzle.grid.cells) - len(puzzle.clues)
        count = LITERALLY.number(plain(str(written)).strip())
        if count is None or count > most:
            cure = f"write a number from 0 to {most}, or leave it out"
            reject(self.field, f"`total` counts the mines, and {most} cells could hold one: {cure}")
        return (count,)

    def write(self, value: MineCount, puzzle: Givens) -> Field:
        return value[0]

    def from_grid(
        self, lines: list[str], is_cell: Callable[[str], bool], reading: Reading
    ) -> list[Lifted]:
        """A size line may end in the total. Above rows as wide, it is a row of clues."""
        first, *below = [line.split() for line in lines] or [[]]
        sized = len(first) == 3 and all(map(str.isdecimal, first)) and str(len(below)) in first[:2]
        if sized and any(len(row) != 3 for row in below):
            return [Lifted(first[2], ["x".join(first[:2]), *lines[1:]])]
        return []

    def draw(self, value: MineCount, puzzle: Givens) -> Layers:
        cols, label = puzzle.grid.cols, _label(value)
        text = Text((cols, -0.45), label, 0.52, room=cols, align=1)
        return Layers(over=(text,), margins=(0, 0.7, 0, 0), notes=(label,))

    def to_penpa(self, value: MineCount, puzzle: Givens) -> Iterable[Stamp]:
        # Kind 8 is long text, which runs on to the right.
        return [Stamp("number", (centre((puzzle.grid.rows, 0)),), [_label(value), 1, "8"])]

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> MineCount | None:
        for stamp in stamps:
            down, across = stamp.spots[0]
            outside = (down // 2, across // 2) not in puzzle.grid
            if stamp.layer == "number" and outside and isinstance(stamp.value, list):
                said = _DRAWN.fullmatch(str(stamp.value[0]).strip().lower())
                # A bare number out there could count a row.
                if said and (said[1] or said[3]):
                    stamps.remove(stamp)
                    return (int(said[2]),)
        return None


def _label(value: MineCount) -> str:
    return f"{value[0]} mine{'s' * (value[0] != 1)}"


TOTAL = MineTotal()
