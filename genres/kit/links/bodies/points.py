"""Bodies with numbers on the grid's points."""

from genres.kit.declaring.parts.points import POINTS, points_of
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.codes import SLITHER
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.givens.given import Givens


class _OnPoints(Codec):
    """Flag `d` marks an old address, with one character a point."""

    def unpack(self, body: str, found: Unpacked) -> str:
        points = points_of(found.grid)
        if "d" not in found.flags:
            found.parts[POINTS.field], rest = SLITHER.read(body, points)
            return rest
        signs = zip(points.cells, body, strict=False)
        found.parts[POINTS.field] = {at: Number(int(n)) for at, n in signs if n in "01234"}
        return body[len(points.cells) :]

    def pack(self, puzzle: Givens) -> str | None:
        return SLITHER.write(POINTS.of(puzzle) or {}, points_of(puzzle.grid))

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        SLITHER.restore(lines, points := Unpacked(points_of(found.grid), ""))
        found.parts[POINTS.field] = points.clues


BODIES: dict[str, Codec] = {"numbers on points": _OnPoints()}
