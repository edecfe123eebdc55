"""The cells of a state within each outlined region: how they join, compare and settle."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise, permutations, product, starmap

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.needs import Feature
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import OfCells
from genres.kit.rules.counts import Tally
from genres.kit.rules.digits import Relation
from genres.kit.rules.places import ROOMS, ByBorders, InRoom
from genres.kit.rules.words import RULES, Houses, Meaning, Scene
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import Unary, add_up, reaches
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, TRUE, Assignment, Clause, Model


def _count(encoder: Encoder, state: State, cells: Sequence[Cell]) -> Unary:
    model, layer = encoder.model, encoder.layer(state)

    def counted() -> Unary:
        total = model.vars(len(cells))
        _counter(len(cells)).stamp(model, [*map(layer.__getitem__, cells), *total])
        return total

    return encoder.once((_count, state, *cells), counted)


@lru_cache(maxsize=256)
def _counter(size: int) -> Template:
    """For so many literals, and then as many that count them."""

    def build(model: Model, literals: Sequence[int]) -> None:
        found = add_up(model, [[literal] for literal in literals[:size]], size)
        for own, given in zip(found, literals[size:], strict=True):
            model.clauses += (own, -given), (-own, given)

    return Template(2 * size, build)


@lru_cache(maxsize=1024)
def _clashes(relation: Relation, *most: int) -> list[tuple[int, ...]]:
    counts = product(*[range(top + 1) for top in most])
    return [pair for pair in counts if not relation.allows(*map(str, pair))]


class ConnectedWithin(OfCells):
    """In each place they form one group, if there are any."""

    houses: Houses
    clue_fault = "could not have just one group"
    is_vague = True

    def encode(self, encoder: Encoder) -> None:
        for cells in self.houses.each(encoder):
            self._connect(encoder, cells)

    def _connect(self, encoder: Encoder, cells: Sequence[Cell]) -> None:
        model, layer, board = encoder.model, encoder.layer(self.state), bitboard(encoder.grid)
        if len(cells) < 2:
            return
        own, near = {cell: layer[cell] for cell in cells}, encoder.grid.neighbours
        several = reaches(_count(encoder, self.state, cells), 2)
        model.clauses += [(-own[c], -several, *filter(None, map(own.get, near[c]))) for c in own]
        if len(cells) < 4:  # Any two groups would include a lone cell.
            return
        room, bit_of = board.of(cells), {layer[cell]: board.bit[cell] for cell in cells}

        def rim(bits: int) -> list[int]:
            return [layer[cell] for cell in board.cells(board.around(bits) & room)]

        def cuts(holds: Assignment) -> Iterator[Clause]:
            groups = [*board.groups(sum(map(bit_of.__getitem__, holds.intersection(bit_of))))]
            for group, other in permutations(groups, 2):
                ends = (-layer[next(board.cells(bits))] for bits in (group, other))
                yield [*ends, *rim(group)]

        model.lazy.append(cuts)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.state.cells(solution)
        each = map(own.intersection, self.houses.of(puzzle))
        return all(len(cells) < 2 or len(puzzle.grid.groups(cells)) < 2 for cells in each)

    def flaws(self, puzzle: Givens) -> Iterable[Flaw]:
        return self.houses.flaws(puzzle)


class CountsRelated(OfCells):
    """Of regions that share an edge."""

    relation: Relation
    uses = (Feature.REGIONS,)
    fault = "the counts of two neighbouring regions would clash"

    def _neighbours(self, puzzle: Givens) -> list[tuple[Sequence[Cell], Sequence[Cell]]]:
        room = {cell: cells for cells in ROOMS.of(puzzle) for cell in cells}
        pairs = (sorted((room[a][0], room[b][0])) for a, b in ByBorders(across=True).of(puzzle))
        return [(room[a], room[b]) for a, b in dict.fromkeys(map(tuple, pairs))]

    def encode(self, encoder: Encoder) -> None:
        for pair in self._neighbours(encoder.puzzle):
            a, b = ([TRUE, *_count(encoder, self.state, cells), FALSE] for cells in pair)
            clashes = _clashes(self.relation, len(pair[0]), len(pair[1]))
            encoder.model.clauses += [(-a[m], a[m + 1], -b[n], b[n + 1]) for m, n in clashes]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.state.cells(solution)
        counts = ([str(len(own & {*cells})) for cells in pair] for pair in self._neighbours(puzzle))
        return all(starmap(self.relation.allows, counts))

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(self._numbers, (self,), replaces=(Tally(InRoom(), self.state),))

    def _numbers(self, encoder: Encoder) -> None:
        """They need no counters of their own."""
        numbers = Tally(InRoom(), self.state).given(encoder.puzzle)
        for cell, number in encoder.model.each(numbers):
            count = _count(encoder, self.state, encoder.puzzle.room_of[cell])
            encoder.model.clauses += (reaches(count, number),), (-reaches(count, number + 1),)


class Settled(Condition):
    """They lie like water in each region."""

    state: State
    one_level: bool
    """Even bodies that no water joins have one level."""
    uses = (Feature.REGIONS,)
    clue_fault = "would have water that is not at rest"

    def encode(self, encoder: Encoder) -> None:
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        board = bitboard(grid)
        for tank in ROOMS.each(encoder):
            left = board.of(tank)
            for _, cells in groupby(sorted(tank), lambda cell: cell[0]):
                row = board.of(cells)
                # Water in this row fills all that it can reach without rising above it.
                for basin in [left] if self.one_level else board.groups(left):
                    top = [layer[cell] for cell in board.cells(basin & row)]
                    below = basin & board.around(row)
                    model.clauses += [(-a, b) for a, b in pairwise(top + top[:1]) if a != b]
                    model.clauses += [(-top[0], layer[cell]) for cell in board.cells(below)]
                left ^= row

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        grid, wet = puzzle.grid, self.state.cells(solution)
        for tank in map(set, puzzle.region_cells):
            dry = tank - wet
            for body in filter(None, [tank & wet] if self.one_level else grid.groups(tank & wet)):
                beside = (near for cell in body for near in grid.neighbours[cell])
                exposed, level = dry if self.one_level else dry.intersection(beside), min(body)[0]
                if any(row >= level for row, _ in exposed):
                    return False
        return True


@RULES.phrase("the {cells} (in|of) each {places} (are connected|form one connected area)")
def _connected_within(scene: Scene, state: State, places: Sequence[Houses]) -> Meaning:
    return [ConnectedWithin(state, houses) for houses in places]


RULES.add("the counts of {cells} in regions that share an edge {relation}", CountsRelated)
RULES.add(
    "the {cells} settle like water in each region",
    partial(Settled, one_level=False),
    "Water flows down and sideways, and each connected body of it has one level. "
    "Separate bodies in one region may differ.",
)
RULES.add(
    "the {cells} fill each region from the bottom to one level",
    partial(Settled, one_level=True),
    "Water in a row of a region fills all that region's cells in the row and below it.",
)
