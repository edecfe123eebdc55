"""Black cells, some with a number that counts what is placed beside them."""

from collections.abc import Iterator, Sequence
from typing import Self

from genres.kit.declaring.encoder import EMPTY
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding.codes import SLITHER, CellCodec
from genres.kit.givens.coding.renamed import recast
from genres.kit.givens.coding.saved import Saved
from genres.kit.givens.coding.stamps import Content, Drawn, Tone
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell
from genres.kit.rules.limits import may_mean
from genres.kit.shapes import Hue, Look, Shape, Text, fill, middle


class Block(Number):
    how = "a number for a numbered black cell, # for a plain one"
    outlined = True

    def __str__(self) -> str:
        return "#" if self.value is None else str(self.value)

    @property
    def sign(self) -> str:
        return "█" if self.value is None else f"█{self}█"

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        return cls(None) if word in ("#", "x") else super().read(word, reading)

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        number = [] if self.value is None else [Text(middle(cell), str(self), hue=Hue.PAPER)]
        return [fill(cell, Hue.INK), *number]

    def to_penpa(self, look: Look) -> Drawn:
        return {"surface": 4} | ({} if self.value is None else {"number": [str(self), 4, "1"]})

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        # A white number is often typed with a black disc behind it.
        dark = content.shade and content.circle is not Tone.WHITE
        if not dark or content.arrows or content.symbol:
            return None
        return super().from_penpa(Content(content.text, content.clustered, reading=content.reading))

    @classmethod
    def simplest(cls) -> Sequence[Clue]:
        return [cls(value) for value in (None, 0, 1, 2)]


def true_blocks(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    placed = (~EMPTY).cells(solution)
    for cell in puzzle.clues:
        yield cell, Block(len(placed.intersection(puzzle.grid.neighbours[cell])))


def possible_blocks(puzzle: Puzzle) -> Iterator[Flaw]:
    for cell, number in puzzle.numbers.items():
        most = sum(near not in puzzle.clues for near in puzzle.grid.neighbours[cell])
        if number is not None and not may_mean(puzzle, number, 0, most):
            room = f"{most} white cell{'s' * (most != 1)}"
            yield Flaw(f"{number} has only {room} beside it: lower it, or write #", cell)


def _saved(saved: Saved) -> Clue | None:
    # Shakashaka's files have 5 for a plain one.
    return Block(None if saved == (5,) else saved[0]) if len(saved) == 1 else None


def _block(clue: Clue) -> Clue:
    assert isinstance(clue, Number)
    return Block(clue.value)


BLOCKS = CellCodec(recast(SLITHER.codes, _block), _saved, ("#", "+"))
