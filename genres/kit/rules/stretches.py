"""Clues that list the stretches of loop in the ring of cells round them."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import permutations, product

from genres.kit.declaring.checks import loop_cells
from genres.kit.declaring.encoder import EMPTY, Encoder
from genres.kit.declaring.forms.loop import track
from genres.kit.declaring.rule import Condition, Numeric, Offer
from genres.kit.declaring.tracks import Tracks, joined
from genres.kit.givens.clues import Runs
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.reading import Claim
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.places import RING
from genres.kit.rules.solutions import BY_LOOP
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.choices import one_pattern
from genres.kit.sat.constraints.loops import NO_EXITS

_MOST = 8


def _ring(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in RING.steps]


def _stretches(loop: Tracks, cell: Cell) -> tuple[int, ...]:
    left, lengths = loop.keys() & _ring(cell), []
    while left:
        left -= (stretch := joined(loop, min(left), left))
        lengths.append(len(stretch))
    return tuple(sorted(lengths)) or (0,)


class RingStretches(Numeric):
    clue_fault = "would not match its ring"
    uses = BY_LOOP, Runs
    takes_holes = True

    @property
    def presumes(self) -> list[Condition]:
        return [CluesAre(EMPTY)]

    def encode(self, encoder: Encoder) -> None:
        model, exits = encoder.model, track(encoder).exits
        for cell, clue in model.each(encoder.puzzle.clues_of(Runs)):
            a, b, c, d = (exits.get(corner, NO_EXITS) for corner in _ring(cell)[::2])
            steps = a.e, b.w, b.s, c.n, c.w, d.e, d.n, a.s
            outwards = (a.n, a.w), (b.n, b.e), (c.s, c.e), (d.s, d.w)
            alone = [-model.any_of(-one, -other) for one, other in outwards]
            for lengths in encoder.each_meaning(cell, clue.lengths, _MOST):
                one_pattern(model, [*steps, *alone], _patterns(lengths))

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        loop = loop_cells(solution)
        for cell, clue in puzzle.clues_of(Runs).items():
            yield clue.lengths, set(permutations(_stretches(loop, cell)))

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        loop = loop_cells(solution)
        return ((cell, Runs(_stretches(loop, cell))) for cell in sorted(EMPTY.cells(solution)))

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for cell, clue in puzzle.clues_of(Runs).items():
            meant = [[n] if n is None else puzzle.reading.meanings(n, _MOST) for n in clue.lengths]
            if not any(map(_patterns, product(*meant))):
                cure = "each stretch takes in a corner of the ring, and 0 stands alone"
                yield Flaw(f"{clue} does not fit in a ring of eight cells: {cure}", cell)


@cache
def _layouts() -> dict[tuple[int, ...], list[str]]:
    """By its lengths, each ring: its eight steps clockwise, then the corners that stand alone."""
    found: dict[tuple[int, ...], list[str]] = {}
    for steps in map("".join, product(".#", repeat=8)):
        before, _, after = steps.partition(".")
        lengths = [min(_MOST, len(run) + 1) for run in (after + before).split(".") if run]
        corners = [".#" if steps[n - 1] == steps[n] == "." else "." for n in range(0, 8, 2)]
        for alone in map("".join, product(*corners)):
            every = tuple(sorted(lengths + [1] * alone.count("#"))) or (0,)
            found.setdefault(every, []).append(steps + alone)
    return found


@cache
def _patterns(clue: tuple[int | None, ...]) -> frozenset[str]:
    known = Counter(n for n in clue if n is not None)
    fitting = (own for own in _layouts() if len(own) == len(clue) and known <= Counter(own))
    return frozenset(pattern for own in fitting for pattern in _layouts()[own])


RULES.word(
    "a clue gives the stretches of loop round it[, in any order]",
    RingStretches(),
    "Each number counts the cells of one unbroken stretch in its ring of eight cells. "
    "Each ? is a stretch of any length, and a ? on its own may also be 0.",
)
