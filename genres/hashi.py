"""Hashi."""

from collections import Counter
from collections.abc import Collection, Iterator

from genres.kit.declaring.encoder import EMPTY, Encoder, shared
from genres.kit.declaring.forms.bridges import BRIDGES, built, spans, water
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    Look,
    PuzzLink,
    Recipe,
    Shortcut,
    rule,
)
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition, Counting, Snag
from genres.kit.generate.networks import network
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell
from genres.kit.rules.counts import Counts, true_numbers
from genres.kit.rules.limits import numbers_between
from genres.kit.sat.constraints.counting import Unary
from genres.kit.sat.constraints.totals import small_sum, ways_to_miss
from genres.kit.sat.model import FALSE, Assignment, Clause


@shared
def shores(encoder: Encoder) -> dict[Cell, dict[Cell, Unary]]:
    """For each island, its bridges to each that it faces."""
    found: dict[Cell, dict[Cell, Unary]] = {island: {} for island in encoder.puzzle.clues}
    for (first, second), span in spans(encoder).items():
        found[first][second] = found[second][first] = span
    return found


class Network(Condition):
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
    def most(self, puzzle: Givens) -> int:
        return 8

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        small_sum(encoder.model, [*shores(encoder)[place].values()], number)

    def snags(self, encoder: Encoder) -> Iterator[Snag] | None:
        if encoder.puzzle.reading is not LITERALLY:
            return None
        return (
            Snag(self, held, f"{{0}} would have too {'many' if over else 'few'} bridges", [place])
            for place, number in self._given(encoder.puzzle).items()
            for held, over in ways_to_miss(shores(encoder)[place].values(), number)
        )

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        ends = Counter(end for gap, count in built(solution).items() for end in gap * count)
        return ((cell, ends[cell]) for cell in places if cell in puzzle.clues)


NETWORK = rule(
    "network",
    "Join all the islands into one network with straight bridges, across or down. "
    "At most two join the same pair.",
    Network(),
)
CROSSING = rule("crossing", "A bridge crosses no island and no other bridge.", NoCrossing())
COUNT = rule("count", "A number counts its island's bridges.", Ends())


def _no_closed_pairs(encoder: Encoder) -> None:
    """Two 1s or two 2s that use each other up are cut off from the rest."""
    numbers = encoder.puzzle.numbers
    for (first, second), span in spans(encoder).items():
        if (n := numbers[first]) == numbers[second] and n in (1, 2) and len(numbers) > 2:
            encoder.model.add(-span[n - 1])


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    return numbers_between(puzzle, 1, 8, "counts an island's bridges")


def refute(puzzle: Puzzle) -> str | None:
    numbers = list(puzzle.numbers.values())
    if None not in numbers and (total := sum(filter(None, numbers))) % 2:
        return f"every bridge has two ends, but the numbers add up to {total}, which is odd"
    return None


HASHI = Genre(
    name="hashi",
    title="Hashi",
    aliases=("bridges", "hashiwokakero"),
    credit="First published by Nikoli.",
    rules=(NETWORK, CROSSING, COUNT),
    shortcuts=(Shortcut(_no_closed_pairs, NETWORK.conditions + COUNT.conditions),),
    examples=(Example("3 . 5 . 1\n. . . . .\n. . 3 . 2\n3 . . 2 .\n. . 1 . 2"),),
    clue_kinds=(Number,),
    validate=validate,
    refute=refute,
    form=BRIDGES,
    key="bridges",
    look=Look(GridLines.NONE, circled=True),
    puzzlink=PuzzLink(("hashi", "hashikake", "bridges"), NUMBERS),
    penpa_tags=("hashiwokakero (hashi/bridges)",),
    true_clues=true_numbers,
    vaguest_clue=Number(None),
    recipe=Recipe(network, thinned=False, depths=(1, 3, 8), pace=0.25, efforts=(4, 10)),
)
