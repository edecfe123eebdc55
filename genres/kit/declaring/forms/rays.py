"""Straight lines from clues: `^ v < >` runs away from its clue, and a clue's cell is `.`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.facts import Fact
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.key import CellsKey, Entry, Key
from genres.kit.declaring.forms.pad import LineKind, Pad, Spot, side_spot
from genres.kit.declaring.forms.wording import IS, IS_NOT, Verb, listed
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Direction, Grid, Solution
from genres.kit.sat.constraints.choices import chosen
from genres.kit.sat.constraints.counting import Unary
from genres.kit.sat.model import TRUE, Visible
from genres.kit.shapes import Hue, Layers, Shape, Stroke, middle, towards, turned

Lines = dict[Cell, list[Unary]]
"""The length of each clue's line in each direction."""
_WAYS = tuple(Direction)


def lines_within(encoder: Encoder, reach: Mapping[Cell, int | None]) -> Lines:
    """Lines are unbroken, and stop short of other clues."""
    clues, found = encoder.puzzle.clues, Lines()
    for cell in clues:
        for way in _WAYS:
            ray = encoder.grid.ray(cell, way)[: reach.get(cell)]
            line = encoder.model.vars([*map(clues.__contains__, ray), True].index(True))
            encoder.model.clauses += [(nearer, -further) for nearer, further in pairwise(line)]
            found.setdefault(cell, []).append(line)
    return found


@shared
def lines(encoder: Encoder) -> Lines:
    return lines_within(encoder, {})


@shared
def covers(encoder: Encoder) -> dict[Cell, dict[str, int]]:
    """For each cell, the lines that could cover it."""
    found = {
        cell: {".": TRUE} if cell in encoder.puzzle.clues else {} for cell in encoder.grid.cells
    }
    for clue, own in lines(encoder).items():
        for way, line in zip(_WAYS, own, strict=True):
            text = way.value
            for cell, literal in (
                zip(encoder.grid.ray(clue, way), line, strict=False) if line else ()
            ):
                found[cell][text] = literal
    return found


def owner(grid: Grid, solution: Solution, cell: Cell) -> Cell:
    """The clue that a cell's line comes from."""
    if solution[cell] == ".":
        return cell
    return next(c for c in grid.ray(cell, Direction(solution[cell]).opposite) if solution[c] == ".")


def onward(grid: Grid, solution: Solution, cell: Cell, way: Direction) -> int:
    """How many cells a line runs on for, beyond this one."""
    (row, col), (down, right), text, length = cell, way.step, way.value, 0
    while solution.get((row := row + down, col := col + right)) == text:
        length += 1
    return length


def covered(grid: Grid, solution: Solution, clue: Cell) -> int:
    return sum(onward(grid, solution, clue, way) for way in _WAYS)


class OwnersKey(CellsKey):
    gives: str = "the number that each cell's line comes from (a numbered cell gives its own)"

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return tuple(covered(grid, solution, owner(grid, solution, cell)) for cell in cells)

    def largest(self, grid: Grid) -> int:
        return grid.rows + grid.cols - 2


class Rays(Form):
    penpa_tool = "combi", ["linex", 3]

    @property
    def keys(self) -> Sequence[Key]:
        return [OwnersKey()]

    def visible(self, encoder: Encoder) -> Visible:
        return chosen(covers(encoder))

    def pad(self, puzzle: Givens) -> Pad:
        fixed = dict.fromkeys(puzzle.clues, ".")
        return Pad(lines=LineKind.RAYS, empty=None, fixed=fixed, full=True)

    def sides(self, puzzle: Givens, solution: Solution) -> dict[Spot, str]:
        ways = ((cell, Direction(text)) for cell, text in solution.items() if text != ".")
        return {side_spot(cell, way.opposite): "1" for cell, way in ways}

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        ways = {cell: Direction(text) for cell, text in solution.items() if text != "."}
        shapes: list[Shape] = []
        for cell, way in ways.items():
            goes_on = onward(puzzle.grid, solution, cell, way) > 0
            ends = towards(cell, way, -0.5), towards(cell, way, 0.5 * goes_on)
            shapes.append(Stroke(ends, 0.08, Hue.PEN))
            if not goes_on:
                head = [(-0.08, -0.18), (0.28, 0), (-0.08, 0.18)]
                shapes.append(turned(middle(cell), head, way, Hue.PEN))
        return Layers(over=tuple(shapes), signs={cell: way.sign for cell, way in ways.items()})

    def say_cell(self, puzzle: Givens, texts: Sequence[str], *, holds: bool) -> tuple[Verb, str]:
        ways = listed((Direction(text).name.lower() for text in texts), "or")
        return IS if holds else IS_NOT, f"on a line going {ways}"

    def draw_mark(self, puzzle: Givens, fact: Fact) -> Sequence[Shape]:
        if not fact.holds or fact.text == ".":
            return super().draw_mark(puzzle, fact)
        at, way = middle(fact.cell), Direction(fact.text)
        head = turned(at, [(-0.05, -0.15), (0.25, 0), (-0.05, 0.15)], way, Hue.PEN)
        return [Stroke((towards(fact.cell, way, -0.65), at), 0.08, Hue.PEN), head]

    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterator[Mapping[Cell, Clue]]:
        # The new number takes over the rest of a line, so the old one counts that much less.
        for solution in solutions:
            rest = onward(puzzle.grid, solution, cell, Direction(solution[cell]))
            count = puzzle.numbers[old := owner(puzzle.grid, solution, cell)]
            yield {cell: Number(rest), old: Number(count and count - rest - 1)}


RAYS = Rays()
