"""Sums and other arithmetic on a few cells, in which a number may repeat."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple, cast

from genres.kit.declaring.counted import Counts
from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.digits import RegionNumbers
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.parts.line_sums import LINE_SUMS, run_sums
from genres.kit.declaring.parts.operations import OPERATIONS, SIGNS, results
from genres.kit.declaring.parts.outside import FIELD, OUTSIDE_NUMBERS, TOTALS, line_from, place_name
from genres.kit.declaring.rule import Numeric, Offer
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.reading import LITERALLY, Claim, Reading
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.counts import Scoped
from genres.kit.rules.digits import JUST_NUMBERS, EachOnce, by_number, number_in, top_of
from genres.kit.rules.numbers import LARGEST
from genres.kit.rules.places import COLUMNS, ROWS, AlongArrow, OfPart
from genres.kit.rules.states import Numbered
from genres.kit.rules.words import COUNTS, RULES, Scope
from genres.kit.sat.constraints.automata import accepted
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, TRUE, Model

Pair = tuple[int, int]

_MOST_FILLERS = 10
"""Every set of them is tried for a sandwich's sum."""


class Calculated(Scoped):
    uses = JUST_NUMBERS, OPERATIONS
    clue_fault = "would not work out"

    @property
    def is_plain(self) -> bool:
        return False

    def takes(self, reading: Reading) -> bool:
        return not reading.lettered

    def most(self, puzzle: Givens) -> int:
        return LARGEST

    @staticmethod
    def _signs(puzzle: Givens, place: Cell) -> str:
        cage = (OPERATIONS.of(puzzle) or {})[place]
        return cage.sign or SIGNS

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, signs = encoder.model, self._signs(encoder.puzzle, place)
        line = [by_number(encoder, cell) for cell in self.scope(encoder.puzzle, place)]
        step = partial(_calculating, signs, number, top_of(encoder.puzzle))
        accepted(model, line, _Working(), step, partial(_works_out, signs, number))

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        for place in places:
            numbers = (number_in(solution[cell]) for cell in self.scope(puzzle, place))
            found = results([*filter(None, numbers)])
            yield from ((place, found.get(sign, -2)) for sign in self._signs(puzzle, place))


class _Working(NamedTuple):
    """The largest number so far, and the sum and the product of the others while those may do."""

    largest: int = 0
    total: int | None = 0
    product: int | None = 1


def _calculating(signs: str, clue: int, top: int, before: _Working, value: int) -> _Working | None:
    less, largest = sorted((before.largest, value))
    total = product = None
    if before.total is not None:
        total = before.total + less
        fits = ("+" in signs and total + largest <= clue) or ("-" in signs and total + clue <= top)
        total = total if fits else None
    if before.product is not None:
        product = before.product * (less or 1)
        divides = "x" in signs and clue > 0 and clue % (product * (largest or 1)) == 0
        fits = divides or ("/" in signs and product * max(clue, 1) <= top)
        product = product if fits else None
    return None if total is product is None else _Working(largest, total, product)


def _works_out(signs: str, clue: int, working: _Working) -> bool:
    largest, total, product = working
    return (
        ("+" in signs and total == clue - largest)
        or ("-" in signs and total == largest - clue)
        or (product is not None and "x" in signs and product * (largest or 1) == clue)
        or (product is not None and "/" in signs and product * clue == largest)
    )


class Sandwiched(Scoped):
    """The sum between the first two crusts: cells with these texts, or else the least and most."""

    crusts: State | None = None
    uses = (JUST_NUMBERS,)

    def _is_crust(self, puzzle: Givens, number: int) -> bool:
        if not self.crusts:
            return number in (1, top_of(puzzle))
        return bool(self.crusts.cells({(0, 0): str(number or ".")}))

    def most(self, puzzle: Givens) -> int:
        return top_of(puzzle) * max(0, puzzle.grid.rows - 2, puzzle.grid.cols - 2)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        puzzle, before, after = encoder.puzzle, -1, -2
        crusts = {n for n in range(top_of(puzzle) + 1) if self._is_crust(puzzle, n)}

        def step(total: int, value: int) -> int | None:
            if total < 0:
                return 0 if total == before and value in crusts else total
            if value in crusts:
                return after if total == number else None
            return total + value if total + value <= number else None

        cells = (cell for cell in self.scope(puzzle, place) if cell not in puzzle.holes)
        line = [by_number(encoder, cell) for cell in cells]
        if fillers := self._fillers(encoder, crusts, len(line)):
            ends = [
                encoder.model.any_of(*[own.get(n, FALSE) for n in sorted(crusts)]) for own in line
            ]
            literals = [*ends, *(own.get(n, FALSE) for n in fillers for own in line)]
            _sandwich(len(line), fillers, number).stamp(encoder.model, literals)
        else:
            accepted(encoder.model, line, before, step, after.__eq__)

    def _fillers(self, encoder: Encoder, crusts: set[int], size: int) -> tuple[int, ...]:
        """The few other numbers, if the line is sure to hold each once, and just two crusts."""
        puzzle, top = encoder.puzzle, top_of(encoder.puzzle)
        latin = EachOnce(ROWS) in encoder.certain and EachOnce(COLUMNS) in encoder.certain
        by_region = isinstance(cast("Form", puzzle.form).first, RegionNumbers)
        if not latin or not self.part or puzzle.holes or by_region:
            return ()
        fillers = tuple(n for n in range(1, top + 1) if n not in crusts)
        gaps_are_crusts = size == top or 0 in crusts
        return fillers if gaps_are_crusts and len(fillers) == size - 2 <= _MOST_FILLERS else ()

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        """With fewer than two crusts, it gives what no number can mean."""
        for place in places:
            cells = (cell for cell in self.scope(puzzle, place) if cell not in puzzle.holes)
            line = [number_in(solution[cell]) for cell in cells]
            ends = [n for n, number in enumerate(line) if self._is_crust(puzzle, number)]
            yield place, sum(line[ends[0] + 1 : ends[1]]) if len(ends) > 1 else -2

    def true_outside(self, puzzle: Givens, solution: Solution) -> dict[Cell, Clue]:
        every = super().true_outside(puzzle, solution)
        return {place: clue for place, clue in every.items() if clue != Number(-2)}

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        return (offer for offer in super().offers(puzzle, solution) if "-" not in str(offer[1]))

    @property
    def is_plain(self) -> bool:
        return False


@lru_cache(maxsize=256)
def _sandwich(size: int, fillers: tuple[int, ...], total: int) -> Template:
    """For a literal for a crust in each cell, and then as many for each filler."""

    def build(model: Model, literals: Sequence[int]) -> None:
        subsets = (own for n in range(size - 1) for own in combinations(fillers, n))
        sets = {own: model.var() for own in subsets if sum(own) == total}
        lengths = {len(own) for own in sets}
        spans = {
            (a, b): model.var() for a, b in combinations(range(size), 2) if b - a - 1 in lengths
        }
        for length in lengths:
            has = _sorts(model, {n: len(own) == length for own, n in sets.items()})
            _sorts(model, {n: b - a - 1 == length for (a, b), n in spans.items()}, has)
        inside = []
        for at in range(size):
            _sorts(model, {n: at in span for span, n in spans.items()}, literals[at])
            inside.append(_sorts(model, {n: a < at < b for (a, b), n in spans.items()}))
        for index, filler in enumerate(fillers, 1):
            used = _sorts(model, {n: filler in own for own, n in sets.items()})
            for here, within in zip(literals[index * size :], inside, strict=False):
                model.clauses += (-here, -within, used), (-here, within, -used)

    return Template(size * (1 + len(fillers)), build)


def _sorts(model: Model, picks: Mapping[int, bool], literal: int = 0) -> int:
    """One of the picks holds, and the literal, or a new one, says whether it is marked True."""
    literal = literal or model.var()
    model.clauses += [(-pick, literal if marked else -literal) for pick, marked in picks.items()]
    model.add(-literal, *[pick for pick in picks if picks[pick]])
    model.add(literal, *[pick for pick in picks if not picks[pick]])
    return literal


class SumsInOrder(Numeric):
    uses = JUST_NUMBERS, LINE_SUMS
    clue_fault = "would not match its line"
    takes_holes = True

    def takes(self, reading: Reading) -> bool:
        return not reading.lettered  # Each list has clauses for every way to read it.

    def encode(self, encoder: Encoder) -> None:
        for place, written in encoder.model.each(LINE_SUMS.of(encoder.puzzle) or {}):
            # A last gap ends the last run.
            line = [*(by_number(encoder, c) for c in line_from(encoder.grid, place)), {0: TRUE}]
            for sums in encoder.each_meaning(place, written, LARGEST):
                ended = len(sums), 0
                accepted(encoder.model, line, (0, 0), partial(_run_on, sums), ended.__eq__)

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        for place, written in (LINE_SUMS.of(puzzle) or {}).items():
            yield written, [run_sums(solution, line_from(puzzle.grid, place))]

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for place, sums in (LINE_SUMS.of(puzzle) or {}).items():
            room, where = len(line_from(puzzle.grid, place)), place_name(puzzle.grid, place)
            if 2 * len(sums) - 1 > room:
                fault = f"are {len(sums)} runs, in {room} cells"
                yield Flaw(f"the sums at {where} {fault}; correct them", field=FIELD)
            elif 0 in sums and puzzle.reading is LITERALLY:
                yield Flaw(f"the sums at {where} include a 0; correct them", field=FIELD)


def _run_on(sums: Sequence[int | None], memory: Pair, value: int) -> Pair | None:
    """The memory is how many runs have ended, and the sum of this one: 1 for any, if it is `?`."""
    ended, total = memory
    if not value:
        if not total:
            return memory
        return (ended + 1, 0) if sums[ended] in (None, total) else None
    if ended == len(sums):
        return None
    if (wanted := sums[ended]) is None:
        return ended, 1
    return (ended, total + value) if total + value <= wanted else None


def _sandwiched(crusts: State | None, scope: Scope) -> list[Scoped]:
    if scope not in (OfPart(TOTALS), OfPart(OUTSIDE_NUMBERS), AlongArrow()):
        raise MisfitError("that is measured along a line: “in its line” or “along its arrow”")
    if crusts and type(crusts) not in (State, Numbered):
        raise MisfitError("a sum lies between black cells, or cells with certain numbers")
    return [Sandwiched(scope, crusts)]


COUNTS.add("the sum between the [first two] {cells} {near}", _sandwiched)
COUNTS.add("the sum between the smallest and largest numbers {near}", partial(_sandwiched, None))
RULES.word(
    "a cage's clue is the result of its operation",
    Calculated(OfPart(OPERATIONS)),
    "That is the sum of its numbers (+), their product (×), the largest minus all the others (−), "
    "or the largest divided by all the others (÷). With no sign, it may be any of the four. "
    "A number may repeat in a cage, unless a rule says not.",
)
RULES.word(
    "(the outside numbers|the numbers outside) give the sums of the runs in their line[, in order]",
    SumsInOrder(),
    "A run is an unbroken line of numbers. A ? is one run of any sum. A line with no clue is free.",
)
