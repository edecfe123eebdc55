"""The link of an unproved puzzle: what players get of it, and the key from its solution."""

from collections.abc import Iterator
from random import Random

from bot.authoring.drafts import Carrier, Pictured
from bot.authoring.reading.catalogue import parse_genre
from bot.authoring.reading.clue_fields import read_key
from bot.authoring.reading.section import Section
from genres.kit import keys
from genres.kit.declaring.forms.key import KeyKind, Style
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.keys import Line, Marks
from genres.kit.links import LinkError
from genres.kit.links.carried import players_link, solution_in
from genres.kit.links.solutions import Carried, Drawn
from genres.kit.links.sudokupad.carried import has_pencil_marks, needs_solution
from genres.kit.links.sudokupad.packing import unpack

_WRITTEN_LIKE = {
    Drawn.SHADING: "nurikabe",
    Drawn.STARS: "star-battle",
    Drawn.NUMBERS: "skyscrapers",
    Drawn.SOME_NUMBERS: "nanro",
    Drawn.LOOP: "yajilin",
    Drawn.OUTLINE: "slitherlink",
    Drawn.DIVISION: "spiral-galaxies",
}
"""Genres that lend their keys and pictures, and none of their rules."""
_LONG_ENOUGH = 16
"""In numbers, after which no third or fourth line is marked."""
_PENCIL_MARKS = (
    "Players do not get the link's pencil marks. If they are clues, add `pencil_marks: true`."
)
_GIVEN_SHADING = " Cells that are dark at the start count as unshaded."
_NO_INSTRUCTION = "`instruction` is not used: the key comes from the link, with its own."


def read_link_of(section: Section, body: Pictured) -> Carrier | None:
    """None if a problem was noted. With an `answer` and no `key`, the solution is only removed."""
    try:
        pad = unpack(body.url)
        if pad and needs_solution(pad):
            raise LinkError("The link's fog needs its solution, which players must not get.")
        bare = players_link(body.url, pencil_marks=body.pencil_marks)
    except LinkError as error:
        section.node("key")
        section.note("url", str(error))
        return None
    warnings = [_PENCIL_MARKS] if pad and has_pencil_marks(pad) and not body.pencil_marks else []
    if "answer" in section and "key" not in section:
        return Carrier(bare, tuple(warnings))
    try:
        puzzle, carried, marks = _keyed(section, body.url)
        marked = players_link(body.url, marks, pencil_marks=body.pencil_marks)
    except LinkError as error:
        cure = (
            "remove `key`" if section.node("key") and "answer" in section else "give the `answer`"
        )
        section.note("answer", f"no key comes from the link's solution, as {error}; {cure}")
        return None
    warnings += [_NO_INSTRUCTION] * ("instruction" in section)
    aside = _GIVEN_SHADING * (carried.drawn is Drawn.SHADING and bool(carried.given))
    instruction = keys.instruction(puzzle, marks) + aside
    return Carrier(marked, tuple(warnings), puzzle, carried.solution, marks, instruction)


def _keyed(section: Section, url: str) -> tuple[Puzzle, Carried, Marks]:
    if not (carried := solution_in(url)):
        raise LinkError("the link holds none")
    puzzle = Puzzle(parse_genre(_WRITTEN_LIKE[carried.drawn]), carried.grid)
    kind, rows, columns = read_key(section.section("key"), puzzle.genre, puzzle)
    kind = kind if kind in puzzle.genre.form.kinds else None
    if rows or columns:
        return puzzle, carried, Marks(kind or puzzle.genre.key, rows, columns)
    kind = kind or _telling_kind(puzzle, carried)
    if keys.style_of(puzzle, kind) is Style.POSITIONS:
        return puzzle, carried, Marks(kind, tuple(range(carried.grid.rows)))
    if len(lines := list(_telling_lines(puzzle, carried, kind))) < 2:
        raise LinkError("it has too few marks")
    rows, columns = (tuple(n.index for n in lines if n.is_row is way) for way in (True, False))
    return puzzle, carried, Marks(kind, rows, columns)


def _telling_kind(puzzle: Puzzle, carried: Carried) -> str:
    """Where shaded cells never touch, their runs are all 1."""
    apart = carried.drawn is Drawn.SHADING and not any(
        carried.solution[one] == carried.solution[other] == "#" for one, other in carried.grid.pairs
    )
    return KeyKind.UNSHADED if apart else puzzle.genre.key


def _telling_lines(puzzle: Puzzle, carried: Carried, kind: str) -> Iterator[Line]:
    """A good row of each half of the grid, then columns. No rule is known to judge them by."""
    grid, solution, numbers = carried.grid, carried.solution, 0
    # Some luck that players cannot repeat, or a line's being marked would say much about it.
    luck = Random(str(solution))

    def worth(line: Line, side: int) -> float:
        entry = keys.read_line(puzzle, solution, kind, line)
        hidden = [solution[cell] for cell in line.cells(grid) if cell not in carried.given]
        if len(set(hidden)) < 2:
            return 0
        # The middle of a half is nearest to all of it, and an edge has few ways to be filled.
        off = abs(min(line.index, side - 1 - line.index) + 0.4 - side / 4) / side
        return (len(entry) + 2 * len(set(entry))) * len(hidden) * (1 - off) * luck.uniform(0.8, 1)

    for is_row, side in (True, grid.rows), (False, grid.cols):
        for half in range(side // 2), range(side // 2, side):
            worths = {line: worth(line, side) for line in (Line("", is_row, n) for n in half)}
            if any(worths.values()) and (is_row or numbers < _LONG_ENOUGH):
                yield (best := max(worths, key=worths.__getitem__))
                numbers += len(keys.read_line(puzzle, solution, kind, best))
