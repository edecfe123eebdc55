"""Bodies of the genres that divide the grid."""

import re
from collections.abc import Mapping
from functools import partial

from genres.kit.declaring.parts.grey import GREY
from genres.kit.declaring.parts.holes import HOLES
from genres.kit.givens.clues import Arrow, Clue, Mark, Number
from genres.kit.givens.coding.bits import read_bits, write_bits
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.codes import DIGITS, NUMBERS, CellCodec, Code, Stretch
from genres.kit.givens.coding.renamed import recast
from genres.kit.givens.coding.saved import SavedLines, unfinished
from genres.kit.givens.coding.saved_cells import SavedAs, saved_number
from genres.kit.givens.given import Givens
from genres.kit.givens.outlines import Compass, Hoop, Proportion, ShapeLetter
from genres.kit.grid import Direction, Grid, cell_name


class _WithHoles(Codec):
    """Cells cut out of the grid stand among the clues."""

    cells: Codec

    def unpack(self, body: str, found: Unpacked) -> str:
        rest = self.cells.unpack(body, found)
        self._cut_out(found)
        return rest

    def pack(self, puzzle: Givens) -> str | None:
        holes = dict.fromkeys(puzzle.holes, Mark.SHADED)
        return self.cells.pack(puzzle.with_clues({**puzzle.clues, **holes}))

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        self.cells.restore(lines, found)
        self._cut_out(found)

    def _cut_out(self, found: Unpacked) -> None:
        holes = frozenset(cell for cell, clue in found.clues.items() if clue is Mark.SHADED)
        found.parts[HOLES.field] = holes
        found.clues = {cell: clue for cell, clue in found.clues.items() if cell not in holes}


def _table(clues: Mapping[str, Clue | None], empties: str) -> list[Code]:
    """One character for each clue, and from `empties` to z for runs of empty cells."""
    start = int(empties, 36)
    return [
        Code(range(start, 36), lambda value: (None,) * (value - start + 1)),
        *(
            Code(range(1), partial(_just, clue), sign, width=0, written=bool(clue))
            for sign, clue in clues.items()
        ),
    ]


def _just(clue: Clue | None, _: int) -> Stretch:
    return (clue,)


class _GreyAndNumbers(Codec):
    def unpack(self, body: str, found: Unpacked) -> str:
        grey, rest = read_bits(body, found.grid)
        found.parts[GREY.field] = frozenset(grey)
        return NUMBERS.unpack(rest, found)

    def pack(self, puzzle: Givens) -> str | None:
        grey = write_bits(GREY.of(puzzle) or (), puzzle.grid)
        numbers = NUMBERS.pack(puzzle)
        return numbers and f"{grey}{numbers}"

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        words = lines.cells(found.grid)
        found.parts[GREY.field] = frozenset(cell for cell in words if words[cell][0] == "-")
        for cell, word in words.items():
            if not (parts := re.fullmatch(r"\.|-?([0-9]{1,6})?", word)):
                raise unfinished(f"the clue at {cell_name(cell)} cannot be read")
            if parts[1]:
                found.clues[cell] = Number(int(parts[1]) or None)


_COUNT = r"(\.|[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})"
_GAPS = CellCodec(_table({"_": Mark.SHADED, "!": Mark.UNKNOWN}, "g"))


class _Compasses(Codec):
    """Four numbers each. `_GAPS` spells the rest, with `!` standing for a compass."""

    def unpack(self, body: str, found: Unpacked) -> str:
        own = re.split(r"[^-+._0-9a-z]", body, maxsplit=1)[0]
        compasses = iter(re.findall(_COUNT * 4, own))
        clues, rest = _GAPS.read(re.sub(_COUNT * 4, "!", own), found.grid)
        for cell, clue in clues.items():
            words = next(compasses) if clue is Mark.UNKNOWN else ()
            counts = tuple(None if word == "." else abs(int(word, 16)) for word in words)
            found.clues[cell] = Compass(counts) if words else clue
        return rest + body[len(own) :]

    def pack(self, puzzle: Givens) -> str | None:
        compasses = dict(sorted(puzzle.clues_of(Compass).items()))
        counts = (
            dict(zip(_FOUR.cells, map(Number, c.counts), strict=True)) for c in compasses.values()
        )
        words = [NUMBERS.write(each, _FOUR) for each in counts]
        gaps = _GAPS.write({**puzzle.clues, **dict.fromkeys(compasses, Mark.UNKNOWN)}, puzzle.grid)
        return gaps.replace("!", "{}").format(*words) if gaps and all(words) else None


_FOUR = Grid(1, 4)


def _saved_compass(word: str) -> Clue:
    if word == "#":
        return Mark.SHADED
    right, down, left, up = (None if n == "-1" else saved_number(n).value for n in word.split(","))
    return Compass((up, down, left, right))


def _hoop(number: Clue) -> Clue:
    assert isinstance(number, Number)
    return Hoop(number.value)


def _saved_hoop(word: str) -> Clue | None:
    if word.startswith("o"):
        return _hoop(saved_number(word[1:] or "-"))
    return {"-": None, **dict(zip("1234", map(Arrow, Direction), strict=True))}[word]


# A `?` that says nothing, and that no rule counts, is read as an empty cell.
_LETTERS: list[Clue] = [*map(ShapeLetter, "FILNPTUVWXYZ"), Mark.SHADED]
_PENTOMINOES = _table({".": None, **dict(zip(DIGITS, _LETTERS, strict=False))}, "g")
_SAVED_LETTERS = {"*": Mark.SHADED, "-": None} | {str(n): c for n, c in enumerate(_LETTERS)}
_BORDER_COUNTS: dict[str, Clue | None] = {str(n): Number(n) for n in range(7)}
_BORDER_COUNTS |= {"7": Mark.SHADED, ".": Number(None)}
_HOOPS = [
    *recast((c for c in NUMBERS.codes if c.base == 16 and c.prefix in ("", "-")), _hoop),
    *_table(
        {".": Hoop(None), "@": None, "%": None}
        | dict(zip("ghij", map(Arrow, Direction), strict=True)),
        "k",
    ),
]
_SIGNS: list[Clue] = [Proportion.TALL, Proportion.WIDE, Proportion.SQUARE, Mark.UNKNOWN]

BODIES: dict[str, Codec] = {
    "pentomino letters": _WithHoles(SavedAs(CellCodec(_PENTOMINOES), _SAVED_LETTERS.__getitem__)),
    "border counts": _WithHoles(
        SavedAs(
            CellCodec(_table(_BORDER_COUNTS, "a")),
            lambda word: Mark.SHADED if word == "*" else saved_number(word),
        )
    ),
    "circles and arrows": SavedAs(CellCodec(_HOOPS), _saved_hoop),
    "proportions": SavedAs(
        CellCodec(_table(dict(zip("123.", _SIGNS, strict=True)), "g")),
        dict(zip("abc-", _SIGNS, strict=True)).__getitem__,
    ),
    "grey cells and numbers": _GreyAndNumbers(),
    "compasses": _WithHoles(SavedAs(_Compasses(), _saved_compass)),
}
