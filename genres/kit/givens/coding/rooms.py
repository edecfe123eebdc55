"""How puzz.link spells regions with a number each."""

from genres.kit.givens.coding.codec import Borders, Unpacked
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.coding.errors import LinkError, damaged
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.givens.coding.walls import enclosed
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid


class NumberedRooms(Borders):
    """Borders, then numbers as if the regions, in reading order, were one row of cells."""

    def unpack(self, body: str, found: Unpacked) -> str:
        body, firsts = super().unpack(body, found), dict[int, Cell]()
        for cell, region in enclosed(found.grid, found.walls).items():
            firsts.setdefault(region, cell)
        try:
            numbers, rest = NUMBERS.read(body, Grid(1, len(firsts)))
        except LinkError:  # It would name a cell of the row, not of the grid.
            raise damaged("the number of a region cannot be read") from None
        found.clues = {firsts[region]: number for (_, region), number in numbers.items()}
        return rest

    def pack(self, puzzle: Givens) -> str | None:
        regions = puzzle.regions or {}
        row = {(0, regions[cell]): number for cell, number in puzzle.clues.items()}
        numbers = NUMBERS.write(row, Grid(1, len(puzzle.rooms)))
        return None if numbers is None else f"{super().pack(puzzle)}{numbers}"

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        super().restore(lines, found)
        NUMBERS.restore(lines, found)


NUMBERED_ROOMS = NumberedRooms()
