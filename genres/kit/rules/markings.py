"""The constraints of variant Sudoku, for any genre of numbers. An empty cell adds 0 to a sum."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.digits import digits
from genres.kit.declaring.needs import Need
from genres.kit.declaring.parts import crossings, drawn_lines, spots
from genres.kit.declaring.parts.markings import Marking, Markings
from genres.kit.declaring.rule import Condition
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.arithmetic import Sandwiched
from genres.kit.rules.digits import (
    JUST_NUMBERS,
    RISING,
    EachOnce,
    NoRepeats,
    Relation,
    Test,
    add_up_to,
    at_least_apart,
    by_number,
    by_text,
    differ_by,
    in_ratio,
    number_in,
    top_of,
)
from genres.kit.rules.places import Boxes, Marked, OfPart
from genres.kit.rules.words import PLACE, RULES, SCOPES, Houses, Scene
from genres.kit.sat.constraints.automata import accepted
from genres.kit.sat.constraints.counting import count_in
from genres.kit.sat.model import FALSE

Numbers = Mapping[Cell, int]
Tie = tuple[Cell, Cell, Relation]


class DrawnOn(Marked):
    """The cells of each marking, each once."""

    part: Markings

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        return [[*dict.fromkeys(marking.cells)] for marking in self.part.of(puzzle) or ()]


class SamePlaces(Houses):
    """The first cell of every region, the second of every region, and so on."""

    noun = "set of like cells"

    def listed(self, puzzle: Givens) -> Iterable[Sequence[Cell]]:
        rooms = [sorted(room) for room in puzzle.region_cells]
        most = max(map(len, rooms), default=0)
        return [[room[n] for room in rooms if n < len(room)] for n in range(most)]


class OnEach(Condition):
    """What each marking of a part says."""

    part: Markings
    takes_holes = True

    @property
    def needs(self) -> list[Need]:
        return [JUST_NUMBERS, self.part]

    def require(self, encoder: Encoder, marking: Marking) -> None:
        raise NotImplementedError

    def fits(self, puzzle: Givens, numbers: Numbers, marking: Marking) -> bool:
        raise NotImplementedError

    def encode(self, encoder: Encoder) -> None:
        for _, markings in encoder.model.each(self.part.by_place(encoder.puzzle)):
            for marking in markings:
                self.require(encoder, marking)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        numbers = {cell: number_in(text) for cell, text in solution.items()}
        return all(self.fits(puzzle, numbers, marking) for marking in self.part.of(puzzle) or ())


def _tie_up(encoder: Encoder, ties: Iterable[Tie]) -> None:
    choices = digits(encoder)
    for a, b, relation in ties:
        relation.encode(encoder.model, choices[a], choices[b])


def _are_kept(numbers: Numbers, ties: Iterable[Tie]) -> bool:
    return all(tie.allows(str(numbers[a] or "."), str(numbers[b] or ".")) for a, b, tie in ties)


class Tying(OnEach):
    """It only relates some pairs of cells."""

    def ties(self, puzzle: Givens, marking: Marking) -> Iterable[Tie]:
        raise NotImplementedError

    def require(self, encoder: Encoder, marking: Marking) -> None:
        _tie_up(encoder, self.ties(encoder.puzzle, marking))

    def fits(self, puzzle: Givens, numbers: Numbers, marking: Marking) -> bool:
        return _are_kept(numbers, self.ties(puzzle, marking))


class Joining(Tying):
    """A dot or a letter on a side."""

    test: Test
    usual: tuple[int, ...]
    """What its kinds stand for, where they show no number."""

    def ties(self, puzzle: Givens, marking: Marking) -> Iterator[Tie]:
        first, second = marking.cells
        yield first, second, Relation(self.test, (marking.numbers or self.usual)[0])


WHITE_JOINS = Joining(spots.WHITE_DOTS, differ_by, (spots.WHITE_DOTS.usual,))
BLACK_JOINS = Joining(spots.BLACK_DOTS, in_ratio, (spots.BLACK_DOTS.usual,))
XV_JOINS = Joining(spots.XV, add_up_to, tuple(spots.XV_SUMS.values()))


class AllGiven(Condition):
    """Neighbours with no such mark between them could have none. It holds if there is none, too."""

    joins: Joining
    excused_by: tuple[Markings, ...]
    as_shown: bool = False
    """If there are marks, just the numbers that they stand for are barred."""
    takes_holes = True
    fault = "two neighbours would need a mark between them"

    @property
    def needs(self) -> list[Need]:
        return [JUST_NUMBERS]

    @property
    def presumes(self) -> list[Condition]:
        return [self.joins]

    def _ties(self, puzzle: Givens) -> Iterator[Tie]:
        marked = {marking.cells for part in self.excused_by for marking in part.of(puzzle) or ()}
        shown = (self.joins.part.of(puzzle) if self.as_shown else None) or ()
        numbers = {n for each in shown for n in each.numbers or self.joins.usual}
        for number in sorted(numbers or self.joins.usual):
            barred = Relation(self.joins.test, number, wanted=False)
            yield from ((a, b, barred) for a, b in puzzle.grid.pairs if (a, b) not in marked)

    def encode(self, encoder: Encoder) -> None:
        _tie_up(encoder, self._ties(encoder.puzzle))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return _are_kept({c: number_in(text) for c, text in solution.items()}, self._ties(puzzle))


class Whispering(Tying):
    clue_fault = "would have neighbours too close"

    def ties(self, puzzle: Givens, marking: Marking) -> Iterator[Tie]:
        least, *_ = *marking.numbers, (top_of(puzzle) + 1) // 2
        return ((a, b, Relation(at_least_apart, least)) for a, b in pairwise(marking.cells))


class Palindromic(Tying):
    clue_fault = "would not read the same both ways"

    def ties(self, puzzle: Givens, marking: Marking) -> Iterator[Tie]:
        half = marking.cells[: len(marking.cells) // 2]
        return ((cell, marking.cells[-1 - n], Relation(differ_by)) for n, cell in enumerate(half))


def _same_band(a: int, b: int, top: int) -> bool:
    outer = round(top / 3)
    return (a <= outer, a > top - outer) == (b <= outer, b > top - outer)


class Entropic(Tying):
    clue_fault = "would have two of one size too close"

    def ties(self, puzzle: Givens, marking: Marking) -> Iterator[Tie]:
        cells, apart = marking.cells, Relation(_same_band, top_of(puzzle), wanted=False)
        return ((a, b, apart) for n, a in enumerate(cells, 1) for b in cells[n : n + 2])


class Extreme(Tying):
    part: spots.Maxima

    def ties(self, puzzle: Givens, marking: Marking) -> Iterator[Tie]:
        (cell,) = marking.cells
        for near in self.part.rivals(cell, puzzle):
            yield (near, cell, RISING) if self.part.outwards > 0 else (cell, near, RISING)


class InBetween(OnEach):
    """An empty cell is 0 here."""

    clue_fault = "would not stay between its ends"

    def require(self, encoder: Encoder, marking: Marking) -> None:
        model, top = encoder.model, top_of(encoder.puzzle)
        first, *inner, last = (by_number(encoder, cell) for cell in marking.cells)
        rising = model.var()
        for when, low, high in (rising, first, last), (-rising, last, first):
            for less, more in (p for cell in inner for p in ((low, cell), (cell, high))):
                model.clauses += [
                    (-when, -literal, *[more[n] for n in range(number + 1, top + 1) if n in more])
                    for number, literal in less.items()
                ]
                model.clauses += [
                    (-when, -literal, *[less[n] for n in range(number) if n in less])
                    for number, literal in more.items()
                ]

    def fits(self, puzzle: Givens, numbers: Numbers, marking: Marking) -> bool:
        first, *inner, last = (numbers[cell] for cell in marking.cells)
        return all(min(first, last) < number < max(first, last) for number in inner)


def _balance(encoder: Encoder, weights: Iterable[tuple[Cell, int]], cells: Iterable[Cell]) -> None:
    """The cells add up to what the others do, each times its weight."""
    line = [
        {number * weight: literal for number, literal in by_number(encoder, cell).items()}
        for cell, weight in (*weights, *((cell, -1) for cell in cells))
    ]

    def step(left: int, value: int) -> int | None:
        return left + value if left + value >= 0 else None

    accepted(encoder.model, line, 0, step, lambda left: left == 0)


class ArrowSum(OnEach):
    clue_fault = "would not add up"

    def require(self, encoder: Encoder, marking: Marking) -> None:
        weights = [(cell, 10**power) for power, cell in enumerate(reversed(marking.head))]
        _balance(encoder, weights, marking.cells[1:])

    def fits(self, puzzle: Givens, numbers: Numbers, marking: Marking) -> bool:
        head = "".join(str(numbers[cell]) for cell in marking.head)
        return int(head) == sum(numbers[cell] for cell in marking.cells[1:])

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for marking in self.part.of(puzzle) or ():
            if marking.head[1:] and top_of(puzzle) > 9:
                yield DrawnOn(self.part).flaw(
                    marking.cells, "has a pill, which needs single digits"
                )


class EqualSums(OnEach):
    clue_fault = "would have unequal sums"

    @staticmethod
    def _pieces(puzzle: Givens, marking: Marking) -> list[list[Cell]]:
        return [[*own] for _, own in groupby(marking.cells, (puzzle.regions or {}).get)]

    def require(self, encoder: Encoder, marking: Marking) -> None:
        shortest, *others = sorted(self._pieces(encoder.puzzle, marking), key=len)
        for piece in others:
            _balance(encoder, ((cell, 1) for cell in shortest), piece)

    def fits(self, puzzle: Givens, numbers: Numbers, marking: Marking) -> bool:
        return len({sum(numbers[c] for c in piece) for piece in self._pieces(puzzle, marking)}) == 1

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if self.part.of(puzzle) and not puzzle.regions:
            yield Flaw("a region sum line needs regions, and there are none", field=self.part.field)


class Gathered(OnEach):
    clue_fault = "would lack one of its numbers"

    def require(self, encoder: Encoder, marking: Marking) -> None:
        places = by_text(encoder, marking.cells)
        for number, times in Counter(marking.numbers).items():
            count_in(encoder.model, places.get(str(number), [FALSE]), range(times, 5))

    def fits(self, puzzle: Givens, numbers: Numbers, marking: Marking) -> bool:
        held = Counter(numbers[cell] for cell in marking.cells if numbers[cell])
        return Counter(marking.numbers) <= held


@RULES.phrase(
    "no number is at the same place in two (boxes|regions)", note="Places count in reading order."
)
def _disjoint(scene: Scene) -> Condition:
    if not scene.has(EachOnce(Boxes())):
        raise MisfitError("it is about boxes that each hold every number once")
    return NoRepeats(SamePlaces())


for _words, _part in {
    "(purple|renban) line": drawn_lines.RENBANS,
    "green line": drawn_lines.WHISPERS,
    "grey line": drawn_lines.PALINDROMES,
    "blue line": drawn_lines.REGION_SUM_LINES,
    "orange line": drawn_lines.ENTROPIC_LINES,
    "grey circle": spots.ODD,
    "grey square": spots.EVEN,
    "(grey|extra) region": spots.EXTRA_REGIONS,
}.items():
    PLACE.word(_words, DrawnOn(_part))
PLACE.word("marked diagonal", Marked(crossings.DIAGONAL))
SCOPES.word("along its diagonal", OfPart(crossings.LITTLE_KILLERS))

_DOTS = spots.WHITE_DOTS, spots.BLACK_DOTS
_SHOWN = "A number in the dot is their {} instead."
RULES.word("a white dot joins numbers that differ by 1", WHITE_JOINS, _SHOWN.format("difference"))
RULES.word("a black dot joins a number and its double", BLACK_JOINS, _SHOWN.format("ratio"))
RULES.word("an X joins numbers that add up to 10, and a V to 5", XV_JOINS)
RULES.word(
    "all white dots are given",
    AllGiven(WHITE_JOINS, _DOTS),
    "Neighbours with no dot of either colour never differ by 1.",
)
RULES.word(
    "all black dots are given",
    AllGiven(BLACK_JOINS, _DOTS, as_shown=True),
    "Neighbours with no dot of either colour are never in a ratio that a black dot stands for.",
)
RULES.word(
    "every X and V is given",
    AllGiven(XV_JOINS, (spots.XV,)),
    "Neighbours with neither between them add up to neither 10 nor 5.",
)
RULES.word(
    "the numbers along an arrow add up to the number in its circle",
    ArrowSum(drawn_lines.ARROWS),
    "The digits in a pill make one number, read rightwards or downwards.",
)
RULES.word(
    "neighbours on a green line differ by at least half the largest number",
    Whispering(drawn_lines.WHISPERS),
    "That is 5 if it is 9. A small number on the line is its least difference instead.",
)
RULES.word("a grey line reads the same from either end", Palindromic(drawn_lines.PALINDROMES))
RULES.word(
    "the numbers on a line between two circles lie between those in the circles",
    InBetween(drawn_lines.BETWEEN_LINES),
    "They equal neither.",
)
RULES.word(
    "region borders cut a blue line into pieces with equal sums",
    EqualSums(drawn_lines.REGION_SUM_LINES),
)
RULES.word(
    "any three cells in a row on an orange line hold a low, a middle and a high number",
    Entropic(drawn_lines.ENTROPIC_LINES),
    "The lowest third of the numbers, to the nearest, are low, and as many are high.",
)
RULES.word(
    "the numbers in a circle on a corner are in the four cells round it",
    Gathered(spots.QUADRUPLES),
    "Each is there at least as often as it is shown.",
)
_UNLIKE = "That leaves out a neighbour with the same mark."
RULES.word("a maximum cell is larger than its neighbours", Extreme(spots.MAXIMA), _UNLIKE)
RULES.word("a minimum cell is smaller than its neighbours", Extreme(spots.MINIMA), _UNLIKE)
RULES.word(
    "a sandwich clue is the sum between the smallest and largest numbers in its line",
    Sandwiched(OfPart(crossings.SANDWICHES)),
)
