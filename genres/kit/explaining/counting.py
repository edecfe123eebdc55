"""How marks would break a count: with too many, or too few."""

from collections.abc import Collection, Iterable, Sequence

from genres.kit.declaring.encoder import SHADED, State
from genres.kit.declaring.encoding import Reason
from genres.kit.declaring.forms.facts import reached
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.rule import Counting
from genres.kit.explaining.steps import Between, Fact
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell, block_round
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.counts import Sides, Sight, Tally
from genres.kit.rules.measuring import Measuring
from genres.kit.rules.nearby import Nearby
from genres.kit.rules.sizes import GroupSize

UNSATISFIED = "could not be satisfied"
"""All that can be said of most clues."""
OVERSHOOTS = "could not grow to its size without passing it"


def miscount(puzzle: Puzzle, reasons: Sequence[Reason], marks: Collection[Fact]) -> str:
    """Of one number. If it counts in either colour, it fails in each that its cell may have."""
    clues = [reason for reason in reasons if reason.place is not None]
    place = clues[0].place
    if place is None or puzzle.reading is not LITERALLY:
        return UNSATISFIED
    counts = [clue.condition for clue in clues if isinstance(clue.condition, Counting)]
    alone = {reason.rule for reason in reasons} == {clue.rule for clue in clues}
    alone &= all(isinstance(clue.condition, Counting | CluesAre) for clue in clues)
    own = {mark.holds for mark in marks if mark.cells == (place,)}
    ways: dict[State | None, str] = {}
    for count in counts:
        state = count.state if isinstance(count, Sight | GroupSize) else None
        if not state or own != {not state.wanted}:
            grows = alone and puzzle.genre.form.two_way and isinstance(count, Measuring)
            way = _beyond(puzzle, count, place, marks)
            ways[state] = way or ways.get(state) or (OVERSHOOTS if grows else UNSATISFIED)
    if None in ways or len(ways) < 2:
        return next((way for way in ways.values() if way != UNSATISFIED), UNSATISFIED)
    if len(set(ways.values())) == 1:
        return f"{ways.popitem()[1]} in either colour"
    colour = puzzle.genre.form.colour
    return ", and ".join(f"{way} if {colour(state)}" for state, way in ways.items() if state)


def region_of(cell: Cell, marks: Iterable[Fact]) -> Collection[Cell]:
    """As far as the marks of a division show it."""
    return reached([cell], (mark for mark in marks if mark.other and not mark.holds))


def _beyond(puzzle: Puzzle, count: Counting, place: Cell, marks: Collection[Fact]) -> str | None:
    bounds, number = _bounds(puzzle, count, place, marks), count.numbers(puzzle)[place] or 0
    if len(bounds) != 2:
        return None
    if bounds[0] > number:
        return "would count too many"
    return "would count too few" if bounds[1] < number else None


def _bounds(puzzle: Puzzle, count: Counting, place: Cell, marks: Collection[Fact]) -> list[int]:
    """The least and the most that it could come to, if it only grows with its cells."""
    form, grid = puzzle.genre.form, puzzle.grid
    if isinstance(count, Sides) and form.loop is Between.BORDER:
        sides = [mark.holds for mark in set(marks) if mark.other and place in mark.cells]
        return [sum(sides), 4 - sides.count(False)]
    if isinstance(count, Nearby):
        near = block_round(place) if count.corners else grid.neighbours[place]
        filled = {m.cell: (m.text == ".") != m.holds for m in marks if m.holds or m.text in ".#*"}
        known = [filled.get(cell) for cell in near if cell in grid and cell not in puzzle.clues]
        return [known.count(True), len(known) - known.count(False)]
    if count.states_cell and form.sized:
        walls = {mark.cells for mark in marks if mark.holds}
        gaps = (Fact(a, Between.BORDER, False, b) for a, b in grid.pairs if (a, b) not in walls)
        return [len(region_of(place, marks)), len(region_of(place, gaps))]
    of_shading = isinstance(count, Tally) and count.state == SHADED
    if not (of_shading or (form.two_way and isinstance(count, Sight | Measuring | Tally))):
        return []
    state: State = getattr(count, "state", SHADED)
    out, within = (".", state.text)[:: 1 if state.wanted else -1]
    written = {place: within} if isinstance(count, Sight | GroupSize) else {}
    written |= {mark.cell: mark.text if mark.holds else "." for mark in marks if not mark.other}
    boards = (dict.fromkeys(grid.cells, text) | written for text in (out, within))
    return [n for board in boards for _, n in count.counts(puzzle, board, [place])]
