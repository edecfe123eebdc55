"""Bodies that many genres share."""

from genres.kit.declaring.parts.dots import DOT_CODES
from genres.kit.declaring.parts.line_runs import LINE_RUNS_CODEC
from genres.kit.declaring.parts.run_sums import BLOCK_CODES
from genres.kit.declaring.parts.walls import OPTIONAL_WALLS
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding import codes
from genres.kit.givens.coding.codec import (
    BORDERS,
    CUT_OUT,
    OLD_OR_NEW_BORDERS,
    WHOLE_GRID,
    AllKnown,
    Amount,
    Borders,
    Codec,
)
from genres.kit.givens.coding.codes import CellCodec
from genres.kit.givens.coding.errors import variant
from genres.kit.givens.coding.renamed import recast
from genres.kit.givens.coding.rooms import NUMBERED_ROOMS, NumberedRooms
from genres.kit.givens.coding.saved import Saved
from genres.kit.givens.coding.saved_cells import SavedAs, saved_number
from genres.kit.givens.figures import Block


def _saved(saved: Saved) -> Clue | None:
    # Shakashaka's files have 5 for a plain one.
    return Block(None if saved == (5,) else saved[0]) if len(saved) == 1 else None


def _block(clue: Clue) -> Clue:
    assert isinstance(clue, Number)
    return Block(clue.value)


def _saved_number(word: str) -> Number:
    if word == "#":
        raise variant(CUT_OUT)
    return saved_number(word)


BODIES: dict[str, Codec] = {
    "numbers": codes.NUMBERS,
    "numbers, no holes": SavedAs(codes.NUMBERS, _saved_number),
    "known numbers": AllKnown(codes.NUMBERS),
    "small numbers": codes.SLITHER,
    "a number in every cell": codes.BASE_36,
    "blocks": CellCodec(recast(codes.SLITHER.codes, _block), _saved, ("#", "+")),
    "pearls": codes.PEARLS,
    "arrows": codes.ARROWS,
    "runs": codes.RUNS,
    "borders": BORDERS,
    "bare borders": Borders(labelled=()),
    "old or new borders": OLD_OR_NEW_BORDERS,
    "optional walls": OPTIONAL_WALLS,
    "rooms": NUMBERED_ROOMS,
    "labelled rooms": NumberedRooms(labelled=("pzprv3", "pzprv3.1")),
    "no holes": WHOLE_GRID,
    "dots": DOT_CODES,
    "sums": BLOCK_CODES,
    "line runs": LINE_RUNS_CODEC,
    "count of stars": Amount("stars"),
    "count of letters": Amount("letters"),
}
