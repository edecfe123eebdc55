"""A snake of shaded cells, and capes: what has just one neighbour of its own colour."""

from collections.abc import Iterator
from itertools import combinations, compress

from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder, shared
from genres.kit.declaring.forms.shading import Shading
from genres.kit.declaring.rule import Condition, Offer, Shortcut
from genres.kit.givens.clues import Clue, Mark
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre, Connected
from genres.kit.rules.counts import Sight
from genres.kit.rules.crowding import NoBlock
from genres.kit.rules.solutions import BY_SHADING
from genres.kit.rules.words import RULES, Meaning, Scene
from genres.kit.sat.constraints.counting import exactly, exactly_one
from genres.kit.sat.constraints.shading import Layer, around, beside, new_layer
from genres.kit.sat.model import FALSE, TRUE

END, BODY = Mark.BLACK_PEARL, Mark.WHITE_PEARL
END, BODY = Mark.BLACK_PEARL, Mark.WHITE_PEARL


@shared
def ends(encoder: Encoder) -> Layer:
    """The shaded cells that have fewer than two shaded neighbours."""
    return _ends(encoder, new_layer(encoder.model, encoder.grid))


def _ends(encoder: Encoder, end: Layer) -> Layer:
    shaded, clauses = encoder.layer(SHADED), encoder.model.clauses
    for cell, neighbours in encoder.grid.neighbours.items():
        near, here, tip = [shaded[n] for n in neighbours], shaded[cell], end[cell]
        clauses += [(-here, tip, *rest) for rest in combinations(near, max(0, len(near) - 1))]
        if tip != FALSE:
            clauses += [(-tip, here), *((-tip, -a, -b) for a, b in combinations(near, 2))]
    return end


def _given_ends(encoder: Encoder) -> None:
    """With both ends given, no other cell is one."""
    given = [cell for cell, clue in encoder.puzzle.clues.items() if clue is END]
    if len(given) == 2:
        known = dict.fromkeys(encoder.grid.cells, FALSE) | dict.fromkeys(given, TRUE)
        encoder.made[ends] = _ends(encoder, known)


def _circles(puzzle: Givens) -> dict[Cell, Clue]:
    return {cell: clue.face for cell, clue in puzzle.clues.items() if clue.face in (END, BODY)}


def shaded_neighbours(puzzle: Givens, solution: Solution) -> dict[Cell, int]:
    """Of each shaded cell."""
    cells = SHADED.cells(solution)
    return {cell: len(cells.intersection(puzzle.grid.neighbours[cell])) for cell in sorted(cells)}


class TwoEnds(Condition):
    """Two shaded cells have one shaded neighbour, and the rest have two."""

    uses = (BY_SHADING,)

    def encode(self, encoder: Encoder) -> None:
        model, shaded, end = encoder.model, encoder.layer(SHADED), ends(encoder)
        for cell, neighbours in encoder.grid.neighbours.items():
            near, off = [shaded[n] for n in neighbours], -shaded[cell]
            model.clauses += [(off, -a, -b, -c) for a, b, c in combinations(near, 3)]
            if end[cell] != FALSE:
                model.add(off, *near)
        exactly(model, [literal for literal in end.values() if literal != FALSE], 2)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return [n for n in shaded_neighbours(puzzle, solution).values() if n != 2] == [1, 1]


class SnakeCircles(Condition):
    uses = BY_SHADING, END, BODY

    def encode(self, encoder: Encoder) -> None:
        end = ends(encoder)
        for cell, clue in encoder.model.each(_circles(encoder.puzzle)):
            encoder.model.add(end[cell] if clue is END else -end[cell])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        tips = {cell for cell, n in shaded_neighbours(puzzle, solution).items() if n < 2}
        return all((cell in tips) == (clue is END) for cell, clue in _circles(puzzle).items())

    def offers(self, puzzle: Givens, solution: Solution) -> list[Offer]:
        return [(c, END if n < 2 else BODY) for c, n in shaded_neighbours(puzzle, solution).items()]

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_given_ends, (TwoEnds(), self), makes=Shading)


class CirclesAreCapes(Condition):
    uses = (BY_SHADING,)
    counts_clues = True
    clue_fault = "would not be a cape"

    def encode(self, encoder: Encoder) -> None:
        unshaded = encoder.layer(UNSHADED)
        for cell, _ in encoder.model.each(encoder.puzzle.clues):
            exactly_one(encoder.model, [unshaded[near] for near in encoder.grid.neighbours[cell]])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(has_one_way_out(puzzle, solution, cell) for cell in puzzle.clues)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        most = max(puzzle.grid.rows, puzzle.grid.cols)
        for cell, n in puzzle.numbers.items() if puzzle.obeys(Sight(UNSHADED)) else ():
            if n is not None and not puzzle.reading.may_mean(n, 2, most):
                cure = f"a cape sees along one line, so use 2 to {most}"
                yield Flaw(f"{n} cannot be a clue in this {puzzle.title}: {cure}", cell)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_one_line_each, (CluesAre(UNSHADED), self), (Sight(UNSHADED),))


class NoOtherCapes(Condition):
    uses = (BY_SHADING,)
    counts_clues = True
    fault = "a cell with no circle would be a cape"

    def encode(self, encoder: Encoder) -> None:
        unshaded, clues, clauses = (
            encoder.layer(UNSHADED),
            encoder.puzzle.clues,
            encoder.model.clauses,
        )
        cells = zip(unshaded.items(), around(encoder.grid, unshaded), strict=True)
        for (cell, own), (a, b, c, d) in cells:
            if cell not in clues:
                clauses += (-own, -a, b, c, d), (-own, a, -b, c, d)
                clauses += (-own, a, b, -c, d), (-own, a, b, c, -d)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        unshaded, near = UNSHADED.cells(solution), puzzle.grid.neighbours
        others = unshaded.difference(puzzle.clues)
        return all(len(unshaded.intersection(near[cell])) != 1 for cell in others)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_two_ways_out, (Connected(UNSHADED), CluesAre(UNSHADED)), (self,))


def has_one_way_out(puzzle: Givens, solution: Solution, cell: Cell) -> bool:
    return sum(solution[near] != "#" for near in puzzle.grid.neighbours[cell]) == 1


def _one_line_each(encoder: Encoder) -> None:
    """A cape sees along just one line, so the way out of it must be the whole length."""
    model, grid, unshaded = encoder.model, encoder.grid, encoder.layer(UNSHADED)
    literals = list(unshaded.values())
    numbers = {cell: n for cell, n in encoder.puzzle.numbers.items() if n is not None}
    for (row, col), number in model.each(numbers):
        across, down = literals[row * grid.cols : (row + 1) * grid.cols], literals[col :: grid.cols]
        lines = across[col + 1 :], across[:col][::-1], down[row + 1 :], down[:row][::-1]
        for line in filter(None, lines):
            if 2 <= number <= len(line) + 1:
                model.clauses += [(-line[0], seen) for seen in line[1 : number - 1]]
                model.clauses += [(-line[0], -beyond) for beyond in line[number - 1 : number]]
            else:
                model.add(-line[0])


def _two_ways_out(encoder: Encoder) -> None:
    """A cell with no circle is no dead end, and nor is it alone, for it must reach a circle."""
    unshaded, clues = encoder.layer(UNSHADED), encoder.puzzle.clues
    if not clues:
        NoOtherCapes().encode(encoder)
        return
    blank = [cell not in clues for cell in unshaded]
    own = list(compress(encoder.layer(SHADED).values(), blank))
    for three in combinations(beside(encoder.grid, unshaded), 3):
        encoder.model.clauses += zip(own, *[compress(side, blank) for side in three], strict=True)


@RULES.phrase(
    "the shaded cells form one snake", note="That is a path one cell wide, with two ends."
)
def _snake(scene: Scene) -> Meaning:
    return [TwoEnds(), NoBlock(scene.state("shaded")), Connected(SHADED)]


RULES.word(
    "a black circle is an end of the snake, and a white one is elsewhere on it",
    [CluesAre(SHADED), SnakeCircles()],
)
_CAPE = "A cape is an unshaded cell that shares an edge with exactly one other."
RULES.word("every clue is a cape", [CluesAre(UNSHADED), CirclesAreCapes()], _CAPE)
RULES.word("every cape has a clue", NoOtherCapes(), _CAPE)
