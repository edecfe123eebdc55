"""Loops through the centres of cells: where they go, and what they do at a clue."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import pairwise, product
from typing import cast

from genres.kit.declaring.checks import beside, is_one_loop, loop_cells
from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import EMPTY, HOLE, Encoder, State
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.loop import CentreLoop, track
from genres.kit.declaring.forms.outline import Outline
from genres.kit.declaring.rule import Condition, Offer, Shortcut
from genres.kit.givens.clues import ClueKind, Count, Mark
from genres.kit.givens.coding.stamps import Tone
from genres.kit.givens.figures import Tower
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.rules.cells import CluesAre, Connected, ReachesEdge, Some
from genres.kit.rules.facts import OfClues
from genres.kit.rules.places import AlongArrow
from genres.kit.rules.solutions import BY_LOOP
from genres.kit.rules.words import (
    COLOURS,
    COUNTS,
    FACT,
    RULES,
    CellFact,
    Clues,
    Meaning,
    Scene,
)
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.loops import NO_EXITS, at_most_one_loop, centre_loops
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE, TRUE


class OneLoop(Condition):
    or_none: bool = False
    uses = (BY_LOOP,)
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        at_most_one_loop(encoder.model, encoder.grid, track(encoder))
        if not self.or_none:
            encoder.model.add(FALSE, *track(encoder).links)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        loop = loop_cells(solution)
        return is_one_loop(loop) if loop else self.or_none


class Bending(State):
    """The cells where the loop turns, or where it goes straight."""

    turns: bool = True

    def define(self, encoder: Encoder) -> Layer:
        any_of, exits = encoder.model.any_of, track(encoder).exits.items()
        if self.turns:
            return {cell: -any_of(-any_of(n, s), -any_of(e, w)) for cell, (n, s, e, w) in exits}
        return {cell: any_of(-any_of(-n, -s), -any_of(-e, -w)) for cell, (n, s, e, w) in exits}

    def members(self, solution: Solution) -> set[Cell]:
        loop = loop_cells(solution).items()
        return {cell for cell, sides in loop if (sides in ("ns", "ew")) is not self.turns}


TURNING, STRAIGHT = Bending("turning"), Bending("straight", turns=False)


class Enclosed(State):
    """The cells off the loop that it goes round, or that it does not."""

    within: bool = True

    def define(self, encoder: Encoder) -> Layer:
        loop, sign = track(encoder), 1 if self.within else -1
        return {
            cell: -encoder.model.any_of(-sign * loop.inside.get(cell, FALSE), *exits)
            for cell, exits in loop.exits.items()
        }

    def members(self, solution: Solution) -> set[Cell]:
        off = solution.keys() - loop_cells(solution).keys()
        return {c for c in off if is_enclosed(solution, c) is self.within and solution[c] != HOLE}


def is_enclosed(solution: Solution, cell: Cell) -> bool:
    """Of a cell off the loop: the way to it from the edge crosses the loop oddly often."""
    return sum("s" in solution[cell[0], col] for col in range(cell[1])) % 2 == 1


class Pearl(CellFact):
    """What the loop does at a pearl of this colour, if it passes through."""

    white: bool
    uses = (BY_LOOP,)

    def encode(self, encoder: Encoder, cell: Cell) -> None:
        exits, (row, col), clauses = track(encoder).exits, cell, encoder.model.clauses
        n, s, e, w = exits[cell]
        # The loop carries straight on through the next cell
        nn, ss = exits.get((row - 1, col), NO_EXITS).n, exits.get((row + 1, col), NO_EXITS).s
        ee, ww = exits.get((row, col + 1), NO_EXITS).e, exits.get((row, col - 1), NO_EXITS).w
        if self.white:
            clauses += (-n, -e), (-n, s), (n, -s), (-e, w), (e, -w), (-n, -nn, -ss), (-e, -ee, -ww)
        else:
            clauses += (-n, -s), (-e, -w), (-n, nn), (-s, ss), (-e, ee), (-w, ww)

    def among(self, puzzle: Givens, solution: Solution, cells: Iterable[Cell]) -> set[Cell]:
        loop, straight, found = loop_cells(solution), ("ns", "ew"), set[Cell]()
        for cell in cells:
            sides = loop.get(cell, "")
            carries_on = all(loop.get(beside(cell, side)) in straight for side in sides)
            if not sides or (sides in straight) is self.white is not carries_on:
                found.add(cell)
        return found

    def shortcuts(self) -> Iterator[Shortcut]:
        kinds = Mark.WHITE_PEARL, Mark.BLACK_PEARL
        both = tuple(OfClues(Clues(kind), Pearl(kind is kinds[0])) for kind in kinds)
        yield Shortcut(_through_pearls, both, (CluesAre(~EMPTY),), clues=kinds)


def _through_pearls(encoder: Encoder) -> None:
    """A white pearl is passed down or across, and a black one once each way."""
    for cell, pearl in encoder.model.each(encoder.puzzle.clues):
        n, s, e, w = track(encoder).exits[cell]
        if type(cast("Form", encoder.puzzle.form).first) is not CentreLoop:
            encoder.model.add(encoder.layer(~EMPTY)[cell])
        else:
            encoder.model.clauses += [(n, e)] if pearl is Mark.WHITE_PEARL else [(n, s), (e, w)]


class InOrOut(Condition):
    clue_fault = "would be on the wrong side of the loop"
    uses = BY_LOOP, Tower

    @property
    def presumes(self) -> list[Condition]:
        return [CluesAre(EMPTY)]

    def encode(self, encoder: Encoder) -> None:
        inside = track(encoder).inside
        for cell, tower in encoder.model.each(encoder.puzzle.clues_of(Tower)):
            if tower.tone is not Tone.GREY:
                corner = inside.get(cell, FALSE)
                encoder.model.add(corner if tower.tone is Tone.WHITE else -corner)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return len(self.sift(puzzle, solution, [*puzzle.clues.items()])) == len(puzzle.clues)

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        return [
            (cell, clue)
            for cell, clue in offers
            if not isinstance(clue, Tower)
            or clue.tone is Tone.GREY
            or solution[cell] != "."
            or is_enclosed(solution, cell) is (clue.tone is Tone.WHITE)
        ]

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for cell, tower in puzzle.clues_of(Tower).items():
            if tower.tone is Tone.WHITE and puzzle.grid.on_edge(cell):
                cure = "make it black (b) or grey (g)"
                yield Flaw(f"no loop goes round a cell on the edge: {cure}", cell)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_known_corners, replaces=(CluesAre(EMPTY), self), makes=CentreLoop)


def _known_corners(encoder: Encoder) -> None:
    """The four corners of a white or black cell are on its side, and so need no variables."""
    model, grid, known = encoder.model, encoder.grid, dict[Cell, int]()
    points = Grid(grid.rows - 1, grid.cols - 1)
    for (row, col), tower in encoder.puzzle.clues_of(Tower).items():
        side = TRUE if tower.tone is Tone.WHITE else FALSE
        for corner in (
            product((row - 1, row), (col - 1, col)) if tower.tone is not Tone.GREY else ()
        ):
            if known.setdefault(corner, side if corner in points else FALSE) != side:
                model.add(FALSE)
    inside = {point: known.get(point) or model.var() for point in points.cells}
    loop = encoder.made[track] = centre_loops(model, grid, inside=inside)
    model.clauses += [
        (-way,) for c in encoder.puzzle.clues for way in loop.exits[c] if way != FALSE
    ]


class LoopSteps(Counting):
    uses = (BY_LOOP,)
    takes_holes = True
    meaning = "counts steps along its arrow"

    @property
    def kind(self) -> ClueKind:
        return Count

    def most(self, puzzle: Givens) -> int:
        return max(puzzle.grid.rows, puzzle.grid.cols)

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(max(1, len(AlongArrow().cells(puzzle, place))))

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        way, exits = encoder.puzzle.arrows[place].direction, track(encoder).exits
        closed = encoder.puzzle.clues if CluesAre(EMPTY) in encoder.certain else {}
        links = [
            exits[min(pair)].s if way.step[0] else exits[min(pair)].e
            for pair in pairwise(encoder.grid.ray(place, way))
            if closed.keys().isdisjoint(pair)
        ]
        exactly(encoder.model, links, number)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        for cell in places:
            way = puzzle.arrows[cell].direction
            side = "nswe"["^v<>".index(way.value)]
            yield cell, sum(side in solution[beyond] for beyond in puzzle.grid.ray(cell, way))

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        """Not where no step fits, since such a clue says nothing."""
        for cell, clue in super().offers(puzzle, solution):
            if isinstance(clue, Count) and len(puzzle.grid.ray(cell, clue.direction)) > 1:
                yield cell, clue


def _of_loop(state: State, scene: Scene) -> State:
    if not scene.solved_by(CentreLoop):
        raise MisfitError("no loop runs through the cells here")
    return state


for _pattern, _state in {
    "turns [of the loop]": TURNING,
    "straights [of the loop]": STRAIGHT,
    "enclosed by the loop": Enclosed("enclosed"),
    "left outside [by] the loop": Enclosed("left outside", within=False),
}.items():
    COLOURS.add(_pattern, partial(_of_loop, _state), in_scene=True)


@RULES.phrase("there is one loop", note="It is closed, and never touches or crosses itself.")
def _one_loop(scene: Scene) -> Meaning:
    if not scene.solved_by(Outline):
        return OneLoop()
    inside = scene.state("inside")
    return [Some(inside), Connected(inside), ReachesEdge(~inside)]


RULES.word("there is at most one loop", OneLoop(or_none=True))
RULES.word("white towers are inside the loop, black ones outside, and grey ones either", InOrOut())
FACT.word(
    "are passed straight, with a turn next to them",
    Pearl(white=True),
    "The turn may be before it, after it, or both.",
)
FACT.word("are turns between two straights", Pearl(white=False))
COUNTS.word(
    "the loop's steps along its arrow",
    [LoopSteps()],
    "It counts from cell to cell, all the way to the edge.",
)
