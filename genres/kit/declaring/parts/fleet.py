"""The ships to be placed: their lengths, longest first. The fleet is drawn below the grid."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from genres.kit.declaring.forms.ships import Piece, hull
from genres.kit.declaring.parts.part import Field, Part, as_text, reject
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.codes import DIGITS
from genres.kit.givens.coding.errors import damaged, variant
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.givens.coding.stamps import SHIP_ENDS, Stamp, cell_at, centre
from genres.kit.givens.given import Givens
from genres.kit.grid import MAX_SIDE, Cell, Direction
from genres.kit.layout import plain
from genres.kit.shapes import Hue, Layers

Lengths = tuple[int, ...]

_MOST_SHIPS = (MAX_SIDE // 2) ** 2
_SCALE = 0.5


def usual_fleet(longest: int) -> Lengths:
    """One of the longest, two of the next, and so on."""
    return tuple(length for length in range(longest, 0, -1) for _ in range(longest + 1 - length))


class Fleet(Part[Lengths]):
    field = "fleet"
    how = "the length of every ship, as in `3 2 2 1 1 1`"

    def read(self, written: Field, puzzle: Givens) -> Lengths:
        words = plain(as_text(written)).replace(",", " ").split()
        if len(words) == 1 and (len(words[0]) > 2 or max(puzzle.grid.rows, puzzle.grid.cols) < 11):
            words = list(words[0]) if re.fullmatch("[1-9]+", words[0]) else words  # A digit a ship.
        if wrong := [word[:20] for word in words if not re.fullmatch("[1-9][0-9]?", word)]:
            reject(self.field, f"“{wrong[0]}” is not a ship; write {self.how}")
        if len(words) > _MOST_SHIPS:
            reject(self.field, f"a fleet has at most {_MOST_SHIPS} ships")
        return _ordered(map(int, words))

    def write(self, value: Lengths, puzzle: Givens) -> Field:
        return " ".join(map(str, value))

    def draw(self, value: Lengths, puzzle: Givens) -> Layers:
        grid = puzzle.grid
        pieces = dict(_moored(value, int(grid.cols / _SCALE)))
        places = [((col + 0.5) * _SCALE, (row * 0.7 + 1.3) * _SCALE) for row, col in pieces]
        shapes = (
            hull((x, grid.rows + y), piece, Hue.INK, _SCALE * 1.15)
            for (x, y), piece in zip(places, pieces.values(), strict=True)
        )
        note = " ".join("".join(piece.sign for piece in _pieces(length)) for length in value)
        return Layers(over=tuple(shapes), margins=(0, 0, 0, places[-1][1] + 0.1), notes=(note,))

    def to_penpa(self, value: Lengths, puzzle: Givens) -> Iterable[Stamp]:
        for (row, col), piece in _moored(value, puzzle.grid.cols):
            at = centre((puzzle.grid.rows + 1 + row // 2, col))
            yield Stamp("symbol", (at,), piece.to_penpa(puzzle.look)["symbol"])

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Lengths | None:
        styles = {}
        for stamp in stamps:
            match stamp.layer, stamp.value, cell_at(stamp.spots[0]):
                case "symbol", [int(style), str(name), *_], (row, col) if 0 < style < 7:
                    if name.startswith("battleship_") and (row, col) not in puzzle.grid:
                        styles[row, col] = style
        lengths = []
        for cell in sorted(styles):
            if cell in styles:
                if not (ship := _ship_from(cell, styles)):
                    return None
                lengths.append(len([styles.pop(each) for each in ship]))
        return _ordered(lengths)


def _ordered(lengths: Iterable[int]) -> Lengths:
    return tuple(sorted(lengths, reverse=True))


def _pieces(length: int) -> list[Piece]:
    return (
        [Piece.LEFT, *[Piece.MIDDLE] * (length - 2), Piece.RIGHT] if length > 1 else [Piece.SINGLE]
    )


def _moored(lengths: Lengths, width: int) -> Iterator[tuple[Cell, Piece]]:
    """In every other row of so many cells, with a cell between ships."""
    row = col = 0
    for length in lengths:
        if col and col + length > width:
            row, col = row + 2, 0
        yield from (((row, col + n), piece) for n, piece in enumerate(_pieces(length)))
        col += length + 1


def _ship_from(first: Cell, styles: dict[Cell, int]) -> list[Cell] | None:
    """The ship that begins at a cell of a drawing, which may have been turned since."""
    if styles[first] == 1:
        return [first]
    last = {style: SHIP_ENDS[way.opposite] for way, style in SHIP_ENDS.items()}.get(styles[first])
    for down, right in (Direction.RIGHT.step, Direction.DOWN.step) if last else ():
        ship = [first]
        for n in count(1):
            ship.append((first[0] + n * down, first[1] + n * right))
            if styles.get(ship[-1]) != 2:
                break
        if styles.get(ship[-1]) == last:
            return ship
    return None


_USUAL = {"c": usual_fleet(3), "d": usual_fleet(4), "e": usual_fleet(5)}


class WithFleet(Codec):
    """A body, then `//` and a usual fleet's letter, or a count of shapes and each shape."""

    before: Codec

    def unpack(self, body: str, found: Unpacked) -> str:
        clues, _, fleet = body.partition("/")
        self.before.unpack(clues, found)
        if fleet[:2] in ("/t", "/p"):
            raise variant("ships that are not straight")
        if fleet[:1] == "/" and fleet[1:2] in _USUAL:
            found.parts[FLEET.field] = _USUAL[fleet[1]]
            return fleet[2:]
        number, *shapes = fleet.split("/")
        if not re.fullmatch("[0-9]{1,4}", number) or not 0 < int(number) == len(shapes):
            raise damaged("its fleet is missing or cut short")
        found.parts[FLEET.field] = _ordered(map(_length, shapes))
        return ""

    def pack(self, puzzle: Givens) -> str | None:
        clues, fleet = self.before.pack(puzzle), FLEET.of(puzzle)
        if clues is None or not fleet or fleet[0] >= len(DIGITS):
            return None
        usual = [f"/{letter}" for letter in _USUAL if _USUAL[letter] == fleet]
        return "/".join([clues, *(usual or [str(len(fleet)), *map(_shape, reversed(fleet))])])

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        """A usual fleet's letter stands where other genres have a flag."""
        listed = () if found.flags else map(_length, lines.table(lines.number(), 1))
        found.parts[FLEET.field] = _USUAL.get(found.flags) or _ordered(listed)
        self.before.restore(lines, found)


def _shape(length: int) -> str:
    """Its width and height, then a bit for each cell, five to a digit."""
    full, rest = divmod(length, 5)
    return f"{DIGITS[length]}1{'v' * full}{DIGITS[32 - (32 >> rest)] if rest else ''}"


def _length(shape: str) -> int:
    if not (found := re.match("([1-9a-z])([1-9a-z])([0-9a-v]+)", shape)):
        raise damaged("a ship of its fleet cannot be read")
    narrow, length = sorted(int(side, 36) for side in found.group(1, 2))
    if narrow > 1 or found[3] != _shape(length)[2:]:
        raise variant("ships that are not straight")
    return length


FLEET = Fleet()
