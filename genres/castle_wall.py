"""Castle Wall."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from typing import Self

from genres.kit.declaring.encoder import EMPTY, Encoder
from genres.kit.declaring.forms.loop import CENTRE_LOOP, track
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    KeyKind,
    Look,
    PuzzLink,
    Recipe,
    Shortcut,
    rule,
)
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition, Counting
from genres.kit.generate.outlines import roomy_loop
from genres.kit.givens.clues import Clue, Count, Written
from genres.kit.givens.coding.codes import ARROWS, CellCodec
from genres.kit.givens.coding.renamed import recast
from genres.kit.givens.coding.saved_cells import SavedAs, saved_number
from genres.kit.givens.coding.stamps import Content, Drawn, Tone
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Direction, Grid
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.counts import Counts
from genres.kit.rules.limits import may_mean
from genres.kit.rules.loops import ONE_LOOP
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.loops import centre_loops
from genres.kit.sat.model import FALSE, TRUE
from genres.kit.shapes import Hue, Shape, fill

_LETTERS = {Tone.GREY: "g", Tone.WHITE: "w", Tone.BLACK: "b"}
"""In puzz.link's order."""
_HUES = {Tone.GREY: Hue.LIGHT_SHADE, Tone.WHITE: Hue.PAPER, Tone.BLACK: Hue.INK}


class Tower(Written):
    tone: Tone
    count: Count | None = None

    how = "w, b or g for a white, black or grey cell, then any number and arrow (w2>)"
    outlined = True

    def __str__(self) -> str:
        return f"{_LETTERS[self.tone]}{self.count or ''}"

    @property
    def sign(self) -> str:
        square = {Tone.GREY: "▒", Tone.WHITE: "□", Tone.BLACK: "■"}[self.tone]
        return square + (self.count.sign if self.count else "")

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        for letter, rest in (word[:1], word[1:]), (word[-1:], word[:-1]):
            count = Count.read(rest, reading)
            for tone in Tone:
                if letter == _LETTERS[tone] and (count or not rest):
                    return cls(tone, count)
        return None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        ink = Hue.PAPER if self.tone is Tone.BLACK else Hue.INK
        box = fill(cell, _HUES[self.tone]), fill(cell, Hue.INK)._replace(outline=0.06)
        return [*box, *(self.count.draw(cell, look, ink) if self.count else ())]

    def to_penpa(self, look: Look) -> Drawn:
        drawn: Drawn = {"symbol": [1, "square_LL", 1]}
        if self.tone is not Tone.WHITE:
            drawn = {"surface": 4 if self.tone is Tone.BLACK else 3}
        if self.count:
            number = self.count.to_penpa(look)["number"]
            assert isinstance(number, list)
            drawn["number"] = [number[0], 4 if self.tone is Tone.BLACK else 1, number[2]]
        return drawn

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        tone = content.shade or Tone.WHITE
        # A white number is often typed with a black disc behind it.
        backed = content.circle is content.shade is Tone.BLACK
        if (content.circle and not backed) or content.symbol not in (None, ("square_LL", 1)):
            return None
        if content.text in ("", "?"):
            return cls(tone)
        count = Count.from_penpa(replace(content, circle=None, symbol=None))
        return cls(tone, count) if count else None


def arrows(puzzle: Givens) -> dict[Cell, Count]:
    return {cell: tower.count for cell, tower in puzzle.clues_of(Tower).items() if tower.count}


def _tone_at(solution: Solution, cell: Cell) -> Tone:
    """Of a cell off the loop: white if the way to it from the edge crosses the loop oddly often."""
    crossings = sum("s" in solution[cell[0], col] for col in range(cell[1]))
    return Tone.WHITE if crossings % 2 else Tone.BLACK


def _steps(puzzle: Givens, solution: Solution, cell: Cell, way: Direction) -> int:
    side = "nswe"["^v<>".index(way.value)]
    return sum(side in solution[beyond] for beyond in puzzle.grid.ray(cell, way))


class InOrOut(Condition):
    clue_fault = "would be on the wrong side of the loop"

    @property
    def presumes(self) -> list[Condition]:
        return [CluesAre(EMPTY)]

    def encode(self, encoder: Encoder) -> None:
        inside = track(encoder).inside
        for (row, col), tower in encoder.model.each(encoder.puzzle.clues_of(Tower)):
            if tower.tone is not Tone.GREY:
                corner = inside.get((row, col), FALSE)
                encoder.model.add(corner if tower.tone is Tone.WHITE else -corner)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(
            tower.tone is _tone_at(solution, cell)
            for cell, tower in puzzle.clues_of(Tower).items()
            if tower.tone is not Tone.GREY and solution[cell] == "."
        )


class Steps(Counting):
    def numbers(self, puzzle: Givens) -> dict[Cell, int]:
        return {cell: count.value for cell, count in arrows(puzzle).items()}

    def most(self, puzzle: Givens) -> int:
        return max(puzzle.grid.rows, puzzle.grid.cols)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        way = encoder.once(arrows, lambda: arrows(encoder.puzzle))[place].direction
        exits = track(encoder).exits
        closed = encoder.puzzle.clues if CluesAre(EMPTY) in encoder.certain else {}
        links = [
            exits[min(pair)].s if way.step[0] else exits[min(pair)].e
            for pair in pairwise(encoder.grid.ray(place, way))
            if closed.keys().isdisjoint(pair)
        ]
        exactly(encoder.model, links, number)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        given = arrows(puzzle)
        return ((cell, _steps(puzzle, solution, cell, given[cell].direction)) for cell in places)


CLEAR = rule("clues-clear", "The loop enters no outlined or coloured cell.", CluesAre(EMPTY))
SIDES = rule(
    "sides", "White ones lie inside the loop, black ones outside, and grey ones either.", InOrOut()
)
STEPS = rule(
    "steps",
    "A number counts the loop's steps from cell to cell along its arrow, all the way to the edge.",
    Steps(),
)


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


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    for cell in sorted(EMPTY.cells(solution)):
        for way in Direction:
            if len(puzzle.grid.ray(cell, way)) > 1:
                count = Count(_steps(puzzle, solution, cell, way), way)
                yield cell, Tower(_tone_at(solution, cell), count)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    for cell, tower in puzzle.clues_of(Tower).items():
        if tower.tone is Tone.WHITE and puzzle.grid.on_edge(cell):
            yield Flaw("no loop goes round a cell on the edge: make it black (b) or grey (g)", cell)
    for cell, count in arrows(puzzle).items():
        most = max(0, len(puzzle.grid.ray(cell, count.direction)) - 1)
        if not may_mean(puzzle, count.value, 0, most):
            cure = "lower the number or turn the arrow"
            yield Flaw(f"{count} points where at most {most} steps fit: {cure}", cell)


def _tower(tone: Tone, clue: Clue) -> Clue:
    return Tower(tone, clue if isinstance(clue, Count) else None)


def _saved(word: str) -> Clue | None:
    way, number, bits = word.split(",")
    if number == "-1":
        return None
    tone, value = [*_LETTERS][int(bits) % 4], saved_number(number).value
    return Tower(tone, None if value is None else Count(value, _WAYS[way]))


_WAYS = dict(zip("1234", map(Direction, "^v<>"), strict=True))
_EMPTIES, *_COUNTS = ARROWS.codes
_CODES = [recast(_COUNTS, partial(_tower, tone), str(n)) for n, tone in enumerate(_LETTERS)]
_TOWERS = CellCodec([_EMPTIES, *(code for some in _CODES for code in some)])

CASTLE_WALL = Genre(
    name="castle-wall",
    title="Castle Wall",
    credit="Invented by Palmer Mebane.",
    rules=(ONE_LOOP, CLEAR, SIDES, STEPS),
    shortcuts=(Shortcut(_known_corners, replaces=CLEAR.conditions + SIDES.conditions, early=True),),
    examples=(Example(". . . . b3<\n. . . . .\ng1v b0v . . .\n. . . w2^ .\n. . . . ."),),
    clue_kinds=(Tower,),
    validate=validate,
    form=CENTRE_LOOP,
    key=KeyKind.LOOP,
    look=Look(GridLines.DASHED),
    puzzlink=PuzzLink(("castle",), SavedAs(_TOWERS, _saved)),
    penpa_tags=("castlewall",),
    true_clues=true_clues,
    recipe=Recipe(roomy_loop, refinements=0, depths=(5, 9, 18), pace=0.5, efforts=(120, 170)),
)
