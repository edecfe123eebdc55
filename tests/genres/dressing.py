"""Outside clues for the cases of the genres that have them."""

from dataclasses import replace

from genres.kit.declaring.parts.outside import FIELD
from genres.kit.givens.clues import Number
from genres.kit.solving.outside_clues import true_outside, with_clues

NUMBERS = tuple(Number(n) for n in (None, 0, 1, 2, 3, 7))


def with_outside(rng, puzzle, solution, wrong=NUMBERS):
    """Some true ones. On a tiny grid, now and then one of the `wrong` ones too."""
    clues, share = true_outside(puzzle, solution), rng.choice((0, 0.3, 0.6, 1))
    kept = {place: clue for place, clue in clues.items() if rng.random() < share}
    if len(puzzle.grid.cells) < 30 and rng.random() < 0.2:
        kept[rng.choice(list(clues))] = rng.choice(wrong)
    parts = dict(puzzle.parts)
    others = {at: clue for at, clue in parts.pop(FIELD, {}).items() if at not in clues}
    return with_clues(replace(puzzle, parts=parts), others | kept)
