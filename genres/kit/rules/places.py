"""Where a rule holds: in rows, regions, cages and pairs of cells, or near a clue."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import Any, TypeVar

from genres.kit.declaring.needs import Feature, Need
from genres.kit.declaring.parts.between import SignsBetween
from genres.kit.declaring.parts.cages import CAGES
from genres.kit.declaring.parts.outside import OUTSIDE_NUMBERS, TOTALS
from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.parts.thermometers import THERMOMETERS
from genres.kit.declaring.parts.walls import WALLS
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Direction, Grid
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.words import PAIRED, PLACE, SCOPES, Houses, Scene, Scope

T = TypeVar("T")


class Rows(Houses):
    noun = "row"

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        return puzzle.grid.all_rows


class Columns(Houses):
    noun = "column"

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        return puzzle.grid.all_columns


class GivenRegions(Houses):
    """The regions that are given."""

    noun, clued, uses = "region", True, (Feature.REGIONS,)

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        return puzzle.region_cells


class Boxes(Houses):
    noun, uses = "region", (Feature.BOXES,)

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        return puzzle.region_cells

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if not puzzle.regions and (side := puzzle.grid.rows) == puzzle.grid.cols:
            cure = f"add `regions`, or use {', '.join(map(str, _BOX_ROWS))} rows"
            yield Flaw(f"a {side}x{side} {puzzle.title} has no usual boxes: {cure}")
        yield from must_be_square(puzzle) if not puzzle.regions else ()


_BOX_ROWS = {4: 2, 6: 2, 8: 2, 9: 3, 12: 3, 16: 4, 25: 5}


def usual_boxes(puzzle: Givens) -> dict[Cell, int] | None:
    side = puzzle.grid.rows
    if side != puzzle.grid.cols or side not in _BOX_ROWS:
        return None
    tall = _BOX_ROWS[side]
    wide = side // tall
    return {(row, col): row // tall * tall + col // wide for row, col in puzzle.grid.cells}


def must_be_square(puzzle: Givens) -> Iterator[Flaw]:
    rows, cols = puzzle.grid.rows, puzzle.grid.cols
    if rows != cols:
        yield Flaw(f"the grid has {rows} rows and {cols} columns: {puzzle.title} needs a square")


class Diagonals(Houses):
    noun, uses = "diagonal", (Feature.DIAGONALS,)

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        falling = [(n, n) for n in range(min(puzzle.grid.rows, puzzle.grid.cols))]
        return falling, [(row, puzzle.grid.cols - 1 - col) for row, col in falling]

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        return must_be_square(puzzle)


class WholeGrid(Houses):
    noun = "grid"

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        return [puzzle.grid.cells]


class Stretches(Houses):
    """From one hole or black cell to the next, in a row or column."""

    noun = "run"

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        return _stretches(puzzle.grid, frozenset(puzzle.holes))

    def of(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        return self.listed(puzzle)


@lru_cache(maxsize=4)
def _stretches(grid: Grid, holes: frozenset[Cell]) -> list[list[Cell]]:
    lines = (groupby(line, holes.__contains__) for line in grid.all_rows + grid.all_columns)
    return [[*run] for runs in lines for hole, run in runs if not hole]


class Marked(Houses):
    """The cages or lines of a part."""

    part: Part[Any]
    clued = True

    def __post_init__(self) -> None:
        vars(self)["noun"] = self.part.noun

    @property
    def needs(self) -> list[Need]:
        return [self.part]

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        value = self.part.of(puzzle) or ()
        return [cage.cells for cage in value.values()] if isinstance(value, Mapping) else value


class Patterned(Houses):
    """Of a set size, so one with a hole in it is none."""

    def of(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        listed = self.listed(puzzle)
        return filter(puzzle.holes.isdisjoint, listed) if puzzle.holes else listed


class Windows(Patterned):
    """Every block of this size, wherever it lies."""

    tall: int
    wide: int
    noun = "block"

    def listed(self, puzzle: Givens) -> Iterator[Sequence[Cell]]:
        rows, cols = puzzle.grid.rows, puzzle.grid.cols
        for tall, wide in dict.fromkeys([(self.tall, self.wide), (self.wide, self.tall)]):
            for top, left in product(range(rows - tall + 1), range(cols - wide + 1)):
                yield [*product(range(top, top + tall), range(left, left + wide))]


class Steps(Patterned):
    """Two cells that are one of these steps apart."""

    steps: tuple[Cell, ...]
    noun = "pair"

    def listed(self, puzzle: Givens) -> Iterator[Sequence[Cell]]:
        for (row, col), (down, right) in product(puzzle.grid.cells, self.steps):
            if (other := (row + down, col + right)) in puzzle.grid:
                yield (row, col), other


class ByBorders(Patterned):
    """Neighbours in different regions, or in the same one."""

    across: bool
    noun, uses = "pair", (Feature.REGIONS,)

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        regions, across = puzzle.regions or {}, self.across
        return [(a, b) for a, b in puzzle.grid.pairs if (regions[a] != regions[b]) is across]


class Walled(Patterned):
    noun, uses = "pair", (WALLS,)

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        return sorted(WALLS.of(puzzle) or ())


class Signed(Patterned):
    """Neighbours with one of these signs between them, or with none of them."""

    names: tuple[str, ...]
    wanted: bool = True
    noun = "sign"

    def __post_init__(self) -> None:
        vars(self)["clued"] = self.wanted

    @property
    def needs(self) -> list[Need]:
        return [SignsBetween(self.names)]

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        signs = SignsBetween(self.names).of(puzzle) or {}
        own = {pair: None for pair, name in signs.items() if name in self.names}
        if self.wanted:
            return own
        return [(a, b) for a, b in puzzle.grid.pairs if (a, b) not in own and (b, a) not in own]


def given(term: T, scene: Scene) -> T:
    """For words about a "region", which is the solver's where the solver draws them."""
    if scene.solved_by(*BY_REGIONS.forms):
        raise MisfitError("the solver draws the regions here; a given one is an “outlined region”")
    return term


ROWS, COLUMNS, ROOMS, WHOLE = Rows(), Columns(), GivenRegions(), WholeGrid()
EDGE_TO_EDGE = Steps(((0, 1), (1, 0)))
_CORNERS = (1, -1), (1, 1)

PLACE.word("row", ROWS)
PLACE.word("column", COLUMNS)
PLACE.word("outlined region", ROOMS)
PLACE.add("region", lambda scene: given(ROOMS, scene), in_scene=True)
PLACE.word("box", Boxes())
PLACE.word("[long] diagonal", Diagonals())
PLACE.word("run", Stretches(), "A run is an unbroken line of white cells in a row or column.")
PLACE.word("[dashed] cage", Marked(CAGES))
PLACE.word("thermometer", Marked(THERMOMETERS), "A thermometer starts from its bulb.")
PLACE.word("2x2 block", Windows(2, 2))
PLACE.word("3x3 block", Windows(3, 3))
PLACE.add("pair of cells {paired}", lambda pairs: pairs)


@PLACE.phrase("line of {n} cells")
def _line_of(scene: Scene, length: int) -> Houses:
    if not length:
        raise MisfitError("a line has at least one cell")
    return Windows(1, length)


PAIRED.word("that share an edge", EDGE_TO_EDGE)
PAIRED.word("that touch[, even at a corner]", Steps((*EDGE_TO_EDGE.steps, *_CORNERS)))
PAIRED.word("that meet at a corner", Steps(_CORNERS))
PAIRED.word("a knight's move apart", Steps(((1, -2), (1, 2), (2, -1), (2, 1))))
PAIRED.word("across a region border", ByBorders(across=True))
PAIRED.word("that share an edge in a region", ByBorders(across=False))
PAIRED.word("with a (wall|thick line) between them", Walled())
PAIRED.word("with a white dot between them", Signed(("white",)))
PAIRED.word("with a black dot between them", Signed(("black",)))
PAIRED.word("with no dot between them", Signed(("black", "white"), wanted=False))
PAIRED.word("with an X between them", Signed(("x",)))
PAIRED.word("with a V between them", Signed(("v",)))
PAIRED.word("with no X or V between them", Signed(("v", "x"), wanted=False))


class Around(Scope):
    """The cells at these steps from it."""

    steps: tuple[Cell, ...]

    def cells(self, puzzle: Givens, place: Cell) -> Sequence[Cell]:
        near = ((place[0] + down, place[1] + right) for down, right in self.steps)
        return [cell for cell in near if cell in puzzle.grid]


class InLine(Scope):
    """The other cells of its row and column, these ways."""

    ways: tuple[Direction, ...]

    def cells(self, puzzle: Givens, place: Cell) -> Sequence[Cell]:
        return [cell for way in self.ways for cell in puzzle.grid.ray(place, way)]


class InRoom(Scope):
    uses = (Feature.REGIONS,)

    def cells(self, puzzle: Givens, place: Cell) -> Sequence[Cell]:
        return puzzle.room_of[place]


class AlongArrow(Scope):
    def cells(self, puzzle: Givens, place: Cell) -> Sequence[Cell]:
        return puzzle.grid.ray(place, puzzle.arrows[place].direction)


class OfPart(Scope):
    """What the part says that its number is about: a line, say, or a cage."""

    part: Part[Any]

    def cells(self, puzzle: Givens, place: Cell) -> Sequence[Cell]:
        return self.part.scope(place, puzzle)


BESIDE = Around(((-1, 0), (0, -1), (0, 1), (1, 0)))
RING = Around(((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)))
"""Clockwise."""

SCOPES.word("(that share an edge with|beside) it", BESIDE)
SCOPES.word("(in the eight cells round it|round it)", RING)
SCOPES.word("at its corners", Around(RING.steps[::2]))
SCOPES.word("in its 3x3 block", Around(((0, 0), *RING.steps)), "That takes in its own cell.")
SCOPES.word(
    "a knight's move away",
    Around(tuple((a * r, b * (3 - r)) for r in (1, 2) for a in (1, -1) for b in (1, -1))),
)
_NOT_ITS_OWN = "Its own cell does not count."
SCOPES.word("in its row", InLine((Direction.LEFT, Direction.RIGHT)), _NOT_ITS_OWN)
SCOPES.word("in its column", InLine((Direction.UP, Direction.DOWN)), _NOT_ITS_OWN)
SCOPES.word("in its row and column", InLine(tuple(Direction)), _NOT_ITS_OWN)
SCOPES.word("(in|of) its outlined region", InRoom())
SCOPES.add("(in|of) its region", lambda scene: given(InRoom(), scene), in_scene=True)
SCOPES.word("along its arrow", AlongArrow(), "It looks all the way to the edge of the grid.")
SCOPES.word("in its (line|row or column)", OfPart(TOTALS))
SCOPES.word("from its side", OfPart(OUTSIDE_NUMBERS))
SCOPES.word("in its [dashed] cage", OfPart(CAGES))
