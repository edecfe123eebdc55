"""The two long diagonals, which Penpa+ draws as lines from corner to corner."""

from collections.abc import Iterator
from dataclasses import replace

from genres.kit.givens.coding.errors import variant
from genres.kit.givens.coding.stamps import Stamp
from genres.kit.grid import Grid
from genres.kit.links.penpa.contents import stamps_of, without
from genres.kit.links.penpa.document import Document

_DOTTED = 12


def diagonal_stamps(grid: Grid) -> Iterator[Stamp]:
    for n in range(0, 2 * grid.rows, 2):
        yield Stamp("lineE", ((n, n), (n + 2, n + 2)), _DOTTED)
        yield Stamp("lineE", ((n, 2 * grid.cols - n), (n + 2, 2 * grid.cols - n - 2)), _DOTTED)


def without_diagonals(document: Document) -> Document | None:
    """None if it marks neither diagonal, by a line or by the grid's own setting."""
    side, lines = 2 * document.board.grid.rows, set()
    crossed = [set(range(0, side, 2) if flag else ()) for flag in document.diagonals]
    for key, stamp in stamps_of(document).items():
        if stamp.layer in ("lineE", "freelineE") and len(stamp.spots) == 2:
            (top, start), (bottom, end) = sorted(stamp.spots)
            for rows, ends in zip(
                crossed, ((top, bottom), (side - top, side - bottom)), strict=True
            ):
                if (start, end) == ends:
                    rows.update(range(top, bottom, 2))
                    lines.add(key)
    if not any(crossed):
        return None
    if any(rows != set(range(0, side, 2)) for rows in crossed):
        raise variant("only part of the two diagonals marked")
    return replace(without(document, lines), diagonals=(False, False))
