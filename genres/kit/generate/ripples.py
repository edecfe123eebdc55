"""Few layouts of a Ripple Effect or a Suguru can be filled, so regions are laid with numbers."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from genres.kit.declaring.checks import matching
from genres.kit.generate.carving import blob
from genres.kit.generate.rooms import Labels
from genres.kit.grid import Cell, Direction, Grid, Solution, block_round


def ripples(grid: Grid, rng: Random) -> tuple[Labels, Solution]:
    def within(cell: Cell, number: int) -> list[Cell]:
        return [other for way in Direction for other in grid.ray(cell, way)[:number]]

    return _numbered(grid, within, (1, 3, 6, 6, 4, 1), rng)


def untouching(grid: Grid, rng: Random) -> tuple[Labels, Solution]:
    return _numbered(grid, lambda cell, _: block_round(cell), (1, 1, 2, 5, 12, 12), rng)


def _numbered(
    grid: Grid, barred: Callable[[Cell, int], list[Cell]], shares: Sequence[int], rng: Random
) -> tuple[Labels, Solution]:
    """`barred` is where a cell's number may not recur. `shares` are of the sizes from 1 up."""
    barred = cache(barred)
    labels: dict[Cell, Cell] = {}
    numbers: dict[Cell, int] = {}

    def lay(first: Cell, size: int) -> bool:
        cells = blob(grid, first, free, size, rng)
        choices = {
            cell: {
                n for n in range(1, len(cells) + 1) if n not in map(numbers.get, barred(cell, n))
            }
            for cell in rng.sample(cells, len(cells))
        }
        if filled := matching(choices):
            numbers.update((cell, number) for number, cell in filled.items())
            labels.update(dict.fromkeys(cells, first))
        return bool(filled)

    for _ in range(20 * len(grid.cells)):
        if not (free := set(grid.cells) - labels.keys()):
            return labels, {cell: str(numbers[cell]) for cell in grid.cells}
        row, col = first = min(free)
        if not any(lay(first, size) for size in rng.choices(range(1, 7), shares, k=12)):
            # At a dead end, some regions nearby are taken up again.
            gone = {
                labels.get((row + rng.randint(-2, 1), col + rng.randint(-2, 2))) for _ in range(3)
            }
            for cell in [cell for cell in labels if labels[cell] in gone]:
                del labels[cell], numbers[cell]
    return {cell: cell for cell in grid.cells}, {}  # which cannot be filled
