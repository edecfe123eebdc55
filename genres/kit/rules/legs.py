"""A cell's two legs: the straight pieces of loop from it to the next turn each way."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product

from genres.kit.declaring.checks import loop_cells
from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.loop import track
from genres.kit.declaring.rule import Shortcut, conditions_of
from genres.kit.declaring.tracks import Tracks, reach
from genres.kit.givens.clues import Mark
from genres.kit.givens.figures import Circle
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.facts import OfClues
from genres.kit.rules.loops import STRAIGHT, TURNING
from genres.kit.rules.solutions import BY_LOOP
from genres.kit.rules.words import COUNTS, FACT, CellFact, Clues, Scene
from genres.kit.sat.constraints.counting import Unary, reaches
from genres.kit.sat.constraints.segments import just_so_long
from genres.kit.sat.constraints.sight import run
from genres.kit.sat.model import FALSE, TRUE, Model


def _axes(encoder: Encoder, cell: Cell) -> list[list[list[int]]]:
    """Up and down, then left and right: the steps that a straight line from the cell would take."""
    lanes = track(encoder).lanes(cell)
    return [[way for way in (lane[:at][::-1], lane[at:]) if way] for lane, at in lanes]


def _links(encoder: Encoder, cell: Cell) -> list[list[int]]:
    return [way for axis in _axes(encoder, cell) for way in axis]


def lengths(loop: Tracks, cell: Cell) -> list[int]:
    return [reach(loop, cell, side) for side in loop[cell]]


def legs(encoder: Encoder, cell: Cell) -> list[Unary]:
    """How far the loop runs straight from the cell, each way that it can. Two are not 0."""
    return encoder.once(
        (legs, cell), lambda: [run(encoder.model, w) for w in _links(encoder, cell)]
    )


class Balanced(CellFact):
    """Its legs are equally long, or they are not, if the loop passes through."""

    equal: bool
    uses = (BY_LOOP,)

    def encode(self, encoder: Encoder, cell: Cell) -> None:
        self.compare(encoder.model, legs(encoder, cell))

    def at_turns(self, encoder: Encoder, cell: Cell) -> None:
        """As `encode`, but only if the loop turns there."""
        down, across = ([run(encoder.model, way) for way in axis] for axis in _axes(encoder, cell))
        for ways in product(down, across):
            self.compare(encoder.model, ways)

    def compare(self, model: Model, ways: Sequence[Unary]) -> None:
        for first, second in combinations(ways, 2):
            a, b = [*first, FALSE], [*second, FALSE]
            for n in range(1, min(len(a), len(b))):
                if self.equal:
                    model.clauses += (-a[n], -b[0], b[n]), (-b[n], -a[0], a[n])
                else:
                    model.clauses.append((-a[n - 1], a[n], -b[n - 1], b[n]))

    def among(self, puzzle: Givens, solution: Solution, cells: Iterable[Cell]) -> set[Cell]:
        loop = loop_cells(solution)
        return {c for c in cells if c not in loop or len({*lengths(loop, c)}) == 2 - self.equal}


_WHITE = OfClues(Clues(Mark.WHITE_PEARL), Balanced(equal=True))
_BLACK = OfClues(Clues(Mark.BLACK_PEARL), Balanced(equal=False))


class LegSum(Counting):
    on_loop: State
    uses = (BY_LOOP,)
    takes_holes = True
    meaning = "is the sum of two legs"

    @property
    def guard(self) -> State:
        return self.on_loop

    def most(self, puzzle: Givens) -> int:
        return puzzle.grid.rows + puzzle.grid.cols

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(2, self.most(puzzle) - 1)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        _add_up_to(encoder.model, legs(encoder, place), number)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        loop = loop_cells(solution)
        return ((cell, sum(lengths(loop, cell))) for cell in places if cell in loop)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if not (self.covering(conditions_of(puzzle)) and puzzle.obeys(_WHITE, _BLACK)):
            yield from super().flaws(puzzle)
            return
        most = self.most(puzzle) - 2
        for cell, clue in puzzle.clues_of(Circle).items():
            sums = range(3, most + 1) if clue.black else range(2, most + 1, 2)
            if clue.value is not None and not any(
                puzzle.reading.may_mean(clue.value, n, n) for n in sums
            ):
                why = (
                    "unequal legs: use 3" if clue.black else "equal legs: use an even number from 2"
                )
                yield Flaw(f"{clue} cannot be the sum of two {why} to {most}", cell)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_short_legs, replaces=(_WHITE, _BLACK, self), clues=(Circle,))
        passed = CluesAre(STRAIGHT, Mark.WHITE_PEARL), CluesAre(TURNING, Mark.BLACK_PEARL)
        yield Shortcut(_straights_and_turns, replaces=(*passed, self), clues=(Circle,))


def _add_up_to(model: Model, ways: Sequence[Unary], number: int) -> None:
    for a, b in combinations(ways, 2):
        if not 2 <= number <= len(a) + len(b):
            model.add(-a[0], -b[0])
            continue
        for n in range(1, min(number, len(a)) + 1):
            # With n steps or more here there are at most `rest` there, and the reverse.
            rest = number - n
            model.add(-a[n - 1], -reaches(b, rest + 1))
            if rest > 1:
                model.add(-a[0], -b[0], reaches(a, n + 1), reaches(b, rest))


def _short_legs(encoder: Encoder) -> None:
    """No leg is as long as its number. A white number gives their length, and needs no others."""
    model = encoder.model
    for cell, circle in model.each(encoder.puzzle.clues_of(Circle)):
        ways, number = _links(encoder, cell), circle.value
        if number is None or number < 2 or circle.black:
            own = [run(model, way[: max(2, number)] if number else way) for way in ways]
            Balanced(equal=not circle.black).compare(model, own)
            if number is not None:
                _add_up_to(model, own, number)
            continue
        half, odd = divmod(number, 2)
        for way in ways:
            fits = TRUE if half <= len(way) and not odd else FALSE
            needed = fits, *way[1:half], -reaches(way, half + 1)
            model.clauses += [(-way[0], literal) for literal in needed]


def _straights_and_turns(encoder: Encoder) -> None:
    """A white number is the length of one segment, and only a black one needs its legs."""
    model, loop = encoder.model, track(encoder)
    for cell, circle in model.each(encoder.puzzle.clues_of(Circle)):
        (n, s, e, w), number = loop.exits[cell], circle.value
        if circle.black:
            model.clauses += (n, s), (-n, -s), (e, w), (-e, -w)
        else:
            model.clauses += (n, e), (-n, -e), (-n, s), (n, -s), (-e, w), (e, -w)
        if number is not None and circle.black:
            axes = ([run(model, way[: max(2, number)]) for way in a] for a in _axes(encoder, cell))
            for ways in product(*axes):
                _add_up_to(model, ways, number)
        elif number is not None:
            for lane, at in loop.lanes(cell):
                model.clauses += just_so_long(lane, at, number)


_LEGS = "A leg runs straight to the next turn, and is measured in steps from cell to cell."
FACT.word("have legs of (equal|the same) length", Balanced(equal=True), _LEGS)
FACT.word("have legs of (different|unequal) lengths", Balanced(equal=False), _LEGS)


@COUNTS.phrase("the sum of its [two] legs", note=_LEGS)
def _leg_sum(scene: Scene) -> list[Counting]:
    return [LegSum(scene.state("on the loop"))]
