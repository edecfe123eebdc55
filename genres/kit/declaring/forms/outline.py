"""A loop along the grid lines, written as a shading: the cells on one side of it are `#`."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from operator import itemgetter

from genres.kit.declaring.encoder import INSIDE, UNSHADED, Encoder, State
from genres.kit.declaring.forms.facts import Between, Fact, Facts, reached
from genres.kit.declaring.forms.impasse import Impasse, broken_loop
from genres.kit.declaring.forms.key import Key, KeyKind, RunsKey, longest, tally
from genres.kit.declaring.forms.pad import LineKind, Pad
from genres.kit.declaring.forms.shading import COLOUR_KEYS, SHADE, Shading
from genres.kit.declaring.forms.wording import Verb, listed, sides_said
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution, Wall, cell_name
from genres.kit.sat.model import FALSE, Model, Visible
from genres.kit.shapes import Layers, borders, edge_of

_SIDES = ("left of", "right of"), ("above", "below")


class Outline(Shading):
    """A shading that is only drawn as a loop, so its colours are keys too."""

    inside: State

    penpa_tool = "combi", ["edgex", 3]
    framed = takes_holes = False

    @property
    def states(self) -> Mapping[str, State]:
        return {**super().states, "inside": self.inside, "outside": ~self.inside}

    def told(self, sentence: str) -> str:
        for colour in "unshaded", "shaded":
            side = self.colour(self.states[colour])
            sentence = sentence.replace(f"all {colour}", f"all {side} the loop")
        return sentence

    @property
    def keys(self) -> Sequence[Key]:
        sides = {KeyKind.INSIDE: self.inside, KeyKind.OUTSIDE: ~self.inside}
        gives = "the length of each run of cells {} the loop"
        own = [RunsKey(k, gives.format(k), state, "side of the loop") for k, state in sides.items()]
        inside = "cells inside the loop"
        strings = longest(own[0], f"run of {inside}"), tally(own[0], f"its {inside}")
        return [*own, *strings, *COLOUR_KEYS]

    def pad(self, puzzle: Givens) -> Pad:
        if self.inside != UNSHADED or self.loop:
            return Pad(lines=LineKind.OUTLINE, empty=None)
        return Pad(lines=LineKind.OUTLINE, stand_in=SHADE, paints=True)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        inside = frozenset(self.inside.cells(solution))
        return Layers(inside=inside, fence=borders(puzzle.grid, dict.fromkeys(inside, True)))

    def colour(self, state: State) -> str:
        return "inside" if state == self.inside else "outside"

    def say_cell(self, puzzle: Givens, texts: Sequence[str], *, holds: bool) -> tuple[Verb, str]:
        verb, side = super().say_cell(puzzle, texts, holds=holds)
        return verb, f"{side} the loop" if texts[0] == "#" else side


class EdgeLoop(Outline):
    loop = Between.BORDER

    @property
    def keys(self) -> Sequence[Key]:
        return [key for key in super().keys if key not in COLOUR_KEYS]

    def jottings(
        self, model: Model, grid: Grid, visible: Visible, solution: Solution
    ) -> dict[int, Cell]:
        """People draw edges before they know which side is in."""
        inside = dict(zip(grid.cells, visible.literals, strict=True))
        sides, meetings = _mesh(grid)
        edges = [model.differ(inside.get(a, FALSE), inside.get(b, FALSE)) for a, b in sides]
        for meeting in meetings:  # No dead end, and no fork
            n, e, s, w = meeting(edges)
            model.clauses += (-n, e, s, w), (n, -e, s, w), (n, e, -s, w), (n, e, s, -w)
            model.clauses += combinations((-n, -e, -s, -w), 3)
        return {
            edge if solution[a] != solution[b] else -edge: a
            for edge, (a, b) in zip(edges, sides, strict=True)
            if a in inside and b in inside
        }

    def list_marks(self, facts: Facts, encoder: Encoder, visible: Visible) -> None:
        """People draw a loop's edges long before they know which side of it is in."""
        model, inside = encoder.model, dict(zip(encoder.grid.cells, visible.literals, strict=True))
        edges: dict[tuple[Cell, Cell], int] = {}
        for corner in corners(encoder.grid):
            for a, b in corner:
                if (a, b) not in edges:
                    edge = model.differ(inside.get(a, FALSE), inside.get(b, FALSE))
                    true = facts.solution.get(a, ".") != facts.solution.get(b, ".")
                    edges[a, b] = facts.add(edge, Fact(a, Between.BORDER, True, b), true=true)
            meeting = [edges[pair] for pair in corner]
            model.clauses += [[-e if e == end else e for e in meeting] for end in meeting]
        facts.unseen = set(map(abs, visible.literals)) - facts.of.keys()

    def decided(self, puzzle: Givens, facts: Facts, true: set[int]) -> Mapping[Cell, Cell | None]:
        """Each side that is known, line or not, carries inside and outside one cell further."""
        marks = facts.made(true)
        beyond = {cell for mark in marks for cell in mark.cells if cell not in puzzle.grid}
        return dict.fromkeys(reached(beyond, marks).keys() - beyond)

    def say_sides(self, grid: Grid, facts: Sequence[Fact], *, must: bool) -> str:
        """Each side goes by the cell that has most of them."""
        left, spots, holds = {fact.cells for fact in facts}, [], facts[0].holds
        while left:
            counts = Counter(cell for pair in sorted(left) for cell in pair[::-1] if cell in grid)
            ((cell, count),) = counts.most_common(1)
            own = sorted(pair for pair in left if cell in pair)
            left.difference_update(own)
            ways = [_SIDES[a[1] == b[1]][a == cell] for a, b in own]
            where = "round" if count == 4 else listed(ways, "and" if holds else "or")
            spots.append(f"{where} {cell_name(cell)}")
        return sides_said("line", "run", spots, holds=holds, must=must)

    def explain(self, impasse: Impasse) -> str:
        return broken_loop(impasse, lambda mark: edge_of((mark.cell, mark.cells[-1])))


def corners(grid: Grid) -> Iterator[list[tuple[Cell, Cell]]]:
    """For each crossing of grid lines, the pairs of cells whose shared sides meet there."""
    for row, col in product(range(grid.rows + 1), range(grid.cols + 1)):
        a, b, c, d = (row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)
        yield [(p, q) for p, q in ((a, b), (a, c), (b, d), (c, d)) if p in grid or q in grid]


@lru_cache(maxsize=8)
def _mesh(grid: Grid) -> tuple[list[Wall], list[Callable[[list[int]], tuple[int, ...]]]]:
    """The sides that meet at the crossings of grid lines, and what picks each crossing's four."""
    numbers: dict[Wall, int] = {}
    meetings: list[Callable[[list[int]], tuple[int, ...]]] = []
    for row, col in product(range(grid.rows + 1), range(grid.cols + 1)):
        a, b, c, d = (row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)
        four = [numbers.setdefault(side, len(numbers)) for side in ((a, b), (b, d), (c, d), (a, c))]
        meetings.append(itemgetter(*four))
    return [*numbers], meetings


SHADING_AS_LOOP = Outline(UNSHADED)
EDGE_LOOP = EdgeLoop(INSIDE)
