"""What a number may count."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from genres.kit.declaring.checks import edge_count, sight, sight_product
from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.rule import Counting, Shortcut
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.measuring import Joins, Measuring
from genres.kit.sat.constraints.areas import group_sizes, whole_groups
from genres.kit.sat.constraints.counting import count_among, exactly, sum_is
from genres.kit.sat.constraints.flood import flood
from genres.kit.sat.constraints.loops import edges_round
from genres.kit.sat.constraints.sight import product_is, sees, sees_among, stretches
from genres.kit.sat.model import TRUE

Counts = Iterator[tuple[Cell, int]]

MOST_PLAIN_CELLS = 400
"""On a larger grid, sight lines are told that clues never block them, or could fill the memory.

On a smaller one only proofs are told, since key advice needs each clue's clauses to be its own.
"""
CROWDED = 5
"""With a clue in one cell of so many, telling them also makes a proof quicker."""


class Sight(Counting):
    """On a cell of the state: such cells in unbroken lines up, down, left and right."""

    state: State
    itself: bool = True
    """The number's own cell counts."""
    multiplied: bool = False
    """It is the count across times the count down."""

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        self.sees(encoder, place, number, encoder.layer(self.state)[place])

    def sees(self, encoder: Encoder, place: Cell, number: int, when: int) -> None:
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        if not (self.multiplied or encoder.puzzle.reading.lettered):
            count, clues = number + (not self.itself), encoder.puzzle.clues
            crowded = model.whole and len(clues) * CROWDED >= len(layer)
            if (
                (crowded or len(layer) > MOST_PLAIN_CELLS)
                and when == layer[place]
                and place in clues
                and CluesAre(self.state) in encoder.certain
            ):
                sees_among(model, grid, layer, place, count, clues)
            else:
                sees(model, grid, layer, place, count, when)
            return
        # There are many ways to meet the clue, and they share these two lengths.
        seen = encoder.once(
            (stretches, self.state, place), lambda: stretches(model, grid, layer, place)
        )
        if self.multiplied:
            product_is(model, *seen, number, when)
        else:
            sum_is(model, seen, number - self.itself, when)

    def most(self, puzzle: Givens) -> int:
        grid = puzzle.grid
        return len(grid.cells) if self.multiplied else grid.rows + grid.cols - 1

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        cells, own = self.state.cells(solution), not self.itself
        count = sight_product if self.multiplied else sight
        return ((cell, count(puzzle.grid, cells, cell) - own) for cell in places if cell in cells)


class GroupSize(Measuring):
    """On a cell of the state: the cells of its group."""

    state: State

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        whole_groups(model, grid, layer, flood(model, grid, [place], number, grid, layer[place]))

    def joins(self, encoder: Encoder, place: Cell) -> Joins:
        layer = encoder.layer(self.state)
        return lambda _, near: layer[near]

    def applies(self, encoder: Encoder, place: Cell) -> int:
        return encoder.layer(self.state)[place]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        groups = puzzle.grid.groups(self.state.cells(solution))
        sizes = {cell: len(group) for group in groups for cell in group}
        return ((cell, sizes[cell]) for cell in places if cell in sizes)

    @property
    def together(self) -> Shortcut:
        """Unlike numbers keep out of each other's groups, and like ones share the work."""
        return Shortcut(
            lambda b: group_sizes(b.model, b.grid, b.layer(self.state), self.numbers(b.puzzle)),
            replaces=(self,),
        )


class Sides(Counting):
    """The sides of its cell that the outline of the state runs along."""

    inside: State
    on: State | None = None
    """Only on such a cell."""

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        when = encoder.layer(self.on)[place] if self.on else TRUE
        edges_round(encoder.model, encoder.layer(self.inside), place, number, when)

    def most(self, puzzle: Givens) -> int:
        return 4

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        inside, on = self.inside.cells(solution), self.on.cells(solution) if self.on else solution
        return ((cell, edge_count(inside, cell)) for cell in places if cell in on)


class Tally(Counting):
    """The cells of the state among some others: those that its part says, unless overridden."""

    state: State

    def scope(self, puzzle: Givens, place: Cell) -> Sequence[Cell]:
        assert self.part, "a tally needs a part, or a scope of its own"
        return self.part.scope(place, puzzle)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        layer = encoder.layer(self.state)
        exactly(encoder.model, [layer[cell] for cell in self.scope(encoder.puzzle, place)], number)

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        layer = encoder.layer(self.state)
        count_among(encoder.model, [layer[c] for c in self.scope(encoder.puzzle, place)], meanings)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        cells = self.state.cells(solution)
        return ((place, len(cells.intersection(self.scope(puzzle, place)))) for place in places)


class OwnNumber(Counting):
    """The number that the solution has in its cell."""

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        encoder.model.add(encoder.layer(State(str(number)))[place])

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((cell, int(solution[cell])) for cell in places)


def true_numbers(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    """A genre's `true_clues`, where a number may stand wherever it has something to count."""
    conditions = [condition for rule in puzzle.in_force for condition in rule.conditions]
    counting = [c for c in conditions if isinstance(c, Counting) and not c.part]
    found = [pair for c in counting for pair in c.counts(puzzle, solution, puzzle.grid.cells)]
    for cell, count in sorted(dict.fromkeys(found), key=lambda pair: pair[0]):
        yield cell, Number(count)
