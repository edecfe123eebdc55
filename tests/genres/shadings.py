"""What the cases of shading genres share."""

from dataclasses import replace

from genres.kit.declaring.parts.bank import BANK
from genres.kit.declaring.parts.line_runs import FREE
from genres.kit.declaring.parts.outside import NEAR_SIDES
from genres.kit.declaring.puzzle import Puzzle

SMALL = ((1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 3))


def with_bank(genre):
    """A `start`, with a few shapes that may or may not fit."""

    def start(rng, grid):
        blank = Puzzle(genre, grid)
        tiny = rng.choices(["#", "#", "##", "##", "L3", "I3", "O4"], k=rng.randint(1, 2))
        shapes = tiny if len(grid.cells) < 20 else ["#", "#", "##", "L3", "T4", "S4", "U5"]
        return Puzzle(genre, grid, parts={BANK.field: BANK.read(shapes, blank)})

    return start


def with_runs(genre, signs):
    """A `start` whose lines are all free, and a `dress` that puts `signs` for some lengths."""
    (part,) = genre.parts

    def start(rng, grid):
        places = [place for side in NEAR_SIDES for place in side.places(grid)]
        return Puzzle(genre, grid, parts={part.field: dict.fromkeys(sorted(places), FREE)})

    def dress(rng, puzzle, solution):
        vague, true = rng.choice((0, 0.4, 0.8)), part.true_of(puzzle, solution, rng)
        lines = {
            place: tuple(rng.choice(signs) if rng.random() < vague else n for n in lengths)
            for place, lengths in true.items()
        }
        if len(puzzle.grid.cells) < 30 and rng.random() < 0.3:
            lines[rng.choice(list(lines))] = tuple(rng.choices((1, 2, *signs), k=rng.randrange(3)))
        kept = [place for place in lines if rng.random() < 0.7]
        return replace(puzzle, parts={part.field: part.keeping(lines, kept)})

    return start, dress
