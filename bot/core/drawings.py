"""From a player's drawing to the solution that it stands for. It never sees the real one.

People draw the same answer in many ways, and each way has one reading, chosen by public facts
alone. Only two kinds of mark among blanks have two, as either kind may be the whole
one. A drawing that could be no solution of its form has none, and so costs nothing. No clue is
checked, or Submit would be a free checker.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b

from bot.core.answers import MalformedError
from bot.core.grids import ENTRY_PREFIX, NOTE, Layout, LineKind, Marks

_LINE = "1"
_ONLY_NOTES = "The grid has only notes so far."


class IncompleteError(MalformedError):
    def __init__(self, message: str, spots: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.spots = sorted(spots)
        """Where to look."""


@dataclass
class _Drawing:
    layout: Layout
    cells: dict[int, str] = field(default_factory=dict)
    """The player's signs and keys."""
    lines: dict[int, str] = field(default_factory=dict)
    notes: set[int] = field(default_factory=set)
    stand_ins: set[int] = field(default_factory=set)
    upper: set[int] = field(default_factory=set)

    @property
    def blank(self) -> frozenset[int]:
        return self.layout.free.difference(self.cells, self.notes, self.stand_ins)

    @property
    def digest(self) -> str:
        """Once it is settled, equal for all drawings of one solution."""
        layout, texts = self.layout, self.layout.fixed | self.cells | self.lines
        written = sorted((spot, text) for spot, text in texts.items() if text != NOTE)
        whole = json.dumps([layout.rows, layout.cols, written, *sorted(self.upper)]).encode()
        return blake2b(whole, digest_size=8).hexdigest()

    def is_much(self, marked: Collection[int]) -> bool:
        """Whether marks of one kind are an answer that leaves out the other kind, or a start."""
        share = 1 / 5 if self.layout.paints else 1 / 2
        return len(marked) >= max(2, share * len(self.layout.free))


def read_grid(layout: Layout, marks: Marks) -> str:
    """An entry that names each solution that a drawing settles. Raises MalformedError."""
    settled = [*_by_one_kind(layout, marks)]
    try:
        settled.insert(0, _settled(layout, marks))
    except IncompleteError:
        if not settled:
            raise
    return ENTRY_PREFIX + " ".join(dict.fromkeys(drawing.digest for drawing in settled))


def _by_one_kind(layout: Layout, marks: Marks) -> Iterator[_Drawing]:
    """What the dots settle by themselves, or the stones of one colour, if the rest agree."""
    whole = _sorted(layout, marks)
    upper = dict.fromkeys(whole.upper, layout.upper.text if layout.upper else "")
    texts = whole.cells | whole.lines | dict.fromkeys(whole.notes, NOTE)
    for kind in sorted(layout.texts) if NOTE in layout.texts else [NOTE]:
        kept = {spot: kind + upper.get(spot, "") for spot, text in texts.items() if text == kind}
        with suppress(IncompleteError):
            drawing = _settled(layout, upper | kept)
            if all(drawing.cells.get(spot) == texts[spot] for spot in texts.keys() - kept):
                yield drawing


def _settled(layout: Layout, marks: Marks) -> _Drawing:
    drawing = _sorted(layout, marks)
    if not marks and layout.free:
        raise IncompleteError("The grid is empty.")
    _SETTLE[layout.lines](drawing)
    cells = layout.fixed | drawing.cells
    if layout.full:
        ends = (end for side in drawing.lines for end in layout.ends(side))
        if left := layout.cells.difference(cells, ends):
            many = f"{len(left)} cells are" if len(left) > 1 else "One cell is"
            raise IncompleteError(f"{many} still empty.", left)
    if layout.total and (placed := sum(text != NOTE for text in cells.values())) != layout.total:
        raise IncompleteError(f"{placed} cells are filled, and the rules ask for {layout.total}.")
    if layout.upper and layout.upper_total not in (0, len(drawing.upper)):
        have = f"{len(drawing.upper)} cells have a {layout.upper.name.lower()}"
        raise IncompleteError(f"{have}, and the rules ask for {layout.upper_total}.")
    return drawing


def gaps_in(layout: Layout, marks: Marks) -> list[int]:
    """The spots that keep a drawing from being read, if any are to blame."""
    try:
        read_grid(layout, marks)
    except MalformedError as error:
        return error.spots if isinstance(error, IncompleteError) else []
    return []


def read_solution(layout: Layout, marks: Marks) -> str:
    """As `read_grid`, with a note wherever the solution has nothing, so that none is filled in."""
    upper = layout.upper.text if layout.upper else None
    noted = {
        spot: NOTE + upper if upper and marks.get(spot) == upper else marks.get(spot, NOTE)
        for spot in layout.free | layout.sides
    }
    if layout.sizes:  # There a note on a side joins two cells, and numbers say it all.
        noted = {}
    return ENTRY_PREFIX + _settled(layout, {**marks, **noted}).digest


def _sorted(layout: Layout, marks: Marks) -> _Drawing:
    drawing = _Drawing(layout)
    strokes = (_LINE, "2") if layout.lines is LineKind.BRIDGES else (_LINE,)
    for spot, whole in marks.items():
        text = whole
        if layout.upper and spot in layout.cells and whole.endswith(layout.upper.text):
            drawing.upper.add(spot)
            if not (text := whole.removesuffix(layout.upper.text)):
                continue
        if spot in layout.free and text in layout.texts:
            drawing.cells[spot] = text
        elif spot in layout.free and layout.stand_in and text == layout.stand_in.text:
            drawing.stand_ins.add(spot)
        elif spot in layout.sides and text in strokes:
            drawing.lines[spot] = text
        elif text == NOTE:
            drawing.notes.add(spot)
        else:
            raise MalformedError("That grid has a mark that this puzzle cannot take. Clear it.")
    return drawing


def _cells(drawing: _Drawing) -> None:
    """A blank cell is empty, unless the player has marked the empty ones in its place."""
    layout, blank = drawing.layout, drawing.blank
    if layout.rooms:
        _tallies(drawing)
    elif len(layout.texts | {NOTE}) == 2 and not layout.keys:
        (sign,) = layout.texts - {NOTE}
        texts = dict.fromkeys(drawing.notes & layout.free, NOTE) | drawing.cells
        used = set(texts.values())
        if layout.total:
            placed = [*texts.values(), *layout.fixed.values()].count(sign)
            rest = sign if placed + len(blank) == layout.total else None
        elif used == {NOTE} and drawing.is_much(texts):
            rest = sign if not layout.apart or layout.are_apart(blank) else None
        else:
            rest = NOTE if layout.full and used == {sign} and drawing.is_much(texts) else None
        if rest:
            drawing.cells |= dict.fromkeys(blank, rest)
    if drawing.blank and not (drawing.cells or layout.full or layout.total):
        raise IncompleteError(_ONLY_NOTES)


def _tallies(drawing: _Drawing) -> None:
    """A cell that is known to be filled takes the count of its room."""
    layout, filled = drawing.layout, drawing.stand_ins
    if not filled and not drawing.cells and drawing.is_much(drawing.notes & layout.free):
        filled = set(drawing.blank)
    given = (cell for cell, text in layout.fixed.items() if text != NOTE)
    numbered = filled.union(drawing.cells, given)
    for room in layout.rooms:
        if not (count := len(room & numbered)):
            raise IncompleteError("A region has no number yet.", room)
        drawing.cells |= dict.fromkeys(room & filled, str(count))


def _loop(drawing: _Drawing) -> None:
    layout = drawing.layout
    if _loose_ends(layout, drawing.lines) or not drawing.lines:
        for lines in _other_loops(drawing):
            if lines and not _loose_ends(layout, lines):
                drawing.lines = dict.fromkeys(lines, _LINE)
                break
    if loose := _loose_ends(layout, drawing.lines):
        raise IncompleteError("The line has a loose end or a fork.", loose)
    if not drawing.lines and not layout.full:
        raise IncompleteError("There is no line yet.")
    # The line has the last word: a sign under it is a slip, and a lone cell off it needs none.
    visited = {end for side in drawing.lines for end in layout.ends(side)}
    if layout.lines is LineKind.LOOP and (entered := visited.intersection(layout.fixed)):
        raise IncompleteError("The line enters a cell that it may not.", entered)
    if not layout.keys:
        drawing.cells = {cell: text for cell, text in drawing.cells.items() if cell not in visited}
    left = drawing.blank - visited
    if layout.full and layout.apart and len(layout.signs) == 1 and layout.are_apart(left):
        drawing.cells |= dict.fromkeys(left, layout.signs[0].text)


def _other_loops(drawing: _Drawing) -> Iterator[set[int]]:
    """Where crosses leave room for it, and round what is shaded or dotted."""
    layout = drawing.layout
    sides = layout.sides - drawing.notes
    if drawing.notes & layout.sides:
        yield {side for side in sides if layout.fixed.keys().isdisjoint(layout.ends(side))}
    if layout.stand_in and layout.lines is LineKind.OUTLINE:
        marked = drawing.stand_ins or drawing.notes & layout.free
        inside = layout.cells - (drawing.stand_ins or drawing.blank)
        lines = {s for s in sides if len(inside.intersection(layout.beside(s))) == 1}
        if drawing.is_much(marked) and lines.issuperset(drawing.lines):
            yield lines


def _loose_ends(layout: Layout, lines: Iterable[int]) -> list[int]:
    count = Counter(end for side in lines for end in layout.ends(side))
    return [end for end in {*count, *layout.meets} if count[end] not in layout.meets.get(end, (2,))]


def _rays(drawing: _Drawing) -> None:
    layout, straight, covered = drawing.layout, set[int](), Counter[int]()
    for clue in layout.fixed:
        for step in layout.steps:
            cell = clue
            while cell + step in drawing.lines and cell + 2 * step in layout.free:
                straight.add(cell + step)
                covered[cell := cell + 2 * step] += 1
    if stray := drawing.lines.keys() - straight or [c for c, n in covered.items() if n > 1]:
        raise IncompleteError(
            "Each line must run straight from one clue, and meet no other.", stray
        )


def _bridges(drawing: _Drawing) -> None:
    layout = drawing.layout
    for cell in sorted(layout.cells):
        up, down, left, right = (drawing.lines.get(cell + step) for step in layout.steps)
        if cell in layout.free and (up != down or left != right or (up and left)):
            raise IncompleteError("A bridge stops short, or crosses another.", [cell])
        if cell in layout.fixed and len(layout.fixed) > 1 and not (up or down or left or right):
            raise IncompleteError("An island has no bridge yet.", [cell])


def _borders(drawing: _Drawing) -> None:
    """Regions are drawn by their borders or, where those fall short, by lines that join cells."""
    layout, seeds = drawing.layout, Counter(drawing.layout.seeds)
    joins, closed = drawing.notes & layout.sides, drawing.lines.keys() | layout.walls

    def excess(region: list[int]) -> int:
        return sum(seeds[cell] for cell in region) - layout.seeds_each

    regions: list[list[int]] = []
    for area in layout.pieces(layout.cells, lambda side: side not in closed):
        if excess(area) <= 0 and (seeds or drawing.lines):
            regions.append(area)
            continue
        pieces = [*layout.pieces(area, joins.__contains__)]
        joined = [cell for piece in pieces if len(piece) > 1 for cell in piece]
        if not seeds and not drawing.is_much(joined) and joins != layout.sides:
            raise IncompleteError(_ONLY_NOTES)
        if any(map(excess, pieces)):
            raise IncompleteError("A part of the grid is not divided yet.")
        regions += pieces
    home = {cell: n for n, region in enumerate(regions) for cell in region}
    borders = {s for s in layout.sides if len({home[cell] for cell in layout.beside(s)}) > 1}
    if dangling := drawing.lines.keys() - borders:
        raise IncompleteError("A border does not divide two regions yet.", dangling)
    drawing.lines = dict.fromkeys(borders, _LINE)


def _sizes(drawing: _Drawing) -> None:
    """Fills in the numbers that go without saying, in regions that are closed."""
    layout, numbers = drawing.layout, drawing.layout.fixed | drawing.cells
    pairs = {side: {numbers.get(cell) for cell in layout.beside(side)} for side in layout.sides}
    alike = {side for side, pair in pairs.items() if len(pair) == 1 and None not in pair}
    drawn = drawing.lines.keys() | layout.walls
    closed = drawn | {side for side, pair in pairs.items() if len(pair - {None}) == 2}
    for group in layout.pieces(numbers, (alike - drawn).__contains__):
        if numbers[group[0]] == str(len(group)):
            closed |= {cell + step for cell in group for step in layout.steps} - alike

    def fits(region: list[int]) -> bool:
        return {numbers[cell] for cell in region if cell in numbers} <= {str(len(region))}

    joins = alike | drawing.notes
    for area in layout.pieces(layout.cells, lambda side: side not in closed):
        # What is merely left over between other regions may be one region, or several.
        meant = any(c in numbers or c + s in drawing.lines for c in area for s in layout.steps)
        pieces = [area] if meant and fits(area) else [*layout.pieces(area, joins.__contains__)]
        if all(map(fits, pieces)) and layout.are_apart(p[0] for p in pieces if len(p) == 1):
            drawing.cells |= {cell: str(len(piece)) for piece in pieces for cell in piece}
    drawing.lines = {}


def _regions(drawing: _Drawing) -> None:
    (_sizes if drawing.layout.sizes else _borders)(drawing)


_SETTLE = {
    LineKind.NONE: _cells,
    LineKind.LOOP: _loop,
    LineKind.OUTLINE: _loop,
    LineKind.RAYS: _rays,
    LineKind.BRIDGES: _bridges,
    LineKind.BORDERS: _regions,
}
