"""What a cell sees along its row and column."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import neg

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.counting import Unary
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE, TRUE, Clause, Model


def sees(model: Model, grid: Grid, layer: Layer, cell: Cell, count: int, when: int = TRUE) -> None:
    """If `when` holds, `cell` and the layer's cells in unbroken lines from it number `count`."""
    row, col = cell
    # The stretch across and the stretch down share the cell, so their lengths add up to count + 1.
    # One unary number holds both: it is the first, and read backwards and negated, the second.
    least, most = max(1, count + 1 - grid.rows), min(count, grid.cols)
    if least > most:
        model.add(-when)
        return
    wide = model.vars(most - least)
    model.clauses += [(shorter, -longer) for shorter, longer in pairwise(wide)]
    tall = [-literal for literal in reversed(wide)]
    _stretch(model, [layer[c] for c in grid.row(row)], col, least, wide, when)
    _stretch(model, [layer[c] for c in grid.column(col)], row, count + 1 - most, tall, when)


def sees_among(
    model: Model, grid: Grid, layer: Layer, cell: Cell, count: int, sure: Container[Cell]
) -> None:
    """As `sees`, where `cell` is among the `sure` cells, which are all in the layer.

    A stretch cannot end beside one of those, so long lines full of them need few clauses.
    """
    row = _Line(grid.row(cell[0]), cell[1], layer, sure)
    column = _Line(grid.column(cell[1]), cell[0], layer, sure)
    least = max(row.shortest, count + 1 - grid.rows)
    most = min(count + 1 - column.shortest, grid.cols)
    if least > most:
        model.add(FALSE)
        return
    wide = model.vars(most - least)
    model.clauses += [(shorter, -longer) for shorter, longer in pairwise(wide)]
    model.clauses += row.stretch(least, wide)
    model.clauses += column.stretch(count + 1 - most, [-literal for literal in reversed(wide)])


class _Line:
    """The gaps that could end a cell's stretch: each a distance and a literal, nearest first."""

    def __init__(self, cells: list[Cell], place: int, layer: Layer, sure: Container[Cell]) -> None:
        before = [(n, layer[c]) for n, c in enumerate(cells[:place][::-1], 1) if c not in sure]
        after = [(n, layer[c]) for n, c in enumerate(cells[place + 1 :], 1) if c not in sure]
        self.before = [*before, (place + 1, FALSE)]
        self.after = [*after, (len(cells) - place, FALSE)]
        self.shortest = self.before[0][0] + self.after[0][0] - 1

    def stretch(self, least: int, extra: Unary) -> Iterator[Clause]:
        """The stretch is `least + extra` long."""
        longer_than, most = [*[TRUE] * least, *extra, FALSE], least + len(extra)
        gap_before: list[int] = []
        for back, start in self.before:
            gap = gap_before.copy()
            for on, end in self.after:
                length = back + on - 1
                if length > most:
                    yield gap or [FALSE]
                    break
                if length > least:
                    yield (*gap, longer_than[length - 1])
                if length < most:
                    yield start, end, -longer_than[length]
                gap.append(-end)
            if back + self.after[0][0] - 1 > most:
                break
            gap_before.append(-start)


def stretches(model: Model, grid: Grid, layer: Layer, cell: Cell) -> tuple[Unary, Unary]:
    """How many other cells `cell` sees across, and how many down, whatever it is itself."""
    lengths = []
    for line, place in (grid.row(cell[0]), cell[1]), (grid.column(cell[1]), cell[0]):
        lengths.append(others := model.vars(len(line) - 1))
        model.clauses += [(shorter, -longer) for shorter, longer in pairwise(others)]
        _stretch(model, [layer[c] for c in line], place, 1, others, TRUE)
    return lengths[0], lengths[1]


def product_is(model: Model, across: Unary, down: Unary, product: int, when: int) -> None:
    """If `when` holds, the two numbers, each raised by one, multiply to `product`."""
    ways = []
    wide, tall = [TRUE, *across, FALSE], [TRUE, *down, FALSE]
    for width in range(1, len(wide)):
        height, rest = divmod(product, width)
        if not rest and 0 < height < len(tall):
            ways.append(way := model.var())
            sizes = wide[width - 1], -wide[width], tall[height - 1], -tall[height]
            model.clauses += [(-way, literal) for literal in sizes]
    model.add(-when, *ways)


def sees_area(model: Model, grid: Grid, layer: Layer, cell: Cell, area: int) -> None:
    """If `cell` is in the layer, what it sees across times what it sees down is `area`."""
    widths = [n for n in range(1, grid.cols + 1) if area % n == 0 and 0 < area // n <= grid.rows]
    ways = model.vars(len(widths))
    model.add(-layer[cell], *ways)
    for width, way in zip(widths, ways, strict=True):
        _stretch(model, [layer[c] for c in grid.row(cell[0])], cell[1], width, (), way)
        _stretch(model, [layer[c] for c in grid.column(cell[1])], cell[0], area // width, (), way)


def _stretch(
    model: Model, line: list[int], place: int, least: int, extra: Unary, when: int
) -> None:
    """If `when` holds, the unbroken stretch of `line` through `place` is `least + extra` long."""
    line[place] = when
    absent, fenced = tuple(map(neg, line)), [FALSE, *line, FALSE]
    longer_than = [*[TRUE] * least, *extra, FALSE]
    long_spans, short_spans = _spans(len(line), place, least, least + len(extra))
    # A span that is all in the layer: the stretch is no shorter.
    model.clauses += [(*absent[span], longer_than[n]) for span, n in long_spans]
    # A span with a gap beyond each end: the stretch is no longer.
    model.clauses += [(fenced[a], fenced[b], -longer_than[n], -when) for a, b, n in short_spans]


@lru_cache(maxsize=1024)
def _spans(
    size: int, place: int, least: int, most: int
) -> tuple[Sequence[tuple[slice, int]], Sequence[tuple[int, int, int]]]:
    """The spans through `place` that could be too long, and those that could be too short."""
    spans = [
        (start, length)
        for length in range(1, most + 2)
        for start in range(max(0, place + 1 - length), min(place, size - length) + 1)
    ]
    return (
        [(slice(start, start + n), n - 1) for start, n in spans if n > least],
        [(start, start + n + 1, n) for start, n in spans if n < most],
    )


def run(model: Model, literals: Iterable[int]) -> Unary:
    """How many of the literals hold before the first that does not."""
    length: list[int] = []
    for literal in literals:
        if length:
            shorter, longer = length[-1], model.var()
            model.clauses += (-longer, shorter), (-longer, literal), (longer, -shorter, -literal)
            length.append(longer)
        else:
            length.append(literal)
    return length
