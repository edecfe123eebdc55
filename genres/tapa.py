"""Tapa."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product

from genres.kit.declaring.checks import cells_with
from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder
from genres.kit.declaring.forms.shading import SHADING
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, rule
from genres.kit.declaring.puzzle import Flaw, Puzzle, Sketch, Solution
from genres.kit.declaring.rule import Numeric
from genres.kit.generate.pieces import wall
from genres.kit.givens.clues import Clue, Runs
from genres.kit.givens.coding import codes
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Claim
from genres.kit.grid import Cell
from genres.kit.rules.cells import CluesAre, Connected, NoBlock, Some, draining
from genres.kit.sat.constraints.choices import one_pattern
from genres.kit.sat.model import FALSE

_RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


class RingRuns(Numeric):
    clue_fault = "would not match its ring"

    def encode(self, encoder: Encoder) -> None:
        model, shaded = encoder.model, encoder.layer(SHADED)
        for cell, clue in model.each(encoder.puzzle.clues_of(Runs)):
            ring = [shaded.get(near, FALSE) for near in _ring(cell)]
            for lengths in encoder.each_meaning(cell, clue.lengths, _longest(clue)):
                one_pattern(model, ring, _patterns(lengths))

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        for cell, clue in puzzle.clues_of(Runs).items():
            yield clue.lengths, set(permutations(_runs(solution, cell)))


CONNECTED = rule(
    "connected",
    "Shade at least one cell. The shaded cells form one connected area.",
    Some(SHADED),
    Connected(SHADED),
)
NO_2X2 = rule("no-2x2", "No 2x2 block is all shaded.", NoBlock(SHADED))
CLUES_UNSHADED = rule("clues-unshaded", "Clues are never shaded.", CluesAre(UNSHADED))
RUNS = rule(
    "runs",
    "A clue gives the lengths of the unbroken runs of shaded cells in the ring of eight cells "
    "round it, in any order. Each ? is a run of any length, and a ? on its own may also be 0.",
    RingRuns(),
)


@cache
def _patterns(clue: tuple[int | None, ...]) -> frozenset[str]:
    """Every way to lay the clue's runs round a ring, with gaps between them."""
    unknown = range(9) if len(clue) == 1 else range(1, 6)
    found = set()
    for lengths in product(*[unknown if n is None else [n] for n in clue]):
        spare = 8 - sum(lengths)
        if len(lengths) == 1 and 0 <= spare <= 8:
            found.add("#" * lengths[0] + "." * spare)
        elif min(lengths) > 0:
            splits = [g for g in product(range(1, spare), repeat=len(lengths)) if sum(g) == spare]
            for order, gaps in product(set(permutations(lengths)), splits):
                found.add("".join("#" * n + "." * gap for n, gap in zip(order, gaps, strict=True)))
    return frozenset(ring[turn:] + ring[:turn] for ring in found for turn in range(8))


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    return ((cell, Runs(_runs(solution, cell))) for cell in sorted(cells_with(solution, ".")))


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    for cell, clue in puzzle.clues_of(Runs).items():
        meanings = [
            [n] if n is None else puzzle.reading.meanings(n, _longest(clue)) for n in clue.lengths
        ]
        if not any(map(_patterns, product(*meanings))):
            cure = "runs need a gap between them, and 0 stands alone"
            yield Flaw(f"{clue} does not fit in a ring of eight cells: {cure}", cell)


def _longest(clue: Runs) -> int:
    """Each other run takes a cell, and each run needs a gap."""
    return 8 if len(clue.lengths) == 1 else 9 - 2 * len(clue.lengths)


def _runs(solution: Solution, cell: Cell) -> tuple[int, ...]:
    ring = "".join([solution.get(near, ".") for near in _ring(cell)])
    # Start at a gap, so that no run is cut in two.
    before, gap, after = ring.partition(".")
    return tuple(sorted(len(run) for run in (gap + after + before).split(".") if run)) or (0,)


def _ring(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in _RING]


def _one_long_run(sketch: Sketch, cell: Cell) -> bool:
    return max(_runs(sketch.solution, cell)) > 6


TAPA = Genre(
    name="tapa",
    title="Tapa",
    credit="Invented by Serkan Yürekli.",
    rules=(CONNECTED, NO_2X2, CLUES_UNSHADED, RUNS),
    shortcuts=(draining(Connected(SHADED)),),
    examples=(Example("2 . 5 . .\n4 . . . .\n. . . 4 .\n. . . 1,3 .\n2 . . . ."),),
    clue_kinds=(Runs,),
    validate=validate,
    form=SHADING,
    key=KeyKind.SHADED,
    puzzlink=PuzzLink(("tapa",), codes.RUNS),
    true_clues=true_clues,
    recipe=Recipe(
        wall, clues=15, dullness=_one_long_run, depths=(1, 4, 10), pace=0.4, efforts=(14, 45)
    ),
)
