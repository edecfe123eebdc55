"""From a puzzle whose numbers are plain, one whose numbers are written as a variant reads them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.givens.clues import Clue
from genres.kit.givens.reading import LITERALLY, Reading

_SHARE = 0.75
"""Beyond it, numbers are written as plainly as the variant allows."""
_LEGIBLE = "ABCDEFGHJKLMNPQSTUWX"
"""None looks like a digit or an arrow."""


class _Rewriting(Reading):
    rewrite: Callable[[int], int]

    def number(self, word: str) -> int | None:
        return None if (truth := super().number(word)) is None else self.rewrite(truth)


def writings(clue: Clue, reading: Reading) -> list[Clue]:
    """Ways to write a true clue: with each number as low as it may be, and as high."""
    if reading is LITERALLY:
        return [clue]
    ways = (_Rewriting(partial(_picked, pick, reading)) for pick in (min, max))
    return [clue.kind.read(str(clue), way) or clue for way in ways]


def _picked(pick: Callable[[Sequence[int]], int], reading: Reading, truth: int) -> int:
    return pick(reading.writings(truth))


def disguised(puzzle: Puzzle, genre: Genre, seed: int, share: float = _SHARE) -> Puzzle:
    """Each clue and part is written out and read back, so that every number in it is reached.

    Under one seed, a clue is written the same way whatever others there are.
    """
    read_as = genre.read_as
    code = dict(zip(_LEGIBLE, Random(seed).sample(_LEGIBLE, len(_LEGIBLE)), strict=True))

    def reading(name: object) -> Reading:
        rng = Random(f"{seed} {name}")

        def rewrite(truth: int) -> int:
            if rng.random() > share:
                return rng.choice(read_as.writings(truth))
            written = read_as.disguised(truth, rng)
            return read_as.number(code.get(repr(written), "")) or written

        return _Rewriting(rewrite)

    clues = {c: clue.kind.read(str(clue), reading(c)) or clue for c, clue in puzzle.clues.items()}
    reader = replace(puzzle, genre=replace(genre, read_as=reading("parts")))
    parts = {p.field: p.read(p.write(value, puzzle), reader) for p, value in puzzle.given_parts}
    return replace(puzzle, genre=genre, clues=clues, parts=parts)
