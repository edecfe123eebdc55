"""Nanro: numbers that count themselves, region by region."""

from collections.abc import Collection, Mapping

from genres.kit.board import EMPTY, Board, shared
from genres.kit.clues import Number
from genres.kit.coding.codec import OLD_OR_NEW_BORDERS
from genres.kit.coding.codes import NUMBERS
from genres.kit.constraints.counting import add_up, exactly
from genres.kit.forms.shading import marked
from genres.kit.forms.tallies import TALLIES
from genres.kit.generate.rooms import Rooms, patches
from genres.kit.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Regions, Shortcut, rule
from genres.kit.givens import Givens
from genres.kit.grid import Cell
from genres.kit.limits import numbers_within_regions
from genres.kit.model import FALSE, TRUE
from genres.kit.puzzle import Solution
from genres.kit.rule import Condition, Counting
from genres.kit.rules.cells import CluesAre, Connected, NoBlock
from genres.kit.rules.counts import Counts, true_numbers

NUMBERED = ~EMPTY

RegionCount = Mapping[int, tuple[int, int]]
"""For each number that a region could have, two literals that both hold just when it does."""


def _tally(board: Board, cells: Collection[Cell]) -> RegionCount:
    layer = marked(board)
    total = [*add_up(board.model, [[layer[cell]] for cell in cells], len(cells)), FALSE]
    return {n: (total[n - 1], -total[n]) for n in range(1, len(total))}


@shared
def tallies(board: Board) -> dict[Cell, RegionCount]:
    """Each cell has its region's."""
    found: dict[Cell, RegionCount] = {}
    for cells in board.puzzle.region_cells:
        found |= dict.fromkeys(cells, _tally(board, cells))
    return found


class CountsItsRegion(Condition):
    def encode(self, board: Board) -> None:
        """The form writes each region's count, so it only has to have one."""
        layer = marked(board)
        for _, cells in board.model.each(board.puzzle.rooms):
            board.model.add(*[layer[cell] for cell in cells])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        written = (
            [solution[c] for c in cells if solution[c] != "."] for cells in puzzle.region_cells
        )
        return all(set(texts) == {str(len(texts))} for texts in written)


class EqualsStayInRegion(Condition):
    def encode(self, board: Board) -> None:
        layer, tally, clauses = marked(board), tallies(board), board.model.clauses
        for a, b in board.grid.pairs:
            if (one := tally[a]) is not (other := tally[b]):
                for number in one.keys() & other.keys():
                    (p, q), (r, s) = one[number], other[number]
                    clauses.append((-layer[a], -layer[b], -p, -q, -r, -s))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        regions = puzzle.regions or {}
        alike = ((a, b) for a, b in puzzle.grid.pairs if solution[a] == solution[b] != ".")
        return all(regions[a] == regions[b] for a, b in alike)


class GivenCount(Counting):
    def equals(self, board: Board, place: Cell, number: int) -> None:
        board.model.clauses += [[each] for each in tallies(board)[place].get(number, [FALSE])]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((cell, int(solution[cell])) for cell in places if solution[cell] != ".")


COUNTS = rule(
    "counts",
    "Write numbers in some cells, at least one in each outlined region. "
    "Each says how many cells of its region have a number.",
    CountsItsRegion(),
)
CONNECTED = rule("connected", "All the numbered cells are connected.", Connected(NUMBERED))
NO_BLOCK = rule("no-block", "No 2x2 block of cells is all numbered.", NoBlock(NUMBERED))
EQUALS_APART = rule(
    "equals-apart", "Equal numbers in different regions never share an edge.", EqualsStayInRegion()
)
GIVENS = rule(
    "givens", "A given number says what its cell holds.", CluesAre(NUMBERED), GivenCount()
)


def _fold_givens(board: Board) -> None:
    """A given needs no variable, and its region no tally."""
    model, numbers = board.model, board.puzzle.numbers
    layer = board.made[marked] = {
        c: TRUE if c in numbers else model.var() for c in board.grid.cells
    }
    found = board.made[tallies] = dict[Cell, RegionCount]()
    for cells in board.puzzle.region_cells:
        given = {n: cell for cell in cells if (n := numbers.get(cell)) is not None}
        blank = [layer[cell] for cell in cells if cell not in numbers]
        for _, number in model.each({cell: n for n, cell in given.items()}):
            exactly(model, blank, number - len(cells) + len(blank))
        tally = dict.fromkeys(given, (TRUE, TRUE)) or _tally(board, cells)
        found.update(dict.fromkeys(cells, tally))


NANRO = Genre(
    name="nanro",
    title="Nanro",
    credit="First published by Nikoli.",
    rules=(COUNTS, CONNECTED, NO_BLOCK, EQUALS_APART, GIVENS),
    shortcuts=(Shortcut(_fold_givens, replaces=GIVENS.conditions, early=True),),
    examples=(
        Example(
            "2 . 2 . .\n. . . . 6\n. . 6 . .\n2 . . . .\n. 2 . . .",
            "A A B B C\nA C C C C\nD C C C C\nD E E C C\nD D D C C",
        ),
    ),
    clue_kinds=(Number,),
    regions=Regions.REQUIRED,
    validate=numbers_within_regions,
    form=TALLIES,
    key=KeyKind.CELLS,
    puzzlink=PuzzLink(("nanro",), OLD_OR_NEW_BORDERS + NUMBERS),
    true_clues=true_numbers,
    recipe=Recipe(Rooms(patches), clues=26, efforts=(35, 75)),
)
