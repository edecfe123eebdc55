"""Triangles that leave white rectangles, as in Shakashaka."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.triangles import CORNERS, Triangles, halves
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.rule import Condition, Snag
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution, cell_name
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, Clause, Model

_WHITE_SIDES = {".": "nesw", "nw": "se", "ne": "sw", "se": "nw", "sw": "ne"}
_SIDES = {"n": (0, 1), "e": (1, 2), "s": (2, 1), "w": (1, 0)}
"""The middle of each, in half cells from the cell's top left."""
_SHARP = "the white beside the slope in {} would end in a sharp point"
_BENT = "the slope in {} could neither turn square nor run straight on"
_NOTCHED = "a white area would bend round a corner of {}"


class WhiteRectangles(Condition):
    """An area is a rectangle just when each of its corners is a right angle, or no bend at all."""

    uses = (SolvedBy("triangles", (Triangles,)),)
    counts_clues = True

    def encode(self, encoder: Encoder) -> None:
        own = _choices(encoder)
        for ring in _rings(encoder.grid):
            literals = [literal for cell in ring for literal in own.get(cell, ())]
            _angles(*[cell in own for cell in ring]).stamp(encoder.model, literals)

    def snags(self, encoder: Encoder) -> Iterator[Snag]:
        own = _choices(encoder)
        for ring in _rings(encoder.grid):
            for clause, words, n in _corners([own.get(cell, [FALSE] * 5) for cell in ring]):
                yield Snag(self, [-literal for literal in clause], words.format(cell_name(ring[n])))
        for cell, choices in own.items():
            words = f"{cell_name(cell)} would have to make a white corner that is not square"
            yield Snag(self, [-literal for literal in choices], words)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(map(_is_rectangle, _areas(puzzle, solution)))


def _choices(encoder: Encoder) -> dict[Cell, list[int]]:
    """For each white cell, the literals of what it may hold."""
    black = encoder.puzzle.clues
    return {c: [*texts.values()] for c, texts in halves(encoder).items() if c not in black}


def _rings(grid: Grid) -> Iterator[Sequence[Cell]]:
    """The four cells round each point, clockwise from the top left."""
    for row, col in product(range(grid.rows + 1), range(grid.cols + 1)):
        yield (row - 1, col - 1), (row - 1, col), (row, col), (row, col - 1)


def _corners(cells: Sequence[Sequence[int]]) -> Iterator[tuple[Clause, str, int]]:
    """The clauses of a ring, each with words for its failing, and the cell that they name."""
    # Cell n has the point at its corner n + 2, so triangle n leaves that corner white.
    for n, way in product(range(4), (1, -1)):
        a, b, c = n, (n + way) % 4, (n + 2) % 4
        # A slope from the point, white towards b, turns square in b or runs straight on in c.
        slope, turn = cells[a][(a - way) % 4], cells[b][(b + way) % 4]
        yield (-slope, turn, cells[b][b], cells[b][4]), _SHARP, a
        yield (-slope, turn, cells[c][(c + way) % 4]), _BENT, a
    for n in range(4):
        # No three white corners without the fourth. Beside black, only an empty cell has one.
        before, facing, after = (cells[(n + step) % 4] for step in (1, 2, 3))
        for third in facing[4], facing[(n + 2) % 4]:
            yield (-before[4], -after[4], -third, cells[n][n], cells[n][4]), _NOTCHED, n


@cache
def _angles(*white: bool) -> Template:
    """For a ring, of which some cells are white."""

    def build(model: Model, literals: Sequence[int]) -> None:
        left = iter(literals)
        cells = [[next(left) if is_white else FALSE for _ in range(5)] for is_white in white]
        model.clauses += [clause for clause, _, _ in _corners(cells)]

    return Template((len(CORNERS) + 1) * sum(white), build)


Patch = tuple[tuple[int, int], ...]
"""The white of one cell, as the middles of its white sides."""


def _areas(puzzle: Givens, solution: Solution) -> Iterator[list[Patch]]:
    steps = {text: [_SIDES[side] for side in sides] for text, sides in _WHITE_SIDES.items()}
    left = {
        (row, col): tuple([(2 * row + down, 2 * col + right) for down, right in steps[text]])
        for (row, col), text in solution.items()
        if (row, col) not in puzzle.clues
    }
    while left:
        area = [left.popitem()[1]]
        for piece in area:
            for side in piece:
                y, x = side
                for cell in (y // 2, x // 2), ((y - 1) // 2, (x - 1) // 2):
                    if side in left.get(cell, ()):
                        area.append(left.pop(cell))
                        break
        yield area


def _is_rectangle(area: Sequence[Patch]) -> bool:
    """Whether it fills the smallest rectangle round it: upright, or slanted if it has a slope."""
    sides = [side for piece in area for side in piece]  # Each stands for a quarter of a cell.
    if len(sides) == 4 * len(area):
        rows, cols = [y for y, _ in sides], [x for _, x in sides]
        return (max(rows) - min(rows)) * (max(cols) - min(cols)) == len(sides)
    # Slanted, it is made of small diamonds, each of two quarters on one side.
    sums, gaps = [y + x for y, x in sides], [y - x for y, x in sides]
    return (max(sums) - min(sums) + 2) * (max(gaps) - min(gaps) + 2) == 2 * len(sides)


RULES.word("every white area is a rectangle, upright or at 45 degrees", WhiteRectangles())
