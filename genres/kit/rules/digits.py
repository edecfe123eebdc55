"""How the numbers in some cells bear on each other."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.parts.cages import CAGES
from genres.kit.declaring.parts.thermometers import THERMOMETERS
from genres.kit.declaring.rule import Condition, Counting
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.counts import Counts
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, TRUE, Model


def by_digit(encoder: Encoder, cells: Iterable[Cell]) -> list[list[int]]:
    """For each number from 1, a literal for each of the cells."""
    layers = [encoder.layer(State(str(number + 1))) for number in range(encoder.grid.cols)]
    cells = list(cells)
    return [[layer[cell] for cell in cells] for layer in layers]


def repeats(solution: Solution, cells: Collection[Cell]) -> bool:
    return len({solution[cell] for cell in cells}) < len(cells)


class CagesDiffer(Condition):
    def encode(self, encoder: Encoder) -> None:
        for _, cage in encoder.model.each(CAGES.of(encoder.puzzle) or {}):
            for literals in by_digit(encoder, cage.cells):
                at_most_one(encoder.model, [literal for literal in literals if literal != FALSE])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not any(repeats(solution, cage.cells) for cage in (CAGES.of(puzzle) or {}).values())


class CageSum(Counting):
    """Its clauses take the numbers to differ, so it belongs in one rule with `CagesDiffer`."""

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        cells = CAGES.scope(place, encoder.puzzle)
        held = [encoder.model.any_of(*literals) for literals in by_digit(encoder, cells)]
        _selection(len(held), len(cells), number).stamp(encoder.model, held)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((p, sum(int(solution[c]) for c in CAGES.scope(p, puzzle))) for p in places)

    def most(self, puzzle: Givens) -> int:
        sizes = (len(cage.cells) for cage in (CAGES.of(puzzle) or {}).values())
        return puzzle.grid.cols * max(sizes, default=0)


def possible_sums(largest: int, count: int) -> range:
    """Of so many different numbers from 1 up."""
    least = count * (count + 1) // 2
    return (
        range(least, least + count * (largest - count) + 1) if 0 <= count <= largest else range(0)
    )


@lru_cache(maxsize=512)
def _selection(largest: int, count: int, total: int) -> Template:
    """For a literal for each number from 1: `count` of them hold, and add up to `total`."""

    def build(model: Model, held: Sequence[int]) -> None:
        takers: list[list[int]] = [[] for _ in held]
        leavers: list[list[int]] = [[] for _ in held]
        sources: dict[int, list[int]] = {}

        @cache
        def rest(top: int, count: int, total: int) -> int:
            """That just this is left to make up from the numbers up to `top`."""
            if total not in possible_sums(top, count):
                return FALSE
            if not top:
                return TRUE
            here, has = model.var(), held[top - 1]
            taken, left = rest(top - 1, count - 1, total - top), rest(top - 1, count, total)
            model.clauses += (-here, -has, taken), (-here, has, left), (-here, taken, left)
            for after, ways in (taken, takers), (left, leavers):
                if after != FALSE:
                    ways[top - 1].append(here)
                    sources.setdefault(after, []).append(here)
            return here

        model.add(rest(largest, count, total))
        # Implied, and they strike out a number as soon as no selection is left with it.
        model.clauses += [(-after, *before) for after, before in sources.items() if after != TRUE]
        for has, taking, leaving in zip(held, takers, leavers, strict=True):
            model.clauses += (-has, *taking), (has, *leaving)

    return Template(largest, build)


class Rising(Condition):
    def encode(self, encoder: Encoder) -> None:
        paths = THERMOMETERS.of(encoder.puzzle) or ()
        for bulb, _ in encoder.model.each(dict.fromkeys(THERMOMETERS.places(paths))):
            for step in {step for path in paths if path[0] == bulb for step in pairwise(path)}:
                lower, higher = zip(*by_digit(encoder, step), strict=True)
                for n in range(len(lower)):
                    encoder.model.clauses += (-lower[n], *higher[n + 1 :]), (-higher[n], *lower[:n])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        steps = (step for path in THERMOMETERS.of(puzzle) or () for step in pairwise(path))
        return all(int(solution[a]) < int(solution[b]) for a, b in steps)
