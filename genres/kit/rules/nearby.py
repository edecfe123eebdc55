"""Numbers that count what is placed next to them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, compress, filterfalse
from operator import neg

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.objects import PLACED, Objects
from genres.kit.declaring.forms.shading import marked
from genres.kit.declaring.rule import Shortcut
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution, block_round
from genres.kit.rules.cells import CluesAre
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.model import FALSE


class Nearby(Counting):
    """On an empty cell: the cells beside it that are not empty."""

    corners: bool = False
    """Those that touch it only at a corner count too."""

    meaning = "counts the free cells next to it"

    @property
    def guard(self) -> State:
        return EMPTY

    def most(self, puzzle: Givens) -> int:
        return 8 if self.corners else 4

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        filled = encoder.layer(~EMPTY)
        padded = encoder.once(_padded, lambda: _padded(encoder.grid, list(filled.values())))
        near = [n for n in next(self._nearby(encoder.grid, padded, [place])) if n not in (0, FALSE)]
        exactly(encoder.model, near, number, -filled[place])

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        grid = puzzle.grid
        filled = _padded(grid, [solution[cell] != EMPTY.text for cell in grid.cells])
        nearby = self._nearby(grid, filled, places)
        empty = [solution[cell] == EMPTY.text for cell in places]
        return compress(zip(places, map(sum, nearby), strict=True), empty)

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        grid = impasse.puzzle.grid
        near = {*(block_round(place) if self.corners else grid.neighbours[place])} - {place}
        filled = {m.cell for m in impasse.marks if m.cell in near and m.holds and m.text != "."}
        return len(filled | impasse.surely(~EMPTY, near)), len(impasse.perhaps(~EMPTY, near))

    def _nearby(
        self, grid: Grid, padded: list[int], places: Iterable[Cell]
    ) -> Iterator[Sequence[int]]:
        """For each place, the items of the cells beside it."""
        wide = grid.cols + 2
        steps = [1, wide, wide + 2, 2 * wide + 1]
        steps += [0, 2, 2 * wide, 2 * wide + 2] if self.corners else []
        firsts = [row * wide + col for row, col in places]
        return zip(*[map(padded[step:].__getitem__, firsts) for step in sorted(steps)], strict=True)

    def span(self, puzzle: Givens, place: Cell) -> range:
        near = block_round(place) if self.corners else puzzle.grid.neighbours[place]
        return range(1 + sum(cell in puzzle.grid and cell not in puzzle.clues for cell in near))

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_none_on_clues, replaces=(CluesAre(EMPTY),), makes=Objects)
        yield Shortcut(self._listed, (CluesAre(EMPTY),), replaces=(self,))

    def _listed(self, encoder: Encoder) -> None:
        """Lists the ways to have too many or too few, which is quicker than to count."""
        model, numbers = encoder.model, self.given(encoder.puzzle)
        grid, clauses, clues = encoder.grid, model.clauses, encoder.puzzle.clues
        placed = encoder.layer(PLACED if isinstance(encoder.puzzle.form, Objects) else ~EMPTY)
        free = [0 if c in clues else literal for c, literal in placed.items()]
        rings = self._nearby(grid, _padded(grid, free), numbers)
        nearby, most = dict(zip(numbers, rings, strict=True)), self.most(encoder.puzzle)
        # The lists grow fast, so a proof leaves out the cells that an earlier number settles.
        # Those that are all or nothing come first.
        plain = {c: n for c, n in numbers.items() if n in (0, most - nearby[c].count(0))}
        settled, filled = {0}, set[int]()
        for place, number in model.each(plain | numbers):
            beside = nearby[place]
            near = [*filterfalse(settled.__contains__, beside)]
            left = number - len(filled.intersection(beside))
            if not 0 <= left <= len(near):
                model.add(FALSE)
                continue
            clauses += combinations(near, len(near) - left + 1)
            clauses += combinations(map(neg, near), left + 1)
            if model.whole and left in (0, len(near)):
                settled.update(near)
                filled.update(near if left else ())


def _padded(grid: Grid, items: Sequence[int]) -> list[int]:
    """An item for each cell in reading order, inside a frame of zeros."""
    framed = [0] * (grid.cols + 3)
    for start in range(0, len(items), grid.cols):
        framed += *items[start : start + grid.cols], 0, 0
    return framed + [0] * (grid.cols + 1)


def _none_on_clues(encoder: Encoder) -> None:
    """A clue's cell needs no variable."""
    cells, clues = encoder.grid.cells, encoder.puzzle.clues
    free = iter(encoder.model.vars(len(cells) - len(clues)))
    encoder.made[marked] = {cell: FALSE if cell in clues else next(free) for cell in cells}
