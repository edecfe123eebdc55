"""Tapa."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product

from genres.kit.checks import cells_with, has_2x2, is_connected
from genres.kit.clues import Clue, Runs
from genres.kit.constraints.choices import one_pattern
from genres.kit.constraints.connectivity import connected
from genres.kit.constraints.drainage import drains_to_first
from genres.kit.constraints.shading import new_layer, no_2x2, written
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, PuzzLink, Rule
from genres.kit.grid import Cell
from genres.kit.model import FALSE, Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

CONNECTED = Rule("connected", "Shade at least one cell. The shaded cells form one connected area.")
NO_2X2 = Rule("no-2x2", "No 2x2 block is all shaded.")
CLUES_UNSHADED = Rule("clues-unshaded", "Clues are never shaded.")
RUNS = Rule(
    "runs",
    "A clue gives the lengths of the unbroken runs of shaded cells in the ring of eight cells "
    "round it, in any order. Each ? is a run of any length, and a ? on its own may also be 0.",
)

_RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid = puzzle.grid
    shaded = new_layer(model, grid)

    for cell, clue in model.each(_clues(puzzle)):
        # Clues unshaded
        model.add(-shaded[cell])
        # Runs
        one_pattern(model, [shaded.get(near, FALSE) for near in _ring(cell)], _patterns(clue))

    # Connected
    model.add(*shaded.values())
    connected(model, grid, shaded)
    drains_to_first(model, grid, shaded)

    # No 2x2
    no_2x2(model, grid, shaded)
    return written(shaded)


@cache
def _patterns(clue: Runs) -> frozenset[str]:
    """Every way to lay the clue's runs round a ring, with gaps between them."""
    unknown = range(9) if len(clue.lengths) == 1 else range(1, 6)
    found = set()
    for lengths in product(*[unknown if n is None else [n] for n in clue.lengths]):
        spare = 8 - sum(lengths)
        if len(lengths) == 1 and spare >= 0:
            found.add("#" * lengths[0] + "." * spare)
        elif all(lengths):
            splits = [g for g in product(range(1, spare), repeat=len(lengths)) if sum(g) == spare]
            for order, gaps in product(set(permutations(lengths)), splits):
                found.add("".join("#" * n + "." * gap for n, gap in zip(order, gaps, strict=True)))
    return frozenset(ring[turn:] + ring[:turn] for ring in found for turn in range(8))


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    grid, shaded = puzzle.grid, cells_with(solution, "#")
    if not shaded or not is_connected(grid, shaded):
        yield CONNECTED
    if has_2x2(grid, shaded):
        yield NO_2X2
    for cell, clue in _clues(puzzle).items():
        if cell in shaded:
            yield CLUES_UNSHADED
        runs, given = _runs(solution, cell), [n for n in clue.lengths if n is not None]
        if len(runs) != len(clue.lengths) or any(given.count(n) > runs.count(n) for n in given):
            yield RUNS


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    return ((cell, Runs(_runs(solution, cell))) for cell in sorted(cells_with(solution, ".")))


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    for cell, clue in _clues(puzzle).items():
        if not _patterns(clue):
            cure = "runs need a gap between them, and 0 stands alone"
            yield Flaw(f"{clue} does not fit in a ring of eight cells: {cure}", cell)


def _runs(solution: Solution, cell: Cell) -> tuple[int, ...]:
    ring = "".join([solution.get(near, ".") for near in _ring(cell)])
    # Start at a gap, so that no run is cut in two.
    before, gap, after = ring.partition(".")
    return tuple(sorted(len(run) for run in (gap + after + before).split(".") if run)) or (0,)


def _ring(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in _RING]


def _clues(puzzle: Puzzle) -> dict[Cell, Runs]:
    return {cell: clue for cell, clue in puzzle.clues.items() if isinstance(clue, Runs)}


TAPA = Genre(
    name="tapa",
    title="Tapa",
    credit="Invented by Serkan Yürekli.",
    rules=(CONNECTED, NO_2X2, CLUES_UNSHADED, RUNS),
    examples=(Example("2 . 5 . .\n4 . . . .\n. . . 4 .\n. . . 1,3 .\n2 . . . ."),),
    clue_kinds=(Runs,),
    validate=validate,
    form=Form.SHADING,
    key=KeyKind.SHADED,
    puzzlink=PuzzLink(("tapa",), Body.RUNS),
    encode=encode,
    check=check,
    true_clues=true_clues,
)
