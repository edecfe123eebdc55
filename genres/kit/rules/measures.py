"""What can be worked out along a line of cells: a sum, a run, the numbers that are seen."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate, groupby
from math import prod
from operator import mul
from typing import NamedTuple

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.areas import AREAS
from genres.kit.declaring.forms.digits import (
    ANY_NUMBERS,
    DIGITS,
    Digits,
    FilledCells,
    digits,
    up_to,
)
from genres.kit.declaring.forms.letters import Letters
from genres.kit.declaring.needs import Need, Term
from genres.kit.declaring.parts.cages import CAGES
from genres.kit.declaring.parts.outside import OUTSIDE_NUMBERS, TOTALS
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.reading import Reading
from genres.kit.grammar import MisfitError, Vocabulary
from genres.kit.grid import Cell, Solution
from genres.kit.rules.counts import Scoped
from genres.kit.rules.digits import Bars, EachOnce, NoRepeats, by_number, narrowed, top_of
from genres.kit.rules.numbers import LARGEST
from genres.kit.rules.places import COLUMNS, ROWS, AlongArrow, Diagonals, Marked, OfPart, Stretches
from genres.kit.rules.sums import CageSum
from genres.kit.rules.words import COUNTS, RULES, Houses, HowMany, Meaning, Scene, Scope
from genres.kit.sat.constraints.automata import accepted
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, Model

Memory = tuple[int, ...]
"""Its first item is the result so far."""


class Fold(NamedTuple):
    """A measure, twice over. It takes each cell's number, or 1 in a state; otherwise 0."""

    plain: Callable[[Sequence[int]], int]
    """For the check."""
    step: Callable[..., Memory]
    """For the clauses: from a cell's value and the items of the memory, the next memory."""
    start: Memory
    most: Callable[[int, int], int]
    """Of so many cells, with values up to so much."""
    ordered: bool = True
    """It matters where the cells lie."""
    grows: bool = True
    """The result so far never falls."""


def _runs(values: Sequence[int]) -> list[int]:
    return [len([*run]) for filled, run in groupby(values, bool) if filled]


def _records(values: Iterable[int]) -> set[int]:
    return set(accumulate(values, max)) - {0}


def _first(values: Iterable[int]) -> int:
    return next(filter(None, values), 0)


def _cells(size: int, top: int) -> int:
    return size


def _top(size: int, top: int) -> int:
    return top


def _run_seen(value: int, seen: int, longest: int, run: int) -> Memory:
    """`run` is -1 in one that has been seen already."""
    if not value:
        return seen, longest, 0
    if run < 0:
        return seen, longest + 1, run
    return (seen + 1, longest + 1, -1) if run == longest else (seen, longest, run + 1)


SUM = Fold(sum, lambda v, total: (total + v,), (0,), mul, ordered=False)
PRODUCT = Fold(
    lambda vs: prod(filter(None, vs)),
    lambda v, p: (p * (v or 1),),
    (1,),
    lambda size, top: top**size,
    ordered=False,
)
LARGEST_NUMBER = Fold(
    partial(max, default=0), lambda v, top: (max(top, v),), (0,), _top, ordered=False
)
SMALLEST_NUMBER = Fold(
    lambda vs: min(filter(None, vs), default=0),
    lambda v, low: (min(low, v) or max(low, v),),
    (0,),
    _top,
    ordered=False,
    grows=False,
)
FIRST_NUMBER = Fold(_first, lambda v, first: (first or v,), (0,), _top)
SEEN = Fold(
    lambda vs: len(_records(vs)), lambda v, n, top: (n + (v > top), max(top, v)), (0, 0), _cells
)
SUM_SEEN = Fold(
    lambda vs: sum(_records(vs)), lambda v, n, top: (n + v * (v > top), max(top, v)), (0, 0), mul
)
RUN_COUNT = Fold(lambda vs: len(_runs(vs)), lambda v, n, was: (n + (v > was), v), (0, 0), _cells)
LONGEST_RUN = Fold(
    lambda vs: max(_runs(vs), default=0),
    lambda v, top, run: (max(top, v * (run + 1)), v * (run + 1)),
    (0, 0),
    _cells,
)
FIRST_RUN = Fold(
    lambda vs: _first(_runs(vs)),
    lambda v, n, over: (n, 1) if over or (n and not v) else (n + v, 0),
    (0, 0),
    _cells,
)
RUNS_SEEN = Fold(lambda vs: len(_records(_runs(vs))), _run_seen, (0, 0, 0), _cells)
FIRST_PLACE = Fold(
    lambda vs: _first(n * v for n, v in enumerate(vs, 1)),
    lambda v, first, at: (first, 0) if first else (v * at, at + 1),
    (0, 1),
    _cells,
)
PLACE_SUM = Fold(
    lambda vs: sum(n * v for n, v in enumerate(vs, 1)),
    lambda v, total, at: (total + v * at, at + 1),
    (0, 1),
    lambda size, _: size * (size + 1) // 2,
)


class Measure(Term):
    fold: Fold
    state: State | None = None
    """With none, it is of the cells' numbers."""

    @property
    def needs(self) -> list[Need]:
        return super().needs if self.state else [ANY_NUMBERS]

    def of(self, solution: Solution, lines: Iterable[Sequence[Cell]]) -> Iterator[int]:
        if self.state:
            values = dict.fromkeys(self.state.cells(solution), 1)
        else:
            values = {cell: int(text) for cell, text in solution.items() if text.isdecimal()}
        return (self.fold.plain([values.get(cell, 0) for cell in cells]) for cells in lines)

    def most(self, puzzle: Givens, size: int) -> int:
        top = 1 if self.state else top_of(puzzle)
        return min(self.fold.most(size, top), LARGEST)

    def is_among(self, encoder: Encoder, cells: Sequence[Cell], results: Collection[int]) -> None:
        if self.state:
            layer = encoder.layer(self.state)
            line = [{0: -layer[cell], 1: layer[cell]} for cell in cells]
        else:
            line = [by_number(encoder, cell) for cell in cells]
        fold, top = self.fold, max(results, default=0)

        def step(memory: Memory, value: int) -> Memory | None:
            after = fold.step(value, *memory)
            return None if fold.grows and after[0] > top else after

        accepted(encoder.model, line, fold.start, step, lambda memory: memory[0] in results)


class Measured(Scoped):
    measure: Measure

    @property
    def is_plain(self) -> bool:
        return self.measure.fold is not PRODUCT

    def takes(self, reading: Reading) -> bool:
        return self.is_plain or not reading.lettered

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        self.measure.is_among(encoder, self.scope(encoder.puzzle, place), [number])

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        results = self.measure.of(solution, [self.scope(puzzle, place) for place in places])
        return zip(places, results, strict=True)

    def most(self, puzzle: Givens) -> int:
        sizes = (len(self.scope(puzzle, place)) for place in self.numbers(puzzle))
        return self.measure.most(puzzle, max(sizes, default=0))

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(self.measure.most(puzzle, len(self.scope(puzzle, place))) + 1)


class MeasureIs(Condition):
    houses: Houses
    measure: Measure
    amount: HowMany
    takes_holes = True

    def _lines(self, puzzle: Givens, every: Iterable[Sequence[Cell]]) -> Iterable[Sequence[Cell]]:
        """A hole ends a run, so a row keeps its holes."""
        return self.houses.listed(puzzle) if self.houses in (ROWS, COLUMNS) else every

    def encode(self, encoder: Encoder) -> None:
        for cells in self._lines(encoder.puzzle, self.houses.each(encoder)):
            most = self.measure.most(encoder.puzzle, len(cells))
            self.measure.is_among(encoder, cells, self.amount.up_to(encoder.puzzle, most))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        results = self.measure.of(solution, self._lines(puzzle, self.houses.of(puzzle)))
        return all(self.amount.allows(puzzle, result) for result in results)

    def flaws(self, puzzle: Givens) -> Iterable[Flaw]:
        return self.houses.flaws(puzzle)


class Skyline(Scoped):
    """`SEEN`, in a square whose lines hold each number once."""

    @property
    def presumes(self) -> list[Condition]:
        return [EachOnce(ROWS), EachOnce(COLUMNS)]

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        _shows(encoder, self.scope(encoder.puzzle, place), encoder.grid.cols, number)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        for place in places:
            yield place, len(_records(int(solution[cell]) for cell in self.scope(puzzle, place)))

    def most(self, puzzle: Givens) -> int:
        return puzzle.grid.cols

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(1, puzzle.grid.cols + 1)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(narrowed, makes=Digits, takes_holes=True)

    def bars(self, puzzle: Givens, given: Mapping[Cell, str]) -> Bars:
        """Near a clue, a height must leave room for enough taller ones."""
        heights = up_to(side := puzzle.grid.cols)
        for place, number in self.given(puzzle).items():
            for index, cell in enumerate(self.scope(puzzle, place)[: max(0, number - 1)]):
                yield [cell], heights[max(0, side + 1 + index - number) :]


class SizesSeen(Measured):
    """`SEEN`, where numbers run too high to follow each one along the line."""

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        cells = self.scope(encoder.puzzle, place)
        _shows(encoder, cells, len(digits(encoder)[cells[0]]), number)


def _shows(encoder: Encoder, cells: Sequence[Cell], top: int, number: int) -> None:
    heights = digits(encoder)
    line = [heights[cell].get(height, FALSE) for cell in cells for height in up_to(top)]
    _skyline(len(cells), top, number).stamp(encoder.model, line)


@lru_cache(maxsize=32)
def _skyline(length: int, top: int, number: int) -> Template:
    """For a literal for each height of each cell in turn: so many of the cells are seen."""

    def build(model: Model, literals: Sequence[int]) -> None:
        # Item n: some building so far is as high as the height at n.
        reached: Sequence[int] = [FALSE] * top
        seen = model.vars(length)
        for index, shows in enumerate(seen):
            heights = literals[index * top : (index + 1) * top]
            for height, hidden in zip(heights, reached, strict=True):
                model.clauses += (-height, hidden, shows), (-height, -hidden, -shows)
            if index < length - 1:
                before, reached = reached, model.vars(top)
                for n, (now, higher) in enumerate(zip(reached, [*reached[1:], FALSE], strict=True)):
                    model.clauses += (-before[n], now), (-heights[n], now), (-higher, now)
                    model.add(-now, before[n], *heights[n:])
                    # Implied: the skyline rises only at a building that is seen.
                    model.add(-now, before[n], shows)
        exactly(model, seen, number)

    return Template(length * top, build)


MEASURES = Vocabulary[Measure]("measure", "What is measured")


def of_numbers(fold: Fold, scene: Scene) -> Measure:
    if not scene.solved_by(FilledCells) or scene.solved_by(Letters):
        raise MisfitError("no numbers are chosen for the cells here")
    return Measure(fold)


_HIDDEN = "A number is seen if it is larger than all before it."
for _pattern, _fold, _note in (
    ("the sum [of the numbers]", SUM, ""),
    ("the product [of the numbers]", PRODUCT, ""),
    ("the largest number", LARGEST_NUMBER, ""),
    ("the smallest number", SMALLEST_NUMBER, ""),
    ("the first number [met]", FIRST_NUMBER, ""),
    ("the (numbers|buildings) seen", SEEN, _HIDDEN),
    ("the sum of the (numbers|buildings) seen", SUM_SEEN, _HIDDEN),
):
    MEASURES.add(_pattern, partial(of_numbers, _fold), _note, in_scene=True)
MEASURES.add("[the number of] runs of {cells}", partial(Measure, RUN_COUNT))
MEASURES.add("[the length of] the longest run of {cells}", partial(Measure, LONGEST_RUN))
MEASURES.add("[the length of] the first run of {cells}", partial(Measure, FIRST_RUN))
MEASURES.add(
    "the runs of {cells} seen",
    partial(Measure, RUNS_SEEN),
    "A run is seen if it is longer than all before it.",
)
_FROM_ONE = "Positions count from 1."
MEASURES.add("the position of the first {cells}", partial(Measure, FIRST_PLACE), _FROM_ONE)
MEASURES.add("the sum of the positions of the {cells}", partial(Measure, PLACE_SUM), _FROM_ONE)


@COUNTS.phrase("{measure} {near}")
def _measured(scene: Scene, measure: Measure, scope: Scope) -> list[Counting]:
    if measure.fold.ordered:
        if scope not in (OfPart(TOTALS), OfPart(OUTSIDE_NUMBERS), AlongArrow()):
            raise MisfitError("that is measured along a line: “from its side” or “along its arrow”")
        scope = OfPart(OUTSIDE_NUMBERS) if isinstance(scope, OfPart) else scope
    if scene.form.first == DIGITS and not scene.form.holes:
        lines = EachOnce(ROWS), EachOnce(COLUMNS)
        if measure.fold is SEEN and isinstance(scope, OfPart) and scene.has(*lines):
            return [Skyline(scope)]
        if measure.fold is SUM and scope == OfPart(CAGES) and scene.has(NoRepeats(Marked(CAGES))):
            return [CageSum(scope)]
    sizes = scene.form.first == AREAS and isinstance(scope, OfPart)
    return [(SizesSeen if sizes and measure.fold is SEEN else Measured)(scope, measure)]


@RULES.phrase("in each {places}, {measure} is {how_many}")
def _measure_is(
    scene: Scene, places: Sequence[Houses], measure: Measure, amount: HowMany
) -> Meaning:
    if measure.fold.ordered and not set(places) <= {ROWS, COLUMNS, Diagonals(), Stretches()}:
        raise MisfitError("that is measured along a row, a column, a diagonal or a run")
    if measure.fold is PRODUCT and amount.limit is None:
        raise MisfitError("a product needs a limit")
    return [MeasureIs(houses, measure, amount) for houses in places]
