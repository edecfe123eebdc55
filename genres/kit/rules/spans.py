"""The segments that clues and dots lie on."""

from collections.abc import Collection, Iterator
from typing import ClassVar

from genres.kit.declaring.checks import loop_cells
from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.loop import track
from genres.kit.declaring.forms.pad import Spot
from genres.kit.declaring.parts.dots import cells_under
from genres.kit.declaring.parts.on_lines import MIDPOINTS
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.declaring.tracks import BACK, middles, reach
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.facts import InState, OfClues, OneOrOther
from genres.kit.rules.legs import Balanced
from genres.kit.rules.loops import STRAIGHT
from genres.kit.rules.segments import SEGMENT
from genres.kit.rules.solutions import BY_LOOP
from genres.kit.rules.words import COUNTS, RULES, Clues, Meaning, Scene
from genres.kit.sat.constraints.segments import equally_far, just_so_long, no_longer, no_shorter
from genres.kit.sat.model import FALSE

_EVEN = OfClues(Clues(Number), OneOrOther(InState(STRAIGHT), Balanced(equal=True)))


class LongestSegment(Counting):
    """The one through its cell, or the longer of two that meet there."""

    on_loop: State
    uses = (BY_LOOP,)
    takes_holes = True
    meaning = "is the length of a segment"
    clue_fault = "would touch a segment of the wrong length"

    @property
    def guard(self) -> State:
        return self.on_loop

    def most(self, puzzle: Givens) -> int:
        return max(puzzle.grid.rows, puzzle.grid.cols)

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(1, self.most(puzzle))

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, loop, picks = encoder.model, track(encoder), []
        for lane, at in loop.lanes(place):
            model.clauses += no_longer(lane, at, number)
            for step in range(max(0, at - 1), min(at + 1, len(lane))):
                picks.append(pick := model.var())
                with model.only_if(pick):
                    model.clauses += [(lane[step],), *no_shorter(lane, step, number)]
        model.clauses += [(-way, *picks) for way in loop.exits[place]]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        loop = loop_cells(solution)
        for cell in filter(loop.__contains__, places):
            yield cell, max(reach(loop, cell, s) + reach(loop, cell, BACK[s]) for s in loop[cell])

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_each_segment, replaces=(_EVEN, self), takes_holes=True)


def _each_segment(encoder: Encoder) -> None:
    for cell, number in encoder.model.each(encoder.puzzle.numbers):
        if number is None:
            Balanced(equal=True).at_turns(encoder, cell)
        for lane, at in track(encoder).lanes(cell) if number is not None else ():
            encoder.model.clauses += just_so_long(lane, at, number or 0)


class _OfDots(Condition):
    uses = BY_LOOP, MIDPOINTS
    takes_holes = True
    part: ClassVar = MIDPOINTS
    """By which a walkthrough names its clues."""

    def _each(self, encoder: Encoder) -> Iterator[Spot]:
        by_place = MIDPOINTS.by_place(encoder.puzzle)
        return (dot for _, dots in encoder.model.each(by_place) for dot in dots)

    def _passed(self, puzzle: Givens, solution: Solution) -> set[Spot]:
        loop, found = loop_cells(solution), set[Spot]()
        for dot in MIDPOINTS.of(puzzle) or ():
            first, *others = cells_under(dot)
            side = "" if not others else "e" if dot[0] % 2 else "s"
            if first in loop and side in loop[first] and len(others) < 2:
                found.add(dot)
        return found


class ThroughDots(_OfDots):
    clue_fault = "would be off the loop"

    def encode(self, encoder: Encoder) -> None:
        loop = track(encoder)
        for dot in self._each(encoder):
            match cells_under(dot):
                case [cell]:
                    encoder.model.add(*loop.exits[cell])
                case [first, second]:
                    encoder.model.add(loop.between(first, second))
                case _:
                    encoder.model.add(FALSE)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return self._passed(puzzle, solution) >= (MIDPOINTS.of(puzzle) or set())

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for cells in map(cells_under, sorted(MIDPOINTS.of(puzzle) or ())):
            if len(cells) == 4:
                yield Flaw(f"no loop passes a dot on a corner; write {MIDPOINTS.how}", cells[0])


class Centred(_OfDots):
    """A dot on the loop is the middle of its segment."""

    clue_fault = "would not be the middle of its segment"

    def encode(self, encoder: Encoder) -> None:
        model, loop = encoder.model, track(encoder)
        for dot in self._each(encoder):
            cells = cells_under(dot)
            lanes = loop.lanes(cells[0])
            if len(cells) == 1:
                for lane, at in lanes:
                    model.clauses += equally_far(lane[:at][::-1], lane[at:])
            elif len(cells) == 2:
                lane, at = lanes[dot[0] % 2]
                halves = equally_far(lane[:at][::-1], lane[at + 1 :])
                model.clauses += [(-lane[at], *clause) for clause in halves]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return self._passed(puzzle, solution).issubset(middles(loop_cells(solution)))


@COUNTS.phrase("the length of the longest segment that touches it", note=SEGMENT)
def _longest(scene: Scene) -> list[Counting]:
    return [LongestSegment(scene.state("on the loop"))]


@RULES.phrase(
    "a number is the length of each segment that touches it",
    note=f"{SEGMENT} Where the loop turns on a clue, both segments are equally long.",
)
def _all_segments(scene: Scene) -> Meaning:
    return [_EVEN, *_longest(scene)]


RULES.word("the loop passes through every dot", ThroughDots())
RULES.word(
    "each dot [on the loop] is the middle of its segment",
    Centred(),
    "A segment is a straight piece from turn to turn, so no dot is on a turn.",
)
