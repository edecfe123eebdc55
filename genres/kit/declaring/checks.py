"""Rules that genres share, in plain Python. Nothing here knows of SAT."""

from collections.abc import Collection, Mapping, Set
from typing import TypeVar

from genres.kit.grid import Cell, Grid, Solution

_STEPS = {"n": (-1, 0, "s"), "s": (1, 0, "n"), "e": (0, 1, "w"), "w": (0, -1, "e")}
_DIGITS = bytes.maketrans(b"\0\1", b"01")


T = TypeVar("T")


def cells_with(solution: Solution, text: str) -> set[Cell]:
    return {cell for cell, written in solution.items() if written == text}


def is_connected(grid: Grid, cells: Collection[Cell]) -> bool:
    """No cells at all count as connected."""
    # A bit for each cell, so that the first one's group spreads a whole step at a time.
    flags, wide = bytes(map(set(cells).__contains__, grid.cells)), grid.cols
    rows = b"\0".join([flags[start : start + wide] for start in range(0, len(flags), wide)])
    left = int(rows.translate(_DIGITS), 2)
    front = left & -left
    while front:
        left ^= front
        front = (front << 1 | front >> 1 | front << wide + 1 | front >> wide + 1) & left
    return not left


def all_reach_edge(grid: Grid, cells: Collection[Cell]) -> bool:
    return all(any(map(grid.on_edge, group)) for group in grid.groups(cells))


def has_2x2(grid: Grid, cells: set[Cell]) -> bool:
    return any(map(cells.issuperset, grid.squares))


def has_neighbours(grid: Grid, cells: set[Cell]) -> bool:
    return any((row + 1, col) in cells or (row, col + 1) in cells for row, col in cells)


def sight(grid: Grid, cells: Collection[Cell], cell: Cell) -> int:
    """`cell` itself, and those of `cells` in unbroken lines from it."""
    seen = 1
    for down, right, _ in _STEPS.values():
        row, col = cell
        while (row := row + down, col := col + right) in cells:
            seen += 1
    return seen


def sight_product(grid: Grid, cells: Collection[Cell], cell: Cell) -> int:
    """Its sight across times its sight down."""
    across, down = ({c for c in cells if c[axis] == cell[axis]} for axis in (0, 1))
    return sight(grid, across, cell) * sight(grid, down, cell)


def edge_count(inside: Collection[Cell], cell: Cell) -> int:
    """How many of the cell's sides lie on the outline of `inside`."""
    row, col = cell
    near = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
    return [other in inside for other in near].count(cell not in inside)


def beside(cell: Cell, side: str) -> Cell:
    """The next cell to the `n`, `s`, `e` or `w`."""
    down, right, _ = _STEPS[side]
    return cell[0] + down, cell[1] + right


def loop_cells(solution: Solution) -> dict[Cell, str]:
    """The cells that a line passes through, with the two sides it leaves each by."""
    return {cell: text for cell, text in solution.items() if len(text) == 2}


def is_one_loop(loop: dict[Cell, str]) -> bool:
    """Whether following the line from one cell leads through all the others and back."""
    if not loop:
        return False
    start = cell = min(loop)
    side = loop[start][0]
    for steps in range(1, len(loop) + 1):
        down, right, back = _STEPS[side]
        cell = cell[0] + down, cell[1] + right
        if back not in loop.get(cell, ""):
            return False
        side = loop[cell].replace(back, "")
        if cell == start:
            return steps == len(loop)
    return False


def matching(wants: Mapping[Cell, Set[T]]) -> dict[T, Cell] | None:
    """The owner of each thing, if every cell can have one that it wants to itself."""
    owners: dict[T, Cell] = {}

    def serve(first: Cell) -> bool:
        """Moves other cells on to other things where it must."""
        seen, chains = set[T](), [(first, dict[T, Cell]())]
        for seeker, moves in chains:
            for thing in wants[seeker] - seen:
                seen.add(thing)
                if thing not in owners:
                    owners.update(moves | {thing: seeker})
                    return True
                chains.append((owners[thing], moves | {thing: seeker}))
        return False

    return owners if all(map(serve, wants)) else None
