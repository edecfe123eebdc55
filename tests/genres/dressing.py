"""Outside clues for the cases of the genres that have them."""

from dataclasses import replace

from genres.kit.clues import Number
from genres.kit.generate.placings import totals


def with_some(rng, puzzle, clues, *, wrong=()):
    """Some of the clues. On a tiny grid, now and then one of the `wrong` ones too."""
    share = rng.choice((0, 0.3, 0.6, 1))
    kept = {place: clue for place, clue in clues.items() if rng.random() < share}
    if wrong and clues and len(puzzle.grid.cells) < 30 and rng.random() < 0.2:
        kept[rng.choice(list(clues))] = rng.choice(wrong)
    parts = {**puzzle.parts, "outside": kept}
    return replace(puzzle, parts={field: value for field, value in parts.items() if value})


def with_totals(state):
    def dress(rng, puzzle, solution):
        wrong = [Number(n) for n in (None, 0, 1, 2, 7)]
        return with_some(rng, puzzle, totals(puzzle.grid, solution, state), wrong=wrong)

    return dress
