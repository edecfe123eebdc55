"""Numbers that follow on from each other, or that count what lies near them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.digits import digits, up_to
from genres.kit.declaring.rule import Condition
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.counts import Scoped, Seeing, Tally
from genres.kit.rules.digits import (
    JUST_NUMBERS,
    Bars,
    EachOnce,
    NoRepeats,
    by_number,
    by_text,
    number_in,
    top_of,
)
from genres.kit.rules.places import WHOLE
from genres.kit.rules.words import RULES, Houses, Meaning, Scene
from genres.kit.sat.constraints.counting import at_most_one, exactly
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, Model


class Consecutive(Condition):
    """The numbers of each place follow on, in any order. A cell that it meets twice counts once."""

    houses: Houses
    uses = (JUST_NUMBERS,)
    takes_holes = True
    fault = "some numbers would not be consecutive"
    clue_fault = "would not hold consecutive numbers"

    def encode(self, encoder: Encoder) -> None:
        model, numbers = encoder.model, up_to(top_of(encoder.puzzle))
        for cells in (cells for own in self.houses.each(encoder) if (cells := sorted({*own}))[1:]):
            places, size = by_text(encoder, cells), len(cells)
            held = [model.any_of(*places.get(text, [FALSE])) for text in numbers]
            for literals in places.values():
                at_most_one(model, literals)
            for (low, a), (high, b) in combinations(enumerate(held), 2):
                if FALSE not in (a, b) and high - low > 1:
                    model.add(-a, -b, held[low + 1] if high - low < size else FALSE)
            if not any("." in digits(encoder)[cell] for cell in cells):
                # Implied: so many in a row leave every remainder.
                model.clauses += [held[first::size] or [FALSE] for first in range(size)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        every = ([number_in(solution[c]) for c in {*cells}] for cells in self.houses.of(puzzle))
        return all(b == a + 1 for own in every for a, b in pairwise(sorted(filter(None, own))))

    def bars(self, puzzle: Givens, given: Mapping[Cell, str]) -> Bars:
        numbers = up_to(top_of(puzzle))
        for cells in self.houses.of(puzzle):
            for n in filter(None, (number_in(given[cell]) for cell in cells if cell in given)):
                yield cells, numbers[: max(0, n - len(cells))] + numbers[n + len(cells) - 1 :]

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        return NoRepeats(self.houses).flaws(puzzle)


class Successive(Condition):
    """Each number and the next stand in one of these pairs of cells."""

    pairs: Houses
    uses = (JUST_NUMBERS,)
    takes_holes = True
    fault = "the chain of numbers would break"

    @property
    def presumes(self) -> list[Condition]:
        return [EachOnce(WHOLE)]

    def _near(self, puzzle: Givens) -> dict[Cell, list[Cell]]:
        near: dict[Cell, list[Cell]] = {cell: [] for cell in puzzle.grid.cells}
        for a, b in self.pairs.of(puzzle):
            near[a].append(b)
            near[b].append(a)
        return near

    def encode(self, encoder: Encoder) -> None:
        choices = {cell: by_number(encoder, cell) for cell in encoder.grid.cells}
        written = {number for own in choices.values() for number in own} - {0}
        for cell, near in self._near(encoder.puzzle).items():
            others = [choices[other] for other in near]
            encoder.model.clauses += [
                (-literal, *[own[next_] for own in others if next_ in own])
                for number, literal in choices[cell].items()
                for next_ in (number - 1, number + 1)
                if number and next_ in written
            ]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        at, near = {number_in(text): c for c, text in solution.items()}, self._near(puzzle)
        return all(at[n + 1] in near[at[n]] for n in at if n and n + 1 in at)

    def bars(self, puzzle: Givens, given: Mapping[Cell, str]) -> Bars:
        """A number is no further from the given ones before and after it than they differ."""
        near, texts = self._near(puzzle), up_to(top := top_of(puzzle))
        at = {n: cell for cell, text in given.items() if 0 < (n := number_in(text)) <= top}
        allowed: dict[Cell, list[str]] = {cell: [] for cell in near if cell not in given}
        anywhere = dict.fromkeys(allowed, 1)
        for low, high in pairwise([0, *sorted(at), top + 1]):
            after, before = (
                _steps(near, at[n], allowed, high - low - 1) if n in at else anywhere
                for n in (low, high)
            )
            for cell in after.keys() & before.keys():
                allowed[cell] += texts[low + after[cell] - 1 : high - before[cell]]
        every = set(texts)
        return (([cell], every.difference(own)) for cell, own in allowed.items())


def _steps(
    near: Mapping[Cell, Sequence[Cell]], start: Cell, free: Collection[Cell], most: int
) -> dict[Cell, int]:
    """To each free cell within so many."""
    found, rim = dict[Cell, int](), {start}
    for steps in range(1, most + 1):
        rim = {other for cell in rim for other in near[cell] if other in free} - found.keys()
        found |= dict.fromkeys(rim, steps)
    return found


class CountsItself(Condition):
    """Every number of the solution counts what a clue in its cell would."""

    counting: Counting
    uses = (JUST_NUMBERS,)
    takes_holes = True
    fault = "a number would not match what it counts"

    def encode(self, encoder: Encoder) -> None:
        counting = self.counting
        for cell in encoder.grid.cells:
            numbers = {n: literal for n, literal in by_number(encoder, cell).items() if n}
            if type(counting) is Tally and len(near := counting.scope(encoder.puzzle, cell)) <= 4:
                literals = [
                    *numbers.values(),
                    *map(encoder.layer(counting.state).__getitem__, near),
                ]
                _counts_few(tuple(numbers), len(near)).stamp(encoder.model, literals)
            elif numbers:
                counting.equals_one_of(encoder, cell, numbers)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        written = {cell: int(text) for cell, text in solution.items() if text.isdecimal()}
        return all(written[c] == n for c, n in self.counting.counts(puzzle, solution, written))


@lru_cache(maxsize=256)
def _counts_few(numbers: tuple[int, ...], size: int) -> Template:
    """For a literal for each of the numbers, and then so many for it to count."""

    def build(model: Model, literals: Sequence[int]) -> None:
        for number, literal in zip(numbers, literals, strict=False):
            exactly(model, literals[len(numbers) :], number, literal)

    return Template(len(numbers) + size, build)


@RULES.phrase("each {places} holds consecutive numbers[, in any order]")
def _consecutive(scene: Scene, places: Sequence[Houses]) -> Meaning:
    return [Consecutive(houses) for houses in places]


@RULES.phrase("consecutive numbers (are|stand) in cells {paired}")
def _successive(scene: Scene, pairs: Houses) -> Meaning:
    if pairs.clued:
        raise MisfitError("a sign is a clue about its own two cells, and no others")
    return Successive(pairs)


@RULES.phrase("each written number (counts|is) {count}")
def _counts_itself(scene: Scene, counts: Sequence[Counting]) -> Meaning:
    for each in counts:
        in_cell = isinstance(each, Scoped) or type(each) is Seeing
        if not in_cell or each.part or each.kind is not Number or each.presumes:
            raise MisfitError("a written number counts what is near it, or what it sees")
    return [*map(CountsItself, counts)]
