"""Bodies with numbered circles, and with towers."""

from dataclasses import replace
from functools import partial

from genres.kit.givens.clues import Clue, Count, Number
from genres.kit.givens.coding.codec import Codec
from genres.kit.givens.coding.codes import ARROWS, NUMBERS, CellCodec
from genres.kit.givens.coding.errors import damaged
from genres.kit.givens.coding.renamed import recast
from genres.kit.givens.coding.saved_cells import SavedAs, saved_number
from genres.kit.givens.coding.stamps import Tone
from genres.kit.givens.figures import TONE_LETTERS, Circle, Tower
from genres.kit.grid import Direction


def _circle(clue: Clue) -> Clue:
    if not isinstance(clue, Number) or clue.value is None:
        raise damaged("a circle has no colour")
    return Circle(clue.value // 2 or None, clue.value % 2 == 1)


def _saved_circle(word: str) -> Clue:
    colour, number = word.split(",")
    return Circle(saved_number(number).value, bool(["0", "1"].index(colour)))


def _tower(tone: Tone, clue: Clue) -> Clue:
    return Tower(tone, clue if isinstance(clue, Count) else None)


def _saved(word: str) -> Clue | None:
    way, number, bits = word.split(",")
    if number == "-1":
        return None
    tone, value = [*TONE_LETTERS][int(bits) % 4], saved_number(number).value
    return Tower(tone, None if value is None else Count(value, _WAYS[way]))


_WAYS = dict(zip("1234", map(Direction, "^v<>"), strict=True))
_EMPTIES, *_COUNTS = ARROWS.codes
_CODES = [recast(_COUNTS, partial(_tower, tone), str(n)) for n, tone in enumerate(TONE_LETTERS)]
_TOWERS = CellCodec([_EMPTIES, *(code for some in _CODES for code in some)])
_CIRCLES = [
    replace(c, written=c.written and c.prefix != ".") for c in recast(NUMBERS.codes, _circle)
]

BODIES: dict[str, Codec] = {
    "numbered circles": SavedAs(CellCodec(_CIRCLES), _saved_circle),
    "towers": SavedAs(_TOWERS, _saved),
}
