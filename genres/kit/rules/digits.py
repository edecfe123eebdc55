"""How the numbers or letters in some cells bear on each other."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import compress, filterfalse, pairwise
from typing import Any, Protocol, cast

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.digits import (
    ANY_NUMBERS,
    Digits,
    RegionNumbers,
    digits,
    numbering_of,
    one_text_each,
    texts_of,
)
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.letters import Letters
from genres.kit.declaring.needs import SolvedBy, Term
from genres.kit.declaring.parts.cages import CAGES
from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.rule import Condition, Offer, Shortcut
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grammar import MisfitError, Vocabulary
from genres.kit.grid import Cell, Solution
from genres.kit.rules.places import COLUMNS, ROWS, WHOLE, Marked, must_be_square
from genres.kit.rules.solutions import BY_NUMBERS
from genres.kit.rules.words import RULES, Houses, Meaning, Scene
from genres.kit.sat.constraints.counting import at_most_one, exactly_one
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, TRUE, Model

JUST_NUMBERS = SolvedBy("numbers in cells", (Digits,), but=(Letters,))

Test = Callable[[int, int, int], bool]
Bars = Iterator[tuple[Iterable[Cell], Iterable[str]]]
"""Some cells, and texts that none of them can have."""


class Barring(Protocol):
    def bars(self, puzzle: Givens, given: Mapping[Cell, str]) -> Bars:
        """What it rules out at a glance, in cells that are not given."""


def narrowed(encoder: Encoder) -> None:
    """Only a text that no rule bars at a glance gets a variable."""
    puzzle, texts = encoder.puzzle, texts_of(encoder.puzzle)
    stated = puzzle.numbers if OwnNumber() in encoder.certain else {}
    given = {cell: str(number) for cell, number in stated.items() if number is not None}
    given |= {cell: own[0] for cell, own in texts.items() if len(own) == 1 and cell not in given}
    barred: dict[Cell, set[str]] = {cell: set() for cell in texts if cell not in given}
    for condition in puzzle.conditions:
        if hasattr(condition, "bars") and condition in encoder.certain:
            for cells, own in cast("Barring", condition).bars(puzzle, given):
                for cell in cells:
                    if cell in barred:
                        barred[cell].update(own)
    if any(text not in texts[cell] for cell, text in given.items()):
        encoder.model.add(FALSE)
    left = {**texts, **{c: [*filterfalse(own.__contains__, texts[c])] for c, own in barred.items()}}
    encoder.made[digits] = one_text_each(encoder, left, given)


def by_text(encoder: Encoder, cells: Sequence[Cell]) -> Mapping[str, list[int]]:
    """For each number or letter, the literals that put it in one of the cells."""
    key = by_text, *cells
    found: dict[str, list[int]] | None = encoder.made.get(key)
    if found is None:
        found = encoder.made[key] = {}
        for own in map(digits(encoder).__getitem__, cells):
            for text in own:
                if text in found:
                    found[text].append(own[text])
                else:
                    found[text] = [own[text]]
        found.pop(".", None)
    return found


_BLANK = -2
"""What an empty cell counts as. No number can mean it."""


class OwnNumber(Counting):
    """The number that the solution has in its cell."""

    states_cell = takes_holes = True
    meaning = "is what its cell holds"

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        own = digits(encoder)[place]
        if number == _BLANK:
            encoder.model.clauses += [(-own[text],) for text in own if text.isdecimal()]
        else:
            encoder.model.add(own.get(str(number), FALSE))

    def values(self, puzzle: Givens) -> Sequence[int]:
        return [_BLANK, *super().values(puzzle)]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((c, int(solution[c]) if solution[c].isdecimal() else _BLANK) for c in places)

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        return ((cell, Number(int(text))) for cell, text in solution.items() if text.isdecimal())

    def span(self, puzzle: Givens, place: Cell) -> range:
        form = numbering_of(puzzle)
        own = len(puzzle.room_of[place]) if isinstance(form, RegionNumbers) else form.top(puzzle)
        return range(1, own + 1)

    def most(self, puzzle: Givens) -> int:
        return top_of(puzzle)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(narrowed, replaces=(OwnNumber(),), makes=Digits, takes_holes=True)


class NoRepeats(Condition):
    houses: Houses
    uses = (ANY_NUMBERS,)
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        model, form = encoder.model, numbering_of(encoder.puzzle)
        for cells in self.houses.each(encoder):
            places = by_text(encoder, cells)
            # With no more numbers than cells, each has a place.
            full = len(places) == len(cells) and not form.gaps
            for literals in places.values():
                if full:
                    exactly_one(model, literals)
                elif len(literals) > 1:
                    at_most_one(model, literals)

    def explain(self, impasse: Impasse) -> str:
        puzzle, (first, *others) = impasse.puzzle, impasse.clash
        cells, like = {mark.cell for mark in impasse.clash}, first._replace
        if others and first.text != "." and all(mark == like(cell=mark.cell) for mark in others):
            for house in filter(cells.issubset, self.houses.of(puzzle)):
                if first.holds:
                    return f"{impasse.house_named(house)} would repeat {first.text}"
                if cells == set(house) - puzzle.holes:
                    return f"{impasse.house_named(house)} would have no place for {first.text}"
        return super().explain(impasse)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        every = ([*map(solution.__getitem__, cells)] for cells in self.houses.of(puzzle))
        return all(len({".", *texts}) - 1 == len(texts) - texts.count(".") for texts in every)

    def bars(self, puzzle: Givens, given: Mapping[Cell, str]) -> Bars:
        for cells in self.houses.of(puzzle) if len(given) > len(puzzle.holes) else ():
            if here := {*map(given.get, cells)} - {".", None}:
                yield cells, cast("set[str]", here)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        yield from self.houses.flaws(puzzle)
        texts = texts_of(puzzle)
        for cells in self.houses.of(puzzle):
            every = {text for cell in cells for text in texts[cell]}
            if "." not in every and len(cells) > len(every):
                yield self.houses.flaw(cells, f"has {len(cells)} cells: use at most {len(every)}")


class EachOnce(NoRepeats):
    """Each place holds every number or letter that its cells could."""

    uses = (BY_NUMBERS,)

    def _wanted(self, puzzle: Givens) -> Callable[[Sequence[Cell]], Sequence[str]]:
        """What a place must hold."""
        form = numbering_of(puzzle)
        texts = form.texts(puzzle)
        if isinstance(form, RegionNumbers):
            return lambda cells: max(map(texts.__getitem__, cells), key=len)
        return lambda cells: texts[cells[0]]

    def encode(self, encoder: Encoder) -> None:
        model, wanted = encoder.model, self._wanted(encoder.puzzle)
        for cells in self.houses.each(encoder):
            for literals in map(by_text(encoder, cells).get, wanted(cells)):
                if literals != [TRUE]:
                    exactly_one(model, literals or ())

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        wanted = self._wanted(puzzle)
        for cells in self.houses.of(puzzle):
            texts, own = [*map(solution.__getitem__, cells)], wanted(cells)
            if len(texts) - texts.count(".") != len(own) or not {*texts}.issuperset(own):
                return False
        return True

    def total(self, puzzle: Givens, state: State) -> int | None:
        if state != ~EMPTY or self.houses != ROWS:
            return None
        return sum(map(len, map(self._wanted(puzzle), ROWS.of(puzzle))))

    def suits(self, blank: Givens) -> bool:
        return not blank.obeys(EachOnce(ROWS), EachOnce(COLUMNS)) or not any(must_be_square(blank))

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if not puzzle.holes and puzzle.obeys(EachOnce(ROWS), EachOnce(COLUMNS)):
            yield from (uneven := [*must_be_square(puzzle)])
            if uneven:
                return
        yield from self.houses.flaws(puzzle)
        texts, wanted_in = texts_of(puzzle), self._wanted(puzzle)
        for cells in self.houses.of(puzzle):
            wanted, gaps = len(wanted_in(cells)), "." in texts[cells[0]]
            if len(cells) < wanted or (len(cells) > wanted and not gaps):
                cure = f"give every {self.houses.noun} {wanted}"
                yield self.houses.flaw(cells, f"has {len(cells)} cells: {cure}")


class Relation(Term):
    """Between the numbers of two cells."""

    test: Test
    """Takes the two, and then `by`."""
    by: int = 0
    wanted: bool = True

    def allows(self, first: str, second: str) -> bool:
        """An empty cell has no number to break it."""
        if "." in (first, second):
            return True
        a, b = (int(text) if text.isdecimal() else ord(text) for text in (first, second))
        return self.test(a, b, self.by) is self.wanted

    def encode(self, model: Model, first: Mapping[str, int], second: Mapping[str, int]) -> None:
        """For two cells' texts, each with its literal."""
        if self is DIFFERENT:  # For speed: it is the commonest.
            model.clauses += [(-first[t], -second[t]) for t in first if t in second and t != "."]
            return
        table = _table(self, tuple(first), tuple(second))
        table.stamp(model, [*first.values(), *second.values()])


@lru_cache(maxsize=4096)
def _table(relation: Relation, firsts: tuple[str, ...], seconds: tuple[str, ...]) -> Template:
    def build(model: Model, literals: Sequence[int]) -> None:
        a, b = dict(zip(firsts, literals, strict=False)), literals[len(firsts) :]
        fits = {x: [relation.allows(x, y) for y in seconds] for x in firsts}
        if all(own.count(False) <= 2 for own in fits.values()):
            model.clauses += [
                (-a[x], -n) for x in a for n, ok in zip(b, fits[x], strict=True) if not ok
            ]
            return
        model.clauses += [(-a[x], *compress(b, fits[x])) for x in a]
        model.clauses += [(-n, *[a[x] for x in a if fits[x][i]]) for i, n in enumerate(b)]

    return Template(len(firsts) + len(seconds), build)


class Related(Condition):
    """Each two cells that follow each other in a place."""

    houses: Houses
    relation: Relation
    uses = (ANY_NUMBERS,)
    takes_holes = True

    @property
    def part(self) -> Part[Any] | None:
        """Whose clues it reads, for a walkthrough to name them."""
        return next((need for need in self.houses.needs if isinstance(need, Part)), None)

    def encode(self, encoder: Encoder) -> None:
        choices = digits(encoder)
        for cells in self.houses.each(encoder):
            for a, b in pairwise(map(choices.__getitem__, cells)):
                self.relation.encode(encoder.model, a, b)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        steps = (step for cells in self.houses.of(puzzle) for step in pairwise(cells))
        return all(self.relation.allows(solution[a], solution[b]) for a, b in steps)

    def bars(self, puzzle: Givens, given: Mapping[Cell, str]) -> Bars:
        for cells in self.houses.of(puzzle) if given and self.relation == DIFFERENT else ():
            for a, b in pairwise(cells):
                if (a in given) != (b in given) and (text := given.get(a) or given[b]) != ".":
                    yield (a, b), (text,)

    def flaws(self, puzzle: Givens) -> Iterable[Flaw]:
        rises = self.relation == RISING
        return NoRepeats(self.houses).flaws(puzzle) if rises else self.houses.flaws(puzzle)


class Spaced(Condition):
    uses = (BY_NUMBERS,)
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        choices, clauses = digits(encoder), encoder.model.clauses
        for line in encoder.grid.all_rows + encoder.grid.all_columns:
            own = [choices[cell] for cell in line]
            for after, texts in enumerate(own, 1):
                for text, literal in texts.items():
                    for later in own[after : after + int(text)] if text != "." else ():
                        if text in later:
                            clauses.append((-literal, -later[text]))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        for line in puzzle.grid.all_rows + puzzle.grid.all_columns:
            last: dict[str, int] = {}
            for place, text in enumerate(map(solution.__getitem__, line)):
                if text in last and text.isdecimal() and place - last[text] - 1 < int(text):
                    return False
                last[text] = place
        return True

    def bars(self, puzzle: Givens, given: Mapping[Cell, str]) -> Bars:
        for (row, col), text in given.items():
            if text != "." and (n := int(text)):
                yield puzzle.grid.all_rows[row][max(0, col - n) : col + n + 1], (text,)
                yield puzzle.grid.all_columns[col][max(0, row - n) : row + n + 1], (text,)


def differ_by(a: int, b: int, by: int) -> bool:
    return abs(a - b) == by


def at_least_apart(a: int, b: int, by: int) -> bool:
    return abs(a - b) >= by


def add_up_to(a: int, b: int, by: int) -> bool:
    return a + b == by


def in_ratio(a: int, b: int, by: int) -> bool:
    return a * by == b or b * by == a


def _parity(a: int, b: int, by: int) -> bool:
    return (a - b) % 2 == 0


def _rises(a: int, b: int, by: int) -> bool:
    return a < b


DIFFERENT, RISING = Relation(differ_by, 0, wanted=False), Relation(_rises)
RELATIONS = Vocabulary[Relation]("relation", "How two numbers compare")
RELATIONS.word("(differ|are never equal|are different)", DIFFERENT)
RELATIONS.word("are equal", Relation(differ_by, 0))
RELATIONS.add("differ by {n}", partial(Relation, differ_by))
RELATIONS.add("never differ by {n}", partial(Relation, differ_by, wanted=False))
RELATIONS.add("differ by at least {n}", partial(Relation, at_least_apart))
RELATIONS.add("differ by at most {n}", lambda n: Relation(at_least_apart, n + 1, wanted=False))
RELATIONS.add("add up to {n}", partial(Relation, add_up_to))
RELATIONS.add("never add up to {n}", partial(Relation, add_up_to, wanted=False))
RELATIONS.add("are in the ratio 1 to {n}", partial(Relation, in_ratio))
RELATIONS.add("are never in the ratio 1 to {n}", partial(Relation, in_ratio, wanted=False))
RELATIONS.word("are both odd or both even", Relation(_parity))
RELATIONS.word("are one odd and one even", Relation(_parity, wanted=False))


def number_in(text: str) -> int:
    """An empty cell counts 0."""
    return int(text) if text.isdecimal() else 0


def by_number(encoder: Encoder, cell: Cell) -> dict[int, int]:
    """For each number that the cell could hold, its literal."""
    return {number_in(text): literal for text, literal in digits(encoder)[cell].items()}


def top_of(puzzle: Givens) -> int:
    return numbering_of(puzzle).top(puzzle)


def numbers_only(scene: Scene) -> None:
    if scene.solved_by(Letters):
        raise MisfitError("the cells hold letters here")


@RULES.phrase("no (number|letter) (repeats|is twice) (in|on) [any] {places}")
def _no_repeats(scene: Scene, places: Sequence[Houses]) -> Meaning:
    return [NoRepeats(houses) for houses in places]


@RULES.phrase("each {places} holds every (number|letter) once")
def _each_once(scene: Scene, places: Sequence[Houses]) -> Meaning:
    return [EachOnce(houses) for houses in places]


RULES.word("the grid holds every (number|letter) once", EachOnce(WHOLE))


@RULES.phrase("numbers rise along each {place}")
def _rising(scene: Scene, houses: Houses) -> Meaning:
    numbers_only(scene)
    if not isinstance(houses, Marked) or houses.part is CAGES:
        raise MisfitError("numbers rise along a drawn line, such as a thermometer")
    return Related(houses, RISING)


@RULES.phrase("equal numbers in a row or column have at least that many cells between them")
def _spaced(scene: Scene) -> Meaning:
    numbers_only(scene)
    return Spaced()
