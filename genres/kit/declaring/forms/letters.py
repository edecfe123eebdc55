"""The first few letters, as many as the option `letters` says. A cell may stay empty: `.`."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase

from genres.kit.declaring.encoder import EMPTY, State
from genres.kit.declaring.forms.digits import Digits
from genres.kit.declaring.forms.key import Entry, Key, Style
from genres.kit.declaring.forms.pad import CROSS, Pad
from genres.kit.declaring.needs import Option
from genres.kit.declaring.rule import known_total
from genres.kit.givens.clues import Lettered
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.shapes import Layers, Text

BLANK = "X"
"""An empty cell, in a key."""
ALPHABET = ascii_uppercase.partition(BLANK)[0]


def letters_of(puzzle: Givens) -> str:
    return ALPHABET[: int(puzzle.options["letters"])]


class Letter(Lettered):
    how = "a letter"
    letters = ALPHABET


class LettersKey(Key):
    kind: str = "letters"
    gives: str = f"the letter in every cell, with {BLANK} for an empty one"

    style = Style.LETTERS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return tuple(ALPHABET.find(solution[cell]) + 1 for cell in cells)

    def write(self, number: int) -> str:
        return (BLANK + ALPHABET)[number]


class Letters(Digits):
    digits = takes_holes = False
    uses = (Option("letters"),)

    @property
    def states(self) -> Mapping[str, State]:
        return {"lettered": ~EMPTY, "empty": EMPTY}

    @property
    def keys(self) -> Sequence[Key]:
        return [LettersKey()]

    def texts(self, puzzle: Givens) -> Mapping[Cell, Sequence[str]]:
        return dict.fromkeys(puzzle.grid.cells, letters_of(puzzle))

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        most = min(puzzle.grid.cols, len(ALPHABET))
        if not 1 <= int(puzzle.options["letters"]) <= most:
            yield Flaw(f"this grid holds 1 to {most} letters: change `letters`", field="letters")

    def pad(self, puzzle: Givens) -> Pad:
        total = known_total(puzzle, ~EMPTY) or 0
        return Pad(keys=list(letters_of(puzzle)), empty=CROSS, total=total)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        written = {c: text for c, text in solution.items() if text != "." and c not in puzzle.clues}
        return Layers(numbers=written)

    def legend(self, puzzle: Givens) -> Layers:
        own, grid = letters_of(puzzle), puzzle.grid
        label = f"A–{own[-1]}" if len(own) > 1 else own
        text = Text((grid.cols / 2, grid.rows + 1.3), f"({label})", 0.5, room=3, bold=False)
        return Layers(over=(text,), margins=(0, 0, 0, 1.4), notes=(label,))


LETTERS = Letters(gaps=True)
