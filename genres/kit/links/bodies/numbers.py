"""Bodies of the genres whose cells hold numbers or poles."""

import re

from genres.kit.declaring.forms.poles import GivenPole
from genres.kit.declaring.parts.between import SignsBetween
from genres.kit.declaring.parts.holes import HOLES
from genres.kit.declaring.parts.line_runs import room_for_runs
from genres.kit.declaring.parts.line_sums import LINE_SUMS
from genres.kit.declaring.parts.outside import (
    FIELD,
    OUTSIDE_NUMBERS,
    TOTALS,
    OutsideCodec,
    Side,
    read_numbers,
    write_numbers,
)
from genres.kit.givens.clues import Clue, Mark, Number
from genres.kit.givens.coding.bits import read_bits, write_bits
from genres.kit.givens.coding.codec import BORDERS, Amount, Codec, Unpacked
from genres.kit.givens.coding.codes import DIGITS, NUMBERS, PEARLS, CellCodec, Code
from genres.kit.givens.coding.errors import variant
from genres.kit.givens.coding.renamed import IfAny, Renamed
from genres.kit.givens.coding.saved_cells import SavedAs, given_number, saved_number
from genres.kit.givens.coding.walls import sides
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Wall

_DOTS: dict[Clue, str] = {Mark.WHITE_PEARL: "white", Mark.BLACK_PEARL: "black"}


def _inner_sides(grid: Grid) -> list[Wall]:
    return [wall for places in sides(grid) for wall in places]


class _Dots(Codec):
    """Spelt as one row of pearls."""

    def unpack(self, body: str, found: Unpacked) -> str:
        walls = _inner_sides(found.grid)
        pearls, rest = PEARLS.read(body, Grid(1, len(walls)))
        dots = ((walls[n], _DOTS[pearl]) for (_, n), pearl in pearls.items())
        found.parts[SignsBetween.field] = dict(sorted(dots))
        return rest

    def pack(self, puzzle: Givens) -> str | None:
        walls, signs = _inner_sides(puzzle.grid), puzzle.parts.get(SignsBetween.field, {})
        pearl = {name: clue for clue, name in _DOTS.items()}
        pearls = {(0, n): pearl[signs[wall]] for n, wall in enumerate(walls) if wall in signs}
        return None if puzzle.clues else PEARLS.write(pearls, Grid(1, len(walls)))


class _Inequalities(Codec):
    """`g` points left or up, and `h` right or down. Later letters pass over 1 to 18 sides."""

    def unpack(self, body: str, found: Unpacked) -> str:
        walls, signs, at = _inner_sides(found.grid), {}, 0
        for letter in body:
            if at >= len(walls):
                break
            if letter in "gh":
                signs[walls[at][:: 1 if letter == "g" else -1]] = "less"
            elif letter not in DIGITS[18:]:
                raise variant("differences between its cells")
            at += max(1, DIGITS.index(letter) - 17)
        found.parts[SignsBetween.field] = dict(sorted(signs.items()))
        return ""

    def pack(self, puzzle: Givens) -> str | None:
        signs = puzzle.parts.get(SignsBetween.field, {})
        walls = _inner_sides(puzzle.grid)
        letters = "".join("g" if w in signs else "h" if w[::-1] in signs else " " for w in walls)
        return (
            None if puzzle.clues else re.sub(" {1,18}", lambda m: DIGITS[17 + len(m[0])], letters)
        )


class _Sums(Codec):
    """Each line has places for as many runs as it could hold, and the last run comes first."""

    def unpack(self, body: str, found: Unpacked) -> str:
        rooms, lines = room_for_runs(found.grid), {}
        numbers, rest = read_numbers(body, sum(rooms.values()))
        for place, room in rooms.items():
            own, numbers = numbers[:room], numbers[room:]
            if sums := tuple(n.value for n in reversed(own) if isinstance(n, Number)):
                lines[place] = () if sums == (0,) else sums
        found.parts[FIELD] = dict(sorted(lines.items()))
        return rest

    def pack(self, puzzle: Givens) -> str | None:
        lines, numbers, at = LINE_SUMS.of(puzzle) or {}, dict[Cell, Clue](), 0
        for place, room in room_for_runs(puzzle.grid).items():
            if place in lines and not 0 < len(lines[place]) <= room:
                return None
            numbers |= {(0, n): Number(s) for n, s in enumerate(lines.get(place, ())[::-1], at)}
            at += room
        return NUMBERS.write(numbers, Grid(1, at))


class _Magnets(Codec):
    """The site has both counts at one end of a line, the minuses first."""

    _GIVEN = Renamed(PEARLS, dict(zip(_DOTS, GivenPole, strict=True)), "")

    @staticmethod
    def _places(grid: Grid) -> list[Cell]:
        ends = (Side.BOTTOM, Side.TOP), (Side.RIGHT, Side.LEFT)
        lines = (zip(far.places(grid), near.places(grid), strict=True) for far, near in ends)
        return [place for each in lines for both in each for place in both]

    def unpack(self, body: str, found: Unpacked) -> str:
        grid, places = found.grid, self._places(found.grid)
        numbers, rest = read_numbers(body, len(places))
        found.parts[FIELD] = dict(sorted((p, n) for p, n in zip(places, numbers, strict=True) if n))
        rest = IfAny(self._GIVEN).unpack(BORDERS.unpack(rest, found), found)
        holes = found.parts[HOLES.field] = frozenset(read_bits(rest, grid)[0])
        found.walls |= {wall for wall in grid.pairs if not holes.isdisjoint(wall)}
        return ""

    def pack(self, puzzle: Givens) -> str | None:
        counts, grid = OUTSIDE_NUMBERS.of(puzzle) or {}, puzzle.grid
        if any(len(puzzle.room_of[hole]) > 1 for hole in puzzle.holes):
            return None
        pieces = [write_numbers([*map(counts.get, self._places(grid))]), BORDERS.pack(puzzle)]
        pieces += [self._GIVEN.pack(puzzle)] * bool(puzzle.clues or puzzle.holes)
        pieces += [write_bits(puzzle.holes, grid)] * bool(puzzle.holes)
        return None if None in pieces else "".join(map(str, pieces))


_ONE_DIGIT = CellCodec(
    [
        Code(range(10), lambda value: (Number(value),)),
        Code(range(10, 36), lambda value: (None,) * (value - 9)),
        Code(range(1), lambda _: (Number(None),), ".", width=0),
    ]
)
_TOTALS = OutsideCodec(TOTALS)

BODIES: dict[str, Codec] = {
    "dots on sides": _Dots(),
    "inequalities": _Inequalities(),
    "totals and numbers": SavedAs(_TOTALS + IfAny(NUMBERS), given_number, _TOTALS),
    "range, sums and numbers": Amount("numbers") + _Sums() + IfAny(NUMBERS),
    "one digit a cell": SavedAs(_ONE_DIGIT, saved_number),
    "magnets": _Magnets(),
}
