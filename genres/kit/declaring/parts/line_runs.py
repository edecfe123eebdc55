"""A list of numbers beside every row and column, as a nonogram has."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import count, islice, takewhile
from math import comb, inf
from random import Random

from genres.kit.declaring.parts.outside import (
    FIELD,
    NEAR_SIDES,
    Side,
    TypedSides,
    line_from,
    line_piece,
    margin_texts,
    place_name,
    read_numbers,
    refuse_letters,
    reject,
    saved_numbers,
    take_texts,
)
from genres.kit.declaring.parts.part import CluePiece, Field, Lifted, Part
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.givens.coding.stamps import Stamp, centre
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY, Reading
from genres.kit.grid import MAX_SIDE, Cell, Grid, Solution
from genres.kit.layout import plain
from genres.kit.shapes import Hue, Layers, Shape, Stroke, Text, middle

Lengths = tuple[int | None, ...]
"""From the left or the top, with None for `?`."""
ANY_RUNS = 10**7
"""In place of a length, `*`: any count of runs, or none. No number or letter is stored so."""
FREE: Lengths = (ANY_RUNS,)
Lines = Mapping[Cell, Lengths]

_PITCH = 0.72
"""From one number to the next, in cells."""
_GUIDES = 5
"""Every so many grid lines are bolder, to count by."""
_NON_NOTES = ("catalogue", "title", "by", "copyright", "license", "goal")
"""The lines of a .non file that are no clues."""


class LineRuns(Part[Lines]):
    free: bool = False
    """A line with no clue may be anything. Otherwise it has no runs."""
    wild: bool = False
    """A clue may have `*`."""

    field = FIELD
    how = "`top` and `left`: the runs of each column and row, as in `left: 1,2 3 0`"

    def size(self, written: Field) -> Grid | None:
        return typed_sides(written).size()

    def read(self, written: Field, puzzle: Givens) -> Lines:
        lines = {}
        for place, text in typed_sides(written).placed(puzzle.grid):
            words = text.replace(",", " ").split()
            numbers = [self._number(word, puzzle.reading) for word in words]
            if not all(numbers) or len(numbers) > MAX_SIDE:
                where = place_name(puzzle.grid, place)
                reject(f"“{text[:20]}” at {where} is not a clue; write lengths, as in 1,2, or 0")
            lines[place] = self.lengths(numbers, puzzle.reading)
        return dict(sorted(lines.items()))

    def _number(self, word: str, reading: Reading) -> Number | None:
        return Number(ANY_RUNS) if self.wild and word in ("*", "∗") else Number.read(word, reading)

    def lengths(self, numbers: Iterable[Clue | None], reading: Reading) -> Lengths:
        lengths = tuple(number.value for number in numbers if isinstance(number, Number))
        if self.free and not lengths:
            return FREE
        return () if lengths == (0,) and reading is LITERALLY else lengths

    def _shown(self, lengths: Lengths, puzzle: Givens) -> list[str]:
        """An empty line shows 0, where that means what it says."""
        if lengths == FREE and not self.wild:
            return []
        words = ["*" if n == ANY_RUNS else str(Number(n)) for n in lengths]
        return words or ["0"] * (puzzle.reading is LITERALLY)

    def _spread(self, value: Lines, puzzle: Givens) -> Iterator[tuple[Cell, str]]:
        """Each number in a cell of its own."""
        for place, lengths in value.items():
            yield from zip(_outwards(place), reversed(self._shown(lengths, puzzle)), strict=False)

    def write(self, value: Lines, puzzle: Givens) -> Field:
        return {
            side.value: " ".join(
                ",".join(self._shown(value[place], puzzle)) or "."
                for place in side.places(puzzle.grid)
            )
            for side in NEAR_SIDES
        }

    def from_grid(
        self, lines: list[str], is_cell: Callable[[str], bool], reading: Reading
    ) -> list[Lifted]:
        """A `.non` file; or the rows and columns counted, then the runs of each column and row."""
        lines = [line.strip() for line in lines]
        if {"rows", "columns"} <= {line.lower().rstrip(":") for line in lines}:
            return [Lifted(_non_file(lines), [])]
        if not lines or not (size := re.fullmatch("([0-9]{1,2})[ x,]+([0-9]{1,2})", lines[0])):
            return []
        rows, cols = map(int, size.groups())
        if len(runs := lines[1:]) != rows + cols:
            return []
        return [Lifted({Side.TOP: runs[:cols], Side.LEFT: runs[cols:]}, [])]

    def draw(self, value: Lines, puzzle: Givens) -> Layers:
        grid, signs, texts = puzzle.grid, dict(self._spread(value, puzzle)), list[Shape]()
        for (row, col), text in signs.items():
            right, down = ((_PITCH - 1) * (n + 0.7) if n < 0 else 0 for n in (col, row))
            texts.append(Text(middle((row, col), right, down), text, 0.56, room=0.54))
        top, left = (-_PITCH * min([0, *(cell[n] for cell in signs)]) for n in (0, 1))
        across = [((-left, row), (grid.cols, row)) for row in range(grid.rows + 1)]
        down_ = [((col, -top), (col, grid.rows)) for col in range(grid.cols + 1)]
        guides = [
            Stroke(ends, 0.07, Hue.MUTED) if n % _GUIDES == 0 else Stroke(ends, 0.02, Hue.RULE)
            for lines in (across, down_)
            for n, ends in enumerate(lines)
        ]
        return Layers(
            under=tuple(guides), over=tuple(texts), margins=(left, top, 0, 0), signs=signs
        )

    def to_penpa(self, value: Lines, puzzle: Givens) -> Iterable[Stamp]:
        return [
            Stamp("number", (centre(at),), [t, 1, "1"]) for at, t in self._spread(value, puzzle)
        ]

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Lines | None:
        texts = margin_texts(stamps)
        numbers = {cell: self._number(text, puzzle.reading) for cell, text in texts.items()}
        stacks = {p: [*takewhile(numbers.get, _outwards(p))] for p in _places(puzzle.grid)}
        refuse_letters(stamps, {next(islice(_outwards(p), len(stacks[p]), None)) for p in stacks})
        if not any(stacks.values()):
            return None
        take_texts(stamps, {cell for stack in stacks.values() for cell in stack})
        stamps[:] = [stamp for stamp in stamps if not _is_guide(stamp)]
        return {
            place: self.lengths([numbers[cell] for cell in reversed(stack)], puzzle.reading)
            for place, stack in sorted(stacks.items())
        }

    def places(self, value: Lines) -> Collection[Cell]:
        return [place for place, lengths in value.items() if lengths != FREE]

    def keeping(self, value: Lines, places: Collection[Cell]) -> Lines:
        others = dict.fromkeys(value if self.free else (), FREE)
        return others | {place: lengths for place, lengths in value.items() if place in places}

    def pieces(self, value: Lines, grid: Grid) -> Iterable[CluePiece]:
        for place in self.places(value):
            # Beside a `*`, a `?` stands for no run in particular, and so stays.
            is_blank = None in value[place] and ANY_RUNS not in value[place]
            yield line_piece(place, value[place], grid)._replace(is_blank=is_blank)

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Lines:
        def runs(place: Cell) -> Lengths:
            line = "".join(solution[cell] for cell in line_from(puzzle.grid, place))
            return tuple(map(len, line.replace(".", " ").split()))

        return {place: runs(place) for place in sorted(_places(puzzle.grid))}

    def ways(self, value: Lines, place: Cell, puzzle: Givens) -> float:
        if not {None, ANY_RUNS}.isdisjoint(lengths := value[place]):
            return inf
        gaps = len(line_from(puzzle.grid, place)) - sum(filter(None, lengths)) + 1
        return comb(max(gaps, 0), len(lengths))


class RunsCodec(Codec):
    """Each line has places for as many runs as it could hold, and the last run comes first."""

    part: LineRuns

    def _ours(self, numbers: Iterable[Clue | None]) -> Lengths:
        """Its 0 is `*`, where there are any."""
        own = (Number(ANY_RUNS) if self.part.wild and n == Number(0) else n for n in numbers)
        return self.part.lengths(own, LITERALLY)

    def _theirs(self, lengths: Lengths) -> list[Number] | None:
        if lengths == FREE and not self.part.wild:
            return []
        if (self.part.free and not lengths) or (None in lengths and not self.part.wild):
            return None
        return [Number(0 if n == ANY_RUNS else n) for n in lengths]

    def unpack(self, body: str, found: Unpacked) -> str:
        rooms = room_for_runs(found.grid)
        numbers, rest = read_numbers(body, sum(rooms.values()))
        lines = {}
        for place, room in rooms.items():
            own, numbers = numbers[:room], numbers[room:]
            lines[place] = self._ours(reversed(own))
        found.parts[FIELD] = dict(sorted(lines.items()))
        return rest

    def pack(self, puzzle: Givens) -> str | None:
        lines, numbers = LINE_RUNS.of(puzzle) or {}, list[Clue | None]()
        for place, room in room_for_runs(puzzle.grid).items():
            own = self._theirs(lines[place]) if place in lines else None
            if own is None or len(own) > room:
                return None
            numbers += [*reversed(own), *[None] * (room - len(own))]
        return NUMBERS.write(
            {(0, at): n for at, n in enumerate(numbers) if n}, Grid(1, len(numbers))
        )

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        rooms, runs = room_for_runs(found.grid), {}
        numbers = saved_numbers(lines.frame(found.grid, top=rooms[-1, 0], left=rooms[0, -1]))
        for place, room in sorted(rooms.items()):
            own = [*map(numbers.get, islice(_outwards(place), room))]
            runs[place] = self._ours(reversed(own))
        found.parts[FIELD] = runs


def _places(grid: Grid) -> list[Cell]:
    return [place for side in NEAR_SIDES for place in side.places(grid)]


def room_for_runs(grid: Grid) -> dict[Cell, int]:
    return {place: (len(line_from(grid, place)) + 1) // 2 for place in _places(grid)}


def typed_sides(written: Field) -> TypedSides:
    sides = {side: _entries(entries) for side, entries in TypedSides.named(written)}
    if sides.keys() != set(NEAR_SIDES):
        reject("give just `top`, with the runs of the columns, and `left`, with those of the rows")
    return TypedSides(sides)


def _non_file(lines: list[str]) -> Field:
    sides: dict[str, list[str]] = {}
    stated, runs = {}, None
    for line in lines:
        word, _, rest = line.lower().partition(" ")
        if (word := word.rstrip(":")) in ("rows", "columns") and not rest and word not in sides:
            runs = sides[word] = []
        elif word in ("height", "width"):
            stated["rows" if word == "height" else "columns"] = rest.strip()
        elif word in _NON_NOTES:
            continue
        elif runs is None:
            reject(f"“{line[:20]}” is not a line of a black and white .non file; remove it")
        else:
            runs.append(line)
    for name, number in stated.items():
        if number != str(listed := len(sides[name])):
            cure = "write 0 for an empty one"
            reject(f"{listed} {name} are listed, but the size says {number[:20]}; {cure}")
    return sides


def _entries(written: Field) -> list[str]:
    """Lines are parted by the strongest separator that is there, and their runs by any other."""
    if isinstance(written, list):
        items = (" ".join(map(str, item)) if isinstance(item, list) else item for item in written)
        return [plain(str(item)).strip() for item in items]
    text = plain(str(written)).strip()
    if re.search(r",\w{1,2} \w|\w \w{1,2},\w", text):  # Blanks part its lines, so it only wraps.
        text = text.replace("\n", " ")
    separator = next((s for s in ("\n", "/", ";", "|", ", ") if s in text), None)
    return [entry.strip() for entry in text.split(separator)]


def _outwards(place: Cell) -> Iterator[Cell]:
    row, col = place
    return ((n, col) if row < 0 else (row, n) for n in count(-1, -1))


def _is_guide(stamp: Stamp) -> bool:
    lines = (set(both) for both in zip(*stamp.spots, strict=True))
    on_guide = any(len(line) == 1 and min(line) % (2 * _GUIDES) == 0 for line in lines)
    return stamp.layer == "lineE" and len(stamp.spots) == 2 and on_guide


LINE_RUNS = LineRuns()
SOME_LINE_RUNS = LineRuns(free=True)
WILD_LINE_RUNS = LineRuns(free=True, wild=True)
LINE_RUNS_CODEC = RunsCodec(LINE_RUNS)
