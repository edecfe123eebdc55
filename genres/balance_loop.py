"""Balance Loop."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Self

from genres.kit.declaring.checks import beside, loop_cells
from genres.kit.declaring.encoder import EMPTY, Encoder, shared
from genres.kit.declaring.forms.loop import CentreLoop, track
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
from genres.kit.generate.outlines import centre_loop
from genres.kit.givens.clues import Clue, Number, Written
from genres.kit.givens.coding.codes import NUMBERS, CellCodec
from genres.kit.givens.coding.errors import damaged
from genres.kit.givens.coding.renamed import recast
from genres.kit.givens.coding.saved_cells import SavedAs, saved_number
from genres.kit.givens.coding.stamps import Content, Drawn, Tone
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Direction
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.counts import Counts
from genres.kit.rules.limits import may_mean
from genres.kit.rules.loops import ONE_LOOP
from genres.kit.sat.constraints.counting import Unary, reaches
from genres.kit.sat.constraints.sight import run
from genres.kit.sat.model import FALSE, TRUE
from genres.kit.shapes import Disc, Hue, Layers, Shape, Text, middle

_WAYS = (Direction.UP, Direction.DOWN, Direction.RIGHT, Direction.LEFT)
"""In the order of a cell's exits."""


class Circle(Written):
    black: bool
    value: int | None = None

    how = "w or b for a white or black circle, then any number (w4)"

    def __str__(self) -> str:
        return "wb"[self.black] + self._number

    @property
    def sign(self) -> str:
        return "○●"[self.black] + self._number

    @property
    def _number(self) -> str:
        return "" if self.value is None else str(self.value)

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        for letter, rest in (word[:1], word[1:]), (word[-1:], word[:-1]):
            if letter in ("w", "b") and (number := Number.read(rest or "?", reading)):
                return cls(letter == "b", number.value)
        return None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        hue, ink = (Hue.INK, Hue.PAPER) if self.black else (Hue.PAPER, Hue.INK)
        number = [Text(middle(cell), self._number, 0.5, ink, 0.52)] if self._number else []
        return [Disc(middle(cell), 0.37, hue, ring=0.04), *number]

    def to_penpa(self, look: Look) -> Drawn:
        number = {"number": [self._number, 4 if self.black else 1, "1"]} if self._number else {}
        return {"symbol": [2 if self.black else 8, "circle_L", 1], **number}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        number = Number.from_penpa(replace(content, circle=None))
        black = content.circle is Tone.BLACK
        return cls(black, number.value) if number and content.circle else None


class LoopUnderNumbers(CentreLoop):
    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        numbered = (item for item in puzzle.clues_of(Circle).items() if item[1].value is not None)
        shapes = (s for cell, clue in numbered for s in clue.draw(cell, puzzle.look, Hue.INK))
        return super().draw(puzzle, solution) | Layers(over=tuple(shapes))


def _links(encoder: Encoder, cell: Cell) -> Iterator[list[int]]:
    """Each way from the cell, the steps that a straight line would take."""
    exits = track(encoder).exits
    for side, way in enumerate(_WAYS):
        if ray := encoder.grid.ray(cell, way):
            yield [exits[step][side] for step in (cell, *ray[:-1])]


@shared
def legs(encoder: Encoder) -> dict[Cell, list[Unary]]:
    """How far the loop runs straight from each circle, each way that it can. Two are not 0."""
    return {
        c: [run(encoder.model, way) for way in _links(encoder, c)] for c in encoder.puzzle.clues
    }


def lengths(loop: Mapping[Cell, str], cell: Cell) -> list[int]:
    found = []
    for side in loop[cell]:
        end, steps = cell, 0
        while side in loop.get(end, ""):
            end, steps = beside(end, side), steps + 1
        found.append(steps)
    return found


class Balance(Condition):
    """The legs of each circle of one colour that the loop passes through."""

    black: bool

    def encode(self, encoder: Encoder) -> None:
        model = encoder.model
        own = self._own(encoder.puzzle)
        for cell, _ in model.each({cell: c for cell, c in own.items() if cell in legs(encoder)}):
            for first, second in combinations(legs(encoder)[cell], 2):
                a, b = [*first, FALSE], [*second, FALSE]
                for n in range(1, min(len(a), len(b))):
                    if self.black:
                        model.clauses.append((-a[n - 1], a[n], -b[n - 1], b[n]))
                    else:
                        model.clauses += (-a[n], -b[0], b[n]), (-b[n], -a[0], a[n])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        loop = loop_cells(solution)
        own = self._own(puzzle).keys() & loop
        return all(len(set(lengths(loop, cell))) == 1 + self.black for cell in own)

    def _own(self, puzzle: Givens) -> dict[Cell, Circle]:
        return {cell: c for cell, c in puzzle.clues_of(Circle).items() if c.black is self.black}


class Sum(Counting):
    def numbers(self, puzzle: Givens) -> dict[Cell, int | None]:
        return {cell: circle.value for cell, circle in puzzle.clues_of(Circle).items()}

    def most(self, puzzle: Givens) -> int:
        return puzzle.grid.rows + puzzle.grid.cols

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        for a, b in combinations(legs(encoder).get(place, ()), 2):
            if not 2 <= number <= len(a) + len(b):
                encoder.model.add(-a[0], -b[0])
                continue
            for n in range(1, min(number, len(a)) + 1):
                # With n steps or more here there are at most `rest` there, and the reverse.
                rest = number - n
                encoder.model.add(-a[n - 1], -reaches(b, rest + 1))
                if rest > 1:
                    encoder.model.add(-a[0], -b[0], reaches(a, n + 1), reaches(b, rest))

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        loop = loop_cells(solution)
        return ((cell, sum(lengths(loop, cell))) for cell in places if cell in loop)


EVERY_CIRCLE = rule(
    "every-circle",
    "The loop passes through every circle. A circle's two legs run straight from it to the next "
    "turn each way.",
    CluesAre(~EMPTY),
)
WHITE = rule("white", "A white circle's legs are equally long.", Balance(black=False))
BLACK = rule("black", "A black circle's legs differ in length.", Balance(black=True))
SUM = rule("sum", "A number is the sum of its legs, in steps from cell to cell.", Sum())


def _short_legs(encoder: Encoder) -> None:
    """No leg is as long as its number. A white number gives their length, and needs no others."""
    model, found = encoder.model, dict[Cell, list[Unary]]()
    for cell, circle in model.each(encoder.puzzle.clues_of(Circle)):
        ways = list(_links(encoder, cell))
        if circle.value is None or circle.value < 2:
            found[cell] = [run(model, way) for way in ways]
        elif circle.black:
            found[cell] = [run(model, way[: circle.value]) for way in ways]
        else:
            half, odd = divmod(circle.value, 2)
            for way in ways:
                fits = TRUE if half <= len(way) and not odd else FALSE
                needed = fits, *way[1:half], -reaches(way, half + 1)
                model.clauses += [(-way[0], literal) for literal in needed]
    encoder.made[legs] = found


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    for cell in (loop := loop_cells(solution)):
        first, second = lengths(loop, cell)
        yield cell, Circle(first != second)
        yield cell, Circle(first != second, first + second)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    most = puzzle.grid.rows + puzzle.grid.cols - 2
    for cell, circle in puzzle.clues_of(Circle).items():
        sums = range(3, most + 1) if circle.black else range(2, most + 1, 2)
        if circle.value is not None and not any(may_mean(puzzle, circle.value, n, n) for n in sums):
            why = "unequal legs: use 3" if circle.black else "equal legs: use an even number from 2"
            yield Flaw(f"{circle} cannot be the sum of two {why} to {most}", cell)


def _circle(clue: Clue) -> Clue:
    if not isinstance(clue, Number) or clue.value is None:
        raise damaged("a circle has no colour")
    return Circle(clue.value % 2 == 1, clue.value // 2 or None)


def _saved(word: str) -> Clue:
    colour, number = word.split(",")
    return Circle(bool(["0", "1"].index(colour)), saved_number(number).value)


_CODES = [replace(c, written=c.written and c.prefix != ".") for c in recast(NUMBERS.codes, _circle)]

BALANCE_LOOP = Genre(
    name="balance-loop",
    title="Balance Loop",
    credit="Invented by Prasanna Seshadri.",
    rules=(ONE_LOOP, EVERY_CIRCLE, WHITE, BLACK, SUM),
    shortcuts=(Shortcut(_short_legs, WHITE.conditions + SUM.conditions, early=True),),
    examples=(Example("b6 . . . .\n. . . . .\nb3 . . . .\n. . . b5 .\n. . w . ."),),
    clue_kinds=(Circle,),
    validate=validate,
    form=LoopUnderNumbers(),
    key=KeyKind.LOOP,
    look=Look(GridLines.DASHED),
    puzzlink=PuzzLink(
        ("balance",),
        SavedAs(CellCodec(_CODES), _saved),
        variant_flags={"f": "the loop visits every cell"},
    ),
    penpa_tags=("balanceloop",),
    true_clues=true_clues,
    recipe=Recipe(
        centre_loop, clues=26, refinements=0, depths=(3, 7, 14), pace=0.7, efforts=(60, 150)
    ),
)
