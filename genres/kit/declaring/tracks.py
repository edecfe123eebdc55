"""Following lines through cell centres, in plain Python. Nothing here knows of SAT."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from genres.kit.declaring.checks import beside
from genres.kit.grid import Cell, Direction, Solution

SIDES = dict(zip("nswe", Direction, strict=True))
SIDE_OF = {way: side for side, way in SIDES.items()}
BACK = dict(zip("nsew", "snwe", strict=True))

Tracks = Mapping[Cell, str]
"""The cells that have a line, each with the sides that it leaves by."""


class Stride(NamedTuple):
    cell: Cell
    side: str

    @property
    def target(self) -> Cell:
        return beside(self.cell, self.side)

    @property
    def back(self) -> "Stride":
        return Stride(self.target, BACK[self.side])


def tracks_in(solution: Solution) -> dict[Cell, str]:
    return {cell: text for cell, text in solution.items() if text[0] in BACK}


def followed(tracks: Tracks, first: Stride, stops: Container[Cell]) -> list[Stride]:
    """Each step of a line, as far as a stop, a fork or its end. It must lead to one."""
    steps = [first]
    while (cell := steps[-1].target) not in stops:
        if len(side := tracks[cell].replace(BACK[steps[-1].side], "")) != 1:
            break
        steps.append(Stride(cell, side))
    return steps


def reach(tracks: Tracks, cell: Cell, side: str) -> int:
    """How many steps a line runs straight on from the cell, that way."""
    steps = 0
    while side in tracks.get(cell, ""):
        cell, steps = beside(cell, side), steps + 1
    return steps


def joined(tracks: Tracks, start: Cell, within: Container[Cell]) -> set[Cell]:
    """The cells that lines lead to from `start`, without leaving `within`."""
    found, todo = {start}, [start]
    for cell in todo:
        for side in tracks.get(cell, ""):
            if (near := beside(cell, side)) not in found and near in within:
                found.add(near)
                todo.append(near)
    return found


def middles(tracks: Tracks) -> Iterator[tuple[int, int]]:
    """Of each straight piece, in half cells."""
    for (row, col), sides in tracks.items():
        if "s" in sides and "n" not in sides:
            yield 2 * row + 1 + reach(tracks, (row, col), "s"), 2 * col + 1
        if "e" in sides and "w" not in sides:
            yield 2 * row + 1, 2 * col + 1 + reach(tracks, (row, col), "e")
