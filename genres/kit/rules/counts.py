"""What a number may count: the cells that it sees, its group, its sides, or those near it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from genres.kit.declaring.checks import edge_count, sight, sight_product
from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.objects import PLACED
from genres.kit.declaring.forms.triangles import Triangles
from genres.kit.declaring.parts.outside import NEAR_SIDES, TOTALS
from genres.kit.declaring.parts.points import POINTS
from genres.kit.declaring.rule import Shortcut, conditions_of, known_total
from genres.kit.givens.clues import Clue, ClueKind, Count, Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution, cell_name
from genres.kit.rules.cells import CluesAre, Connected, draining
from genres.kit.rules.crowding import Apart
from genres.kit.rules.nearby import Nearby
from genres.kit.rules.places import BESIDE, RING, ROOMS, AlongArrow, InRoom, OfPart
from genres.kit.rules.words import COUNTS, Scene, Scope
from genres.kit.sat.constraints.counting import Unary, count_among, exactly, sum_is
from genres.kit.sat.constraints.loops import edges_round
from genres.kit.sat.constraints.sight import product_is, sees, sees_among, stretches
from genres.kit.sat.model import FALSE, TRUE

MOST_PLAIN_CELLS = 400
"""On a larger grid, sight lines are told that clues never block them, or could fill the memory.

On a smaller one only proofs are told, since key advice needs each clue's clauses to be its own.
"""
CROWDED = 5
"""With a clue in one cell of so many, telling them also makes a proof quicker."""


class Seeing(Counting):
    """The cells of the state in unbroken lines up, down, left and right, whatever its own is."""

    state: State
    itself: bool = True
    """The number's own cell counts, if it is in the state."""
    takes_holes = True
    meaning = "counts cells of its row and column"

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        layer = encoder.layer(self.state)
        if self.itself or encoder.puzzle.reading.lettered:
            own = [[layer[place]]] * self.itself
            sum_is(encoder.model, [*self._stretches(encoder, place), *own], number)
        else:
            sees(encoder.model, encoder.grid, layer, place, number + 1)

    def _stretches(self, encoder: Encoder, place: Cell) -> tuple[Unary, Unary]:
        """There are many ways to meet a clue, and they share these two lengths."""
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        return encoder.once(
            (stretches, self.state, place), lambda: stretches(model, grid, layer, place)
        )

    def most(self, puzzle: Givens) -> int:
        return puzzle.grid.rows + puzzle.grid.cols - 1

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        cells = self.state.cells(solution)
        for cell in places:
            yield cell, sight(puzzle.grid, cells, cell) - (not (self.itself and cell in cells))

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        return self._between(impasse, place, self.state)


class Sight(Seeing):
    """The same, on a cell of the state alone."""

    multiplied: bool = False
    """It is the count across times the count down."""

    @property
    def guard(self) -> State:
        return self.state

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        when = layer[place]
        if self.multiplied:
            product_is(model, *self._stretches(encoder, place), number, when)
        elif encoder.puzzle.reading.lettered:
            sum_is(model, self._stretches(encoder, place), number - self.itself, when)
        else:
            count, clues = number + (not self.itself), encoder.puzzle.clues
            crowded = model.whole and len(clues) * CROWDED >= len(layer)
            worth = crowded or len(layer) > MOST_PLAIN_CELLS
            if worth and place in clues and CluesAre(self.state) in encoder.certain:
                sees_among(model, grid, layer, place, count, clues)
            else:
                sees(model, grid, layer, place, count, when)

    def most(self, puzzle: Givens) -> int:
        return len(puzzle.grid.cells) if self.multiplied else super().most(puzzle)

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(self.itself, self.most(puzzle) + self.itself)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        cells, own = self.state.cells(solution), not self.itself
        count = sight_product if self.multiplied else sight
        return ((cell, count(puzzle.grid, cells, cell) - own) for cell in places if cell in cells)


class Sides(Counting):
    """The sides of its cell that the outline of the state runs along."""

    inside: State
    on: State | None = None
    """Only on such a cell."""
    meaning = "counts sides of its cell"

    @property
    def guard(self) -> State | None:
        return self.on

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        when = encoder.layer(self.on)[place] if self.on else TRUE
        edges_round(encoder.model, encoder.layer(self.inside), place, number, when)

    def most(self, puzzle: Givens) -> int:
        return 4

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        inside, on = self.inside.cells(solution), self.on.cells(solution) if self.on else solution
        return ((cell, edge_count(inside, cell)) for cell in places if cell in on)

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        sides = [mark.holds for mark in impasse.marks if mark.other and place in mark.cells]
        return (sum(sides), 4 - sides.count(False)) if sides and not self.on else ()


class Scoped(Counting):
    """Something about the cells that its scope gives."""

    where: Scope
    takes_holes = True

    def __post_init__(self) -> None:
        vars(self)["part"] = self.where.part if isinstance(self.where, OfPart) else None

    @property
    def kind(self) -> ClueKind:
        return Count if isinstance(self.where, AlongArrow) else Number

    @property
    def in_rooms(self) -> bool:
        return isinstance(self.where, InRoom)

    def scope(self, puzzle: Givens, place: Cell) -> Sequence[Cell]:
        return self.where.cells(puzzle, place)

    def _own_the_numbers(self, puzzle: Givens) -> bool:
        """They are their regions', and no rule minds in which cell one stands."""
        return self.in_rooms and not any(each.reads_cells for each in conditions_of(puzzle))

    def tidy(self, puzzle: Givens) -> Mapping[Cell, Clue]:
        if not self._own_the_numbers(puzzle):
            return puzzle.clues
        firsts = {room[0]: room[0] for room in ROOMS.of(puzzle)}
        first = {cell: c for c in firsts for cell in puzzle.room_of[c]}
        return dict(sorted((first[cell], clue) for cell, clue in puzzle.clues.items()))

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        yield from super().flaws(puzzle)
        numbered = dict[Cell, Cell]()
        for cell in puzzle.numbers if self._own_the_numbers(puzzle) else ():
            if (other := numbered.setdefault(puzzle.room_of[cell][0], cell)) != cell:
                cure = "remove one, or correct `regions`"
                yield Flaw(f"this region has a number at {cell_name(other)} too: {cure}", cell)


class Tally(Scoped):
    """The cells of the state among them."""

    state: State

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        layer = encoder.layer(self.state)
        own = (layer[cell] for cell in self.scope(encoder.puzzle, place))
        exactly(encoder.model, [literal for literal in own if literal != FALSE], number)

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        layer = encoder.layer(self.state)
        count_among(encoder.model, [layer[c] for c in self.scope(encoder.puzzle, place)], meanings)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        cells = self.state.cells(solution)
        return ((place, len(cells.intersection(self.scope(puzzle, place)))) for place in places)

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        own = self.scope(impasse.puzzle, place)
        return len(impasse.surely(self.state, own)), len(impasse.perhaps(self.state, own))

    def span(self, puzzle: Givens, place: Cell) -> range:
        most = len(self.scope(puzzle, place))
        spaced = self.kind is Count and puzzle.obeys(Apart(self.state))
        return range(((most + 1) // 2 if spaced else most) + 1)

    def shortcuts(self) -> Iterator[Shortcut]:
        """Numbers on grid points leave thin, winding areas."""
        for each in draining(Connected(~self.state)) if self.part == POINTS else ():
            yield replace(each, rests_on=(*each.rests_on, self))

    def refute(self, puzzle: Givens) -> str | None:
        if self.part != TOTALS:
            return None
        return unequal_totals(puzzle, known_total(puzzle, self.state))


def unequal_totals(puzzle: Givens, known: int | None = None) -> str | None:
    """Rows and columns count the same cells, of which there may be a `known` number."""
    totals = TOTALS.numbers(TOTALS.of(puzzle) or {})
    sides = {side.line: [totals.get(p) for p in side.places(puzzle.grid)] for side in NEAR_SIDES}
    sums = {line: sum(filter(None, numbers)) for line, numbers in sides.items()}
    whole = [line for line in sides if None not in sides[line]]
    if known is None and not whole:
        return None
    wanted = sums[whole[0]] if known is None else known
    basis = f"its {whole[0]}s add up to" if known is None else "it has to place"
    for line, found in sums.items():
        if found > wanted or (found < wanted and line in whole):
            return f"the numbers of its {line}s add up to {found}, but {basis} {wanted}"
    return None


@COUNTS.phrase("the {cells} {near}")
def _tally(scene: Scene, state: State, scope: Scope) -> list[Counting]:
    filled = ~EMPTY if scene.solved_by(Triangles) else PLACED
    if state == filled and scope in (BESIDE, RING) and scene.has(CluesAre(EMPTY)):
        return [Nearby(corners=scope == RING)]
    return [Tally(scope, state)]


_LINES = "It sees in unbroken lines up, down, left and right"


@COUNTS.phrase("the {cells} that it sees, (not|but not) [counting] itself", note=f"{_LINES}.")
def _others_seen(scene: Scene, state: State) -> list[Counting]:
    return [Seeing(state, itself=False)]


@COUNTS.phrase("the {cells} that it sees[, itself included]", note=f"{_LINES}.")
def _seen(scene: Scene, state: State) -> list[Counting]:
    return [Seeing(state)]


@COUNTS.phrase("the cells of its colour that it sees[, itself included]", note=f"{_LINES}.")
def _alike_seen(scene: Scene) -> list[Counting]:
    return [Sight(scene.state(colour)) for colour in ("unshaded", "shaded")]


@COUNTS.phrase("the sides of its cell that the loop runs along")
def _sides(scene: Scene) -> list[Counting]:
    return [Sides(scene.state("inside"))]
