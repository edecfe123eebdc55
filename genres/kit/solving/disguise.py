"""From a puzzle whose numbers are plain, one whose numbers are written as a variant reads them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.givens.clues import Clue
from genres.kit.givens.reading import LITERALLY, Reading


class _Rewriting(Reading):
    rewrite: Callable[[int], int]

    def number(self, word: str) -> int | None:
        return None if (truth := super().number(word)) is None else self.rewrite(truth)


def literal(genre: Genre) -> Genre:
    """With just those of its variants under which numbers mean themselves."""
    return genre.literal


def writings(clue: Clue, reading: Reading) -> list[Clue]:
    """Ways to write a true clue: with each number as low as it may be, and as high."""
    if reading is LITERALLY:
        return [clue]
    ways = (_Rewriting(partial(_picked, pick, reading)) for pick in (min, max))
    return [clue.kind.read(str(clue), way) or clue for way in ways]


def _picked(pick: Callable[[Sequence[int]], int], reading: Reading, truth: int) -> int:
    return pick(reading.writings(truth))


def disguised(puzzle: Puzzle, genre: Genre, rng: Random, share: float = 0.75) -> Puzzle:
    """Each clue and part is written out and read back, so that every number in it is reached.

    Beyond this share, numbers are written as plainly as the variant allows.
    """

    def rewrite(truth: int) -> int:
        if rng.random() < share:
            return genre.read_as.disguised(truth, rng)
        return rng.choice(genre.read_as.writings(truth))

    reading = _Rewriting(rewrite)
    reader = replace(puzzle, genre=replace(genre, read_as=reading))
    clues = {c: clue.kind.read(str(clue), reading) or clue for c, clue in puzzle.clues.items()}
    parts = {p.field: p.read(p.write(value, puzzle), reader) for p, value in puzzle.given_parts}
    return replace(puzzle, genre=genre, clues=clues, parts=parts)
