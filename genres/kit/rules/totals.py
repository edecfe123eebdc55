"""Numbers beside the grid that count the cells of their row or column."""

from collections.abc import Iterator

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.parts.outside import (
    FIELD,
    NEAR_SIDES,
    TOTALS,
    Outside,
    line_from,
    place_name,
)
from genres.kit.declaring.puzzle import Flaw, Puzzle
from genres.kit.grid import Cell
from genres.kit.rules.counts import Tally
from genres.kit.rules.limits import may_mean
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.model import FALSE


class SparseTally(Tally):
    """A tally that passes over the cells known to be out of the state."""

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        layer = encoder.layer(self.state)
        line = (layer[cell] for cell in self.scope(encoder.puzzle, place))
        exactly(encoder.model, [literal for literal in line if literal != FALSE], number)


def outside_between(puzzle: Puzzle, part: Outside, least: int) -> Iterator[Flaw]:
    """Outside numbers go up to the length of their line."""
    for place, number in part.numbers(part.of(puzzle) or {}).items():
        most = len(line_from(puzzle.grid, place))
        if number is not None and not may_mean(puzzle, number, least, most):
            where = place_name(puzzle.grid, place)
            yield Flaw(f"{number} cannot be a clue at {where}; use {least} to {most}", field=FIELD)


def possible_totals(puzzle: Puzzle) -> Iterator[Flaw]:
    return outside_between(puzzle, TOTALS, 0)


def unequal_totals(puzzle: Puzzle, known: int | None = None) -> str | None:
    """Rows and columns count the same cells, of which there may be a `known` number."""
    totals = TOTALS.numbers(TOTALS.of(puzzle) or {})
    sides = {side.line: [totals.get(p) for p in side.places(puzzle.grid)] for side in NEAR_SIDES}
    sums = {line: sum(filter(None, numbers)) for line, numbers in sides.items()}
    whole = [line for line in sides if None not in sides[line]]
    if known is None and not whole:
        return None
    wanted = sums[whole[0]] if known is None else known
    basis = f"its {whole[0]}s add up to" if known is None else "it has to place"
    for line, found in sums.items():
        if found > wanted or (found < wanted and line in whole):
            return f"the numbers of its {line}s add up to {found}, but {basis} {wanted}"
    return None
