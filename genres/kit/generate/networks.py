"""A sketcher for islands and the bridges between them."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from random import Random

from genres.kit.declaring.forms.bridges import Gap, built, gaps, is_down, water
from genres.kit.generate.sketch import Sketch
from genres.kit.givens.clues import Clue, Number
from genres.kit.grid import Cell, Direction, Grid


def network(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    grid = sketch.puzzle.grid
    if not sketch.solution:
        return _drawn(sketch, _grown(grid, rng))
    near = [gap for gap in gaps(sketch.puzzle.clues) if not set(gap).isdisjoint(loose)]
    if not near:
        return None
    return _drawn(sketch, built(sketch.solution) | {rng.choice(near): rng.randrange(3)})


def _grown(grid: Grid, rng: Random) -> dict[Gap, int]:
    """Each bridge runs from an island to another, or to a new one that touches none."""
    islands, bridges, crossed = [rng.choice(grid.cells)], dict[Gap, int](), set[Cell]()
    for _ in range(12 * len(grid.cells)):
        start, reach = rng.choice(islands), rng.choice((2, 2, 2, 3, 3, 4, 5))
        ray = grid.ray(start, rng.choice(list(Direction)))[:reach]
        clear = list(takewhile(lambda cell: cell not in crossed, ray))
        end = next((cell for cell in clear if cell in islands), clear[-1] if clear else start)
        if end not in islands and not any(near in islands for near in grid.neighbours[end]):
            islands.append(end)
        elif end == start or end not in islands or rng.random() > 0.1:
            continue
        gap = min(start, end), max(start, end)
        bridges[gap] = rng.choice((1, 1, 2))
        crossed.update(water(gap))
    return bridges


def _drawn(sketch: Sketch, bridges: dict[Gap, int]) -> Sketch | None:
    ends = Counter(end for gap, count in bridges.items() for end in gap * count)
    onward = {island: [0, 0] for gap in bridges for island in gap}
    for gap, count in bridges.items():
        onward[gap[0]][is_down(gap)] = count
    texts = {island: f"{east}{south}" for island, (east, south) in onward.items()}
    clues: dict[Cell, Clue] = {island: Number(ends[island]) for island in onward}
    drawn = sketch.redrawn(clues, dict.fromkeys(sketch.puzzle.grid.cells, ".") | texts)
    return None if any(drawn.puzzle.genre.check(drawn.puzzle, drawn.solution)) else drawn
