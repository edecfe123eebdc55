"""Conditions in which each number counts something."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any, ClassVar

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.needs import Need
from genres.kit.declaring.parts.outside import place_name
from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.rule import Condition, Numeric, Offer, conditions_of
from genres.kit.givens.clues import Clue, ClueKind, Count, Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.reading import LITERALLY, Claim
from genres.kit.grid import Cell, Direction, Solution

Counts = Iterator[tuple[Cell, int]]


class Counting(Numeric):
    """Each number counts something. A subclass never sees how the number was written."""

    part: Part[Any] | None = field(default=None, kw_only=True)
    """Where the numbers stand, if not in the cells."""
    meaning: ClassVar[str] = ""
    """Finishes "a number here ...", to say where its limits come from."""
    states_cell: ClassVar[bool] = False
    """The number is what the solution has in its cell."""

    @property
    def kind(self) -> ClueKind:
        """`Number`, or `Count` if it looks along an arrow."""
        return Number

    @property
    def guard(self) -> State | None:
        """A number on a cell in any other state counts nothing."""
        return None

    @property
    def in_rooms(self) -> bool:
        """A number belongs to its region, in whichever cell it stands."""
        return False

    @property
    def is_plain(self) -> bool:
        """A number has one true value, and those that it could have are few enough to list."""
        return True

    @property
    def needs(self) -> list[Need]:
        return [self.part or self.kind, *super().needs]

    @property
    def reads_cells(self) -> bool:
        return not (self.part or self.in_rooms)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        """Clauses for the count being this number, which may be far out of range."""
        raise NotImplementedError

    def counts(
        self, puzzle: Givens, solution: Solution, places: Collection[Cell]
    ) -> Iterable[tuple[Cell, int]]:
        """Each place's count. A number with none is free, and with several may be any of them."""
        raise NotImplementedError

    def most(self, puzzle: Givens) -> int:
        """No count is larger."""
        return max(4, len(puzzle.grid.cells))

    def values(self, puzzle: Givens) -> Sequence[int]:
        """All that `counts` could give."""
        return range(self.most(puzzle) + 1)

    def span(self, puzzle: Givens, place: Cell) -> range:
        """What could be counted there."""
        return range(self.most(puzzle) + 1)

    def numbers(self, puzzle: Givens) -> Mapping[Cell, int | None]:
        if self.part:
            return self.part.numbers(value) if (value := self.part.of(puzzle)) else {}
        if self.kind is Count:
            return {cell: count.value for cell, count in puzzle.arrows.items()}
        return puzzle.numbers

    def given(self, puzzle: Givens) -> dict[Cell, int]:
        return {place: n for place, n in self.numbers(puzzle).items() if n is not None}

    def encode(self, encoder: Encoder) -> None:
        model, most = encoder.model, self.most(encoder.puzzle)
        literal = encoder.puzzle.reading is LITERALLY
        for place, written in model.each(self.given(encoder.puzzle)):
            if literal:
                self.equals(encoder, place, written)
            else:
                self.equals_one_of(encoder, place, encoder.meanings((self, place), written, most))

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        """The count is the number whose literal holds. A subclass may share work between them."""
        for number, meant in meanings.items():
            with encoder.model.only_if(meant):
                self.equals(encoder, place, number)

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        given, truths = self.given(puzzle), dict[Cell, list[tuple[int]]]()
        for place, count in self.counts(puzzle, solution, given):
            truths.setdefault(place, []).append((count,))
        return (((given[place],), counts) for place, counts in truths.items())

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        if puzzle.reading is LITERALLY:  # For speed: most counts need no closer look.
            given = self.given(puzzle)
            if all(map(given.items().__contains__, self.counts(puzzle, solution, given))):
                return True
        return super().holds(puzzle, solution)

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        """The least and the most that the marks let it come to, if it can tell."""
        return ()

    def explain(self, impasse: Impasse) -> str:
        """A number that counts in either colour fails in each that its cell may have."""
        puzzle, ways = impasse.puzzle, dict[State | None, str]()
        if len(impasse.clues) == 1 and self in impasse.suspects and puzzle.reading is LITERALLY:
            ((name, place),) = impasse.clues.items()
            for count in (c for c in impasse.suspects if isinstance(c, Counting)):
                number, guard = count.given(puzzle).get(place), count.guard
                if number is not None and (not guard or impasse.perhaps(guard, [place])):
                    least, most = count.bounds(impasse, place) or (number, number)
                    way = "many" if least > number else "few" if most < number else ""
                    ways[guard] = ways.get(guard) or way
            if sure := ways.get(None) or (len({*ways.values()}) == 1 and ways.popitem()[1]):
                return f"{name} would count too {sure}"
            if len(ways) > 1 and all(ways.values()):
                each = (f"too {way} among {impasse.called(s)}" for s, way in ways.items() if s)
                return f"{name} would count {', and '.join(each)}"
        return super().explain(impasse)

    def _between(self, impasse: Impasse, place: Cell, state: State) -> list[int]:
        """Bounds for a count that only grows with the cells of a state."""
        boards = impasse.extremes(state, [place] * (self.guard == state))
        found = [n for board in boards for _, n in self.counts(impasse.puzzle, board, [place])]
        return found if len(found) == 2 else []

    def covering(self, conditions: Sequence[Condition]) -> list["Counting"]:
        """Itself and any that takes over where it counts nothing. Empty if a number may idle."""
        if not self.guard or any(c.pins(self.kind) == self.guard for c in conditions):
            return [self]
        rivals = (c for c in conditions if isinstance(c, Counting) and c.kind is self.kind)
        other = next((c for c in rivals if c.guard == ~self.guard), None)
        return [c for c in conditions if isinstance(c, Counting) and other and c in (self, other)]

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        covering = self.covering(conditions_of(puzzle))
        for place, number in self.given(puzzle).items() if covering else ():
            spans = [each.span(puzzle, place) for each in covering]
            least, most = min(s.start for s in spans), max(s.stop for s in spans) - 1
            if not puzzle.reading.may_mean(number, least, most):
                meant = " or ".join(dict.fromkeys(c.meaning for c in covering if c.meaning))
                cure = f"a number here {meant}, so " * bool(meant) + f"use {least} to {most}"
                if self.part:
                    name = self.part.where(place, puzzle.grid) or place_name(puzzle.grid, place)
                    where = f"at {name}"
                    yield Flaw(f"{number} cannot be a clue {where}; {cure}", field=self.part.field)
                else:
                    clue = puzzle.clues[place]
                    yield Flaw(f"{clue} cannot be a clue in this {puzzle.title}: {cure}", place)

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        if self.part:
            return
        cells = [cell for cell in puzzle.grid.cells if cell not in puzzle.holes]
        if self.kind is Count:
            for way in Direction:
                pointing = puzzle.with_clues(dict.fromkeys(cells, Count(0, way)))
                counts = self._or_decoys(pointing, self.counts(pointing, solution, cells), cells)
                yield from ((cell, Count(count, way)) for cell, count in counts)
            return
        true = self.counts(puzzle, solution, puzzle.rooms if self.in_rooms else cells)
        yield from ((cell, Number(count)) for cell, count in self._or_decoys(puzzle, true, cells))

    def _or_decoys(
        self, puzzle: Givens, counts: Iterable[tuple[Cell, int]], cells: Iterable[Cell]
    ) -> Counts:
        """Where a number counts nothing, any will do."""
        yield from (counted := list(counts))
        if not self.covering(conditions_of(puzzle)):
            for cell in sorted(set(cells).difference(dict(counted))):
                yield from ((cell, decoy) for decoy in self.span(puzzle, cell)[:200])

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        if self.part or self.kind is not Number:
            return offers
        said = {
            o: o[1].value for o in offers if isinstance(o[1], Number) and o[1].value is not None
        }
        truths = set(self.counts(puzzle, solution, {cell for cell, _ in said})) if said else set()
        counted = dict(truths)
        return [
            o for o in offers if o not in said or o[0] not in counted or (o[0], said[o]) in truths
        ]

    def true_outside(self, puzzle: Givens, solution: Solution) -> Mapping[Cell, Clue]:
        places = self.part.outside_places(puzzle.grid) if self.part else ()
        counts = self.counts(puzzle, solution, places) if places else ()
        return {place: Number(count) for place, count in counts}
