"""Few layouts of a Ripple Effect can be filled, so each region is laid with its numbers."""

from itertools import permutations
from random import Random

from genres.kit.generate.carving import blob
from genres.kit.generate.rooms import Labels
from genres.kit.grid import Cell, Direction, Grid, Solution


def ripples(grid: Grid, rng: Random) -> tuple[Labels, Solution]:
    labels: dict[Cell, Cell] = {}
    numbers: dict[Cell, int] = {}

    def fits(cell: Cell, number: int) -> bool:
        near = (other for way in Direction for other in grid.ray(cell, way)[:number])
        return number not in map(numbers.get, near)

    def lay(first: Cell, size: int) -> bool:
        cells = blob(grid, first, free, size, rng)
        allowed = {(cell, n) for cell in cells for n in range(1, len(cells) + 1) if fits(cell, n)}
        for order in permutations(rng.sample(cells, len(cells))):
            if allowed.issuperset(filled := [(cell, n) for n, cell in enumerate(order, 1)]):
                numbers.update(filled)
                labels.update(dict.fromkeys(cells, first))
                return True
        return False

    for _ in range(20 * len(grid.cells)):
        if not (free := set(grid.cells) - labels.keys()):
            return labels, {cell: str(numbers[cell]) for cell in grid.cells}
        row, col = first = min(free)
        if not any(lay(first, size) for size in rng.choices(range(1, 7), (1, 3, 6, 6, 4, 1), k=12)):
            # At a dead end, some regions nearby are taken up again.
            gone = {
                labels.get((row + rng.randint(-2, 1), col + rng.randint(-2, 2))) for _ in range(3)
            }
            for cell in [cell for cell in labels if labels[cell] in gone]:
                del labels[cell], numbers[cell]
    return {cell: cell for cell in grid.cells}, {}  # which cannot be filled
