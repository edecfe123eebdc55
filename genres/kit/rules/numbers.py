"""Which numbers a rule is about, and how they compare with what they count."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import ge, gt, le, lt, ne

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.needs import Need
from genres.kit.declaring.parts.outside import FIELD, OUTSIDE_NUMBERS, Outside, Side, place_name
from genres.kit.declaring.rule import Condition, Offer
from genres.kit.givens.clues import Clue, ClueKind, Number, Runs
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.reading import Claim, Reading
from genres.kit.grammar import MisfitError, Vocabulary
from genres.kit.grid import Cell, Solution
from genres.kit.rules.counts import Scoped, Seeing, Sides, Sight
from genres.kit.rules.places import OfPart
from genres.kit.rules.states import AnyOf
from genres.kit.rules.words import RULES, Meaning, Scene
from genres.kit.sat.model import FALSE, TRUE

LARGEST = 999_999
"""That can be written."""


class Wrapping(Counting):
    """What another number counts, taken in some other way."""

    inner: Counting

    def __post_init__(self) -> None:
        own = self.inner
        vars(self).update(part=own.part, takes_holes=own.takes_holes, counts_clues=own.counts_clues)

    @property
    def kind(self) -> ClueKind:
        return self.inner.kind

    @property
    def guard(self) -> State | None:
        return self.inner.guard

    @property
    def presumes(self) -> Collection[Condition]:
        return self.inner.presumes

    @property
    def is_plain(self) -> bool:
        return self.inner.is_plain

    def takes(self, reading: Reading) -> bool:
        return self.inner.takes(reading)

    def most(self, puzzle: Givens) -> int:
        return self.inner.most(puzzle)

    def span(self, puzzle: Givens, place: Cell) -> range:
        return self.inner.span(puzzle, place)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        self.inner.equals(encoder, place, number)

    def counts(
        self, puzzle: Givens, solution: Solution, places: Collection[Cell]
    ) -> Iterable[tuple[Cell, int]]:
        return self.inner.counts(puzzle, solution, places)


class OnlyOn(Wrapping):
    """Only a number on a cell of the state."""

    state: State

    @property
    def guard(self) -> State:
        return self.state

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        with encoder.model.only_if(encoder.layer(self.state)[place]):
            self.inner.equals(encoder, place, number)

    def counts(
        self, puzzle: Givens, solution: Solution, places: Collection[Cell]
    ) -> Iterable[tuple[Cell, int]]:
        return self.inner.counts(puzzle, solution, self.state.cells(solution).intersection(places))


class OnSides(Wrapping):
    """Only the numbers on some sides of the grid."""

    sides: tuple[Side, ...]

    def _places(self, puzzle: Givens) -> set[Cell]:
        return {place for side in self.sides for place in side.places(puzzle.grid)}

    def numbers(self, puzzle: Givens) -> Mapping[Cell, int | None]:
        own = self._places(puzzle)
        return {place: n for place, n in super().numbers(puzzle).items() if place in own}

    def true_outside(self, puzzle: Givens, solution: Solution) -> Mapping[Cell, Clue]:
        own, every = self._places(puzzle), super().true_outside(puzzle, solution)
        return {place: clue for place, clue in every.items() if place in own}

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        yield from super().flaws(puzzle)
        counting = (each for each in puzzle.conditions if isinstance(each, Counting) and each.part)
        read = {place for each in counting for place in each.numbers(puzzle)}
        for place in sorted(super().numbers(puzzle).keys() - read):
            where = place_name(puzzle.grid, place)
            yield Flaw(f"no rule is about a number at {where}; remove it", field=FIELD)


class EitherCount(Wrapping):
    """It counts one thing or the other, of those that it can count in its cell."""

    other: Counting

    def __post_init__(self) -> None:
        super().__post_init__()
        both = self.inner, self.other
        vars(self)["takes_holes"] = all(each.takes_holes for each in both)
        vars(self)["counts_clues"] = any(each.counts_clues for each in both)

    @property
    def guard(self) -> State | None:
        one, other = self.inner.guard, self.other.guard
        return AnyOf("counted", states=(one, other)) if one and other else None

    @property
    def presumes(self) -> Collection[Condition]:
        return [*self.inner.presumes, *self.other.presumes]

    @property
    def is_plain(self) -> bool:
        return False

    def takes(self, reading: Reading) -> bool:
        return self.inner.takes(reading) and self.other.takes(reading)

    def most(self, puzzle: Givens) -> int:
        return max(self.inner.most(puzzle), self.other.most(puzzle))

    def span(self, puzzle: Givens, place: Cell) -> range:
        spans = self.inner.span(puzzle, place), self.other.span(puzzle, place)
        return range(min(span.start for span in spans), max(span.stop for span in spans))

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, picks = encoder.model, encoder.model.vars(2)
        model.add(*picks, -encoder.layer(self.guard)[place] if self.guard else FALSE)
        for pick, each in zip(picks, (self.inner, self.other), strict=True):
            with model.only_if(pick):
                model.add(encoder.layer(each.guard)[place] if each.guard else TRUE)
                each.equals(encoder, place, number)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        yield from self.inner.counts(puzzle, solution, places)
        yield from self.other.counts(puzzle, solution, places)


class Compared(Wrapping):
    """The number is not the count, but stands to it in some other way."""

    compare: Callable[[int, int], bool]
    """Takes the number, then the count."""

    @property
    def is_plain(self) -> bool:
        return False

    def takes(self, reading: Reading) -> bool:
        return not reading.lettered  # A letter for a bound could not be deciphered.

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(LARGEST + 1)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        most = self.most(encoder.puzzle)
        # One that is too large stands in where none fits, for a number that counts nothing.
        fitting = [count for count in range(most + 1) if self.compare(number, count)] or [most + 1]
        self.inner.equals_one_of(encoder, place, Reading.one_of(encoder.model, fitting))

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        given = self.given(puzzle)
        for place, count in self.inner.counts(puzzle, solution, given):
            meant = puzzle.reading.meanings(given[place], self.most(puzzle))
            yield (given[place],), [(n,) for n in meant if self.compare(n, count)]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        """Those nearest the truth. With none, it gives one that no number can be."""
        for place, count in self.inner.counts(puzzle, solution, places):
            near = [n for n in range(max(0, count - 1), count + 2) if self.compare(n, count)]
            yield from ((place, n) for n in near or [-1])

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        return (offer for offer in super().offers(puzzle, solution) if "-" not in str(offer[1]))

    def true_outside(self, puzzle: Givens, solution: Solution) -> Mapping[Cell, Clue]:
        every = super().true_outside(puzzle, solution)
        return {place: clue for place, clue in every.items() if clue != Number(-1)}


class OneOfSeveral(Wrapping):
    """Of a clue with several numbers, one is the count."""

    @property
    def kind(self) -> ClueKind:
        return Runs

    @property
    def needs(self) -> list[Need]:
        return [Runs, *(need for need in self.inner.needs if need is not Number)]

    @property
    def is_plain(self) -> bool:
        return False

    def takes(self, reading: Reading) -> bool:
        return False

    def numbers(self, puzzle: Givens) -> Mapping[Cell, int | None]:
        return {}

    def _lists(self, puzzle: Givens) -> dict[Cell, list[int]]:
        clues = ((cell, clue.lengths) for cell, clue in puzzle.clues_of(Runs).items())
        return {cell: sorted({n or 0 for n in own}) for cell, own in clues if None not in own}

    def encode(self, encoder: Encoder) -> None:
        for place, numbers in encoder.model.each(self._lists(encoder.puzzle)):
            self.inner.equals_one_of(encoder, place, Reading.one_of(encoder.model, numbers))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        lists = self._lists(puzzle)
        return all(n in lists[place] for place, n in self.inner.counts(puzzle, solution, lists))

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        return iter(())

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        return [o for o in offers if self.holds(puzzle.with_clues(dict([o])), solution)]


def only_on(counting: Counting, state: State) -> Counting | None:
    """None if it counts nothing there."""
    if counting.part:
        raise MisfitError("a number that stands in no cell has no colour")
    if counting.guard in (state, ~state):
        return counting if counting.guard == state else None
    if type(counting) is Seeing and counting.state == state:
        return Sight(state, counting.itself)
    if isinstance(counting, Sides):
        return replace(counting, on=state)
    if counting.guard:
        raise MisfitError("such a number already counts in one kind of cell alone")
    return OnlyOn(counting, state)


def _on(state: State, counts: Sequence[Counting]) -> list[Counting]:
    if not (left := [own for each in counts if (own := only_on(each, state))]):
        raise MisfitError("such a number could never count that")
    return left


def _anywhere(scene: Scene, counts: Sequence[Counting]) -> list[Counting]:
    """Where every number is in one state, what it would count in another is left out."""
    pinned = scene.pinned()
    left = [each for each in counts if not pinned or each.guard != ~pinned] or counts
    return [
        Sight(e.state, e.itself) if type(e) is Seeing and e.state == pinned else e for e in left
    ]


def _outside(sides: tuple[Side, ...], counts: Sequence[Counting]) -> list[Counting]:
    (each, *others) = counts
    if others or not isinstance(each, Scoped) or not isinstance(each.part, Outside):
        raise MisfitError("a number outside counts “in its line” or “from its side”")
    if not sides:
        return [each]
    return [OnSides(replace(each, where=OfPart(OUTSIDE_NUMBERS)), sides)]


def _in_cell(counts: Sequence[Counting]) -> Sequence[Counting]:
    if any(isinstance(each.part, Outside) for each in counts):
        raise MisfitError("only “an outside number” has a line or a side")
    return counts


Picking = Callable[[Sequence[Counting]], Sequence[Counting]]
NUMBER = Vocabulary[Picking]("number", "Which numbers")


@NUMBER.phrase("[each] (number|clue)", "a (region's|cage's) number")
def _any_number(scene: Scene) -> Picking:
    return lambda counts: _anywhere(scene, _in_cell(counts))


NUMBER.add("a {cells} number", lambda state: partial(_on, state))
NUMBER.add("a number [that is] {cells}", lambda state: partial(_on, state))
NUMBER.word("(an outside number|a number outside [the grid])", partial(_outside, ()))
for _words, _sides in {
    "above or left of": (Side.TOP, Side.LEFT),
    "below or right of": (Side.BOTTOM, Side.RIGHT),
    "above or below": (Side.TOP, Side.BOTTOM),
    "left or right of": (Side.LEFT, Side.RIGHT),
}.items():
    NUMBER.word(f"a number {_words} the grid", partial(_outside, _sides))

COMPARISONS = Vocabulary[Callable[[int, int], bool]]("compared", "How else a number may compare")
COMPARISONS.word("more than", gt)
COMPARISONS.word("(less|fewer) than", lt)
COMPARISONS.word("at least", ge)
COMPARISONS.word("at most", le)
COMPARISONS.word("not", ne)

_IS = "(counts|is|gives|equals)"
RULES.add(f"{{number}} {_IS} {{count}}", lambda pick, counts: pick(counts))


def _plain(counts: Sequence[Counting]) -> Sequence[Counting]:
    if not all(each.is_plain for each in counts):
        raise MisfitError("that count has too many values to be compared")
    return counts


@RULES.phrase("{number} is {compared} [the number of] {count}")
def _compared(
    scene: Scene, pick: Picking, compare: Callable[[int, int], bool], counts: Sequence[Counting]
) -> Meaning:
    return [Compared(each, compare) for each in _plain(pick(counts))]


def _either(counts: Sequence[Counting]) -> Counting:
    if len({(each.part, each.kind) for each in counts}) > 1 or any(
        isinstance(each, OnSides) for each in counts
    ):
        raise MisfitError("the two counts are of different numbers")
    return reduce(EitherCount, counts)


@RULES.phrase("{number} counts [either] {count} or {count}", note="It may do both.")
def _one_or_other(scene: Scene, pick: Picking, *counts: Sequence[Counting]) -> Meaning:
    return _either([each for own in counts for each in pick(own)])


@RULES.phrase("{number} counts {count}, or is {cells} and counts {count}", note="It may do both.")
def _one_or_guarded(
    scene: Scene, pick: Picking, one: Sequence[Counting], state: State, other: Sequence[Counting]
) -> Meaning:
    return _either([*_on(state, pick(other)), *pick(one)])


@RULES.phrase("one of a clue's numbers counts {count}")
def _one_of_several(scene: Scene, counts: Sequence[Counting]) -> Meaning:
    own = _plain(_anywhere(scene, counts))
    if any(each.part or each.kind is not Number or each.presumes for each in own):
        raise MisfitError("a clue of several numbers cannot count that")
    return [OneOfSeveral(each) for each in own]
