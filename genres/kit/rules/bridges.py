"""Bridges between islands, as in Hashi, and lines from numbers, as in Four Winds."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import EMPTY, Encoder, shared
from genres.kit.declaring.forms.bridges import Bridges, built, spans, water
from genres.kit.declaring.forms.rays import Rays, covered, covers, lines, lines_within
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.rule import Condition, Shortcut, Snag
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell, Solution
from genres.kit.rules.words import COUNTS, RULES
from genres.kit.sat.constraints.counting import Unary, exactly_one, sum_among, sum_is
from genres.kit.sat.constraints.totals import small_sum, ways_to_miss
from genres.kit.sat.model import FALSE, Assignment, Clause

_BY_BRIDGES, _BY_RAYS = SolvedBy("bridges", (Bridges,)), SolvedBy("rays", (Rays,))


@shared
def shores(encoder: Encoder) -> dict[Cell, dict[Cell, Unary]]:
    """For each island, its bridges to each that it faces."""
    found: dict[Cell, dict[Cell, Unary]] = {island: {} for island in encoder.puzzle.clues}
    for (first, second), span in spans(encoder).items():
        found[first][second] = found[second][first] = span
    return found


class Network(Condition):
    uses = (_BY_BRIDGES,)
    counts_clues = True

    def encode(self, encoder: Encoder) -> None:
        facing = shores(encoder)

        def cuts(holds: Assignment) -> Iterator[Clause]:
            """A group that lacks some islands has a bridge that leaves it."""
            left = dict.fromkeys(facing)
            while left:
                group, unbuilt = [left.popitem()[0]], []
                for island in group:
                    for other, (one, _) in facing[island].items():
                        if one not in holds:
                            unbuilt.append((other, one))
                        elif other in left:
                            del left[other]
                            group.append(other)
                if len(inside := set(group)) < len(facing):
                    yield [FALSE, *[one for other, one in unbuilt if other not in inside]]

        encoder.model.add(FALSE, *[one for one, _ in spans(encoder).values()])
        encoder.model.lazy.append(cuts)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        bridges, groups = built(solution), {island: [island] for island in puzzle.clues}
        if (~EMPTY).cells(solution) != groups.keys():
            return False
        for first, second in bridges:
            small, large = sorted((groups[first], groups[second]), key=len)
            if small is not large:
                large += small
                groups |= dict.fromkeys(small, large)
        return bool(bridges) and len(groups[min(groups)]) == len(groups)


class NoCrossing(Condition):
    uses = (_BY_BRIDGES,)
    fault = "two bridges would cross"

    def encode(self, encoder: Encoder) -> None:
        over: dict[Cell, int] = {}
        for gap, (one, _) in spans(encoder).items():
            for cell in water(gap):
                if over.setdefault(cell, one) != one:
                    encoder.model.add(-one, -over[cell])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        covered = [cell for gap in built(solution) for cell in water(gap)]
        return len(covered) == len(set(covered))


class Ends(Counting):
    uses = (_BY_BRIDGES,)
    counts_clues = True
    meaning = "counts an island's bridges"

    def most(self, puzzle: Givens) -> int:
        return 8

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        small_sum(encoder.model, [*shores(encoder)[place].values()], number)

    def snags(self, encoder: Encoder) -> Iterator[Snag] | None:
        if encoder.puzzle.reading is not LITERALLY:
            return None
        return (
            Snag(self, held, f"{{0}} would have too {'many' if over else 'few'} bridges", [place])
            for place, number in self.given(encoder.puzzle).items()
            for held, over in ways_to_miss(shores(encoder)[place].values(), number)
        )

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        ends = Counter(end for gap, count in built(solution).items() for end in gap * count)
        return ((cell, ends[cell]) for cell in places if cell in puzzle.clues)

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(puzzle.obeys(Network()), 9)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_no_closed_pairs, (Network(), self))

    def refute(self, puzzle: Givens) -> str | None:
        given = self.given(puzzle)
        if len(given) == len(puzzle.clues) and (total := sum(given.values())) % 2:
            return f"every bridge has two ends, but the numbers add up to {total}, which is odd"
        return None


def _no_closed_pairs(encoder: Encoder) -> None:
    """Two 1s or two 2s that use each other up are cut off from the rest."""
    numbers = encoder.puzzle.numbers
    for (first, second), span in spans(encoder).items():
        if (n := numbers.get(first)) == numbers.get(second) and n in (1, 2) and len(numbers) > 2:
            encoder.model.add(-span[n - 1])


class CoverOnce(Condition):
    uses = (_BY_RAYS,)
    counts_clues = True
    fault = "a cell would be covered twice, or not at all"

    def encode(self, encoder: Encoder) -> None:
        for ways in covers(encoder).values():
            exactly_one(encoder.model, [*ways.values()])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        reached = sum(1 + covered(puzzle.grid, solution, clue) for clue in puzzle.clues)
        return EMPTY.cells(solution) == set(puzzle.clues) and reached == len(solution)


class Length(Counting):
    uses = (_BY_RAYS,)
    meaning = "counts other cells of its row and column"

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        sum_is(encoder.model, lines(encoder)[place], number)

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        sum_among(encoder.model, lines(encoder)[place], meanings)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((c, covered(puzzle.grid, solution, c)) for c in places if c in puzzle.clues)

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(puzzle.grid.rows + puzzle.grid.cols - 1)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_no_longer_than_its_number, (self,), makes=Rays)


def _no_longer_than_its_number(encoder: Encoder) -> None:
    encoder.made[lines] = lines_within(encoder, encoder.puzzle.numbers)


RULES.word("the bridges join all the islands into one network", Network())
RULES.word("no bridge crosses an island or another bridge", NoCrossing())
COUNTS.word("its island's bridges", [Ends()])
RULES.word(
    "each empty cell is covered by one line", CoverOnce(), "Lines never enter a numbered cell."
)
COUNTS.word("the cells that its lines cover", [Length()], "Its own cell does not count.")
