"""Bodies with clues beside the grid."""

from collections.abc import Mapping

from genres.kit.declaring.forms.letters import ALPHABET, Letter
from genres.kit.declaring.forms.ships import Piece
from genres.kit.declaring.parts.fleet import WithFleet
from genres.kit.declaring.parts.outside import OUTSIDE_NUMBERS, TOTALS, OutsideCodec
from genres.kit.givens.clues import Clue, Mark, Number
from genres.kit.givens.coding.codec import Codec
from genres.kit.givens.coding.codes import NUMBERS, PEARLS, CellCodec, Code
from genres.kit.givens.coding.renamed import IfAny, Renamed
from genres.kit.givens.coding.saved_cells import SavedAs, given_number, saved_number
from genres.kit.givens.figures import Plant
from genres.kit.grid import Cell, Grid
from genres.kit.rules.letters import OUTSIDE_LETTERS
from genres.kit.rules.snakes import BODY, END


class _Trees(CellCodec):
    def write(self, clues: Mapping[Cell, object], grid: Grid) -> str:
        """The site ends its last stretch at the last cell."""
        stretches: list[list[Cell]] = []
        for cell in grid.cells:
            if not stretches or cell in clues or len(stretches[-1]) == _STRETCH:
                stretches.append([])
            stretches[-1].append(cell)
        values = (len(cells) - 1 + _STRETCH * (cells[0] not in clues) for cells in stretches)
        return "".join(map(self.codes[0].spell, values))


_STRETCH = 18
_TREES = _Trees(
    [Code(range(36), lambda n: (Plant.TREE if n < _STRETCH else None, *[None] * (n % _STRETCH)))]
)
_SAVED = {"1": Plant.TREE, "A": None, "-": None}


def _saved_circle(word: str) -> Mark | None:
    """The higher bits are a solver's."""
    return (None, BODY, END)[int(word) % 4]


_TOTALS, _NUMBERS = OutsideCodec(TOTALS), OutsideCodec(OUTSIDE_NUMBERS)
_PIECES: dict[Clue, Clue] = dict(zip(map(Number, [*range(7), None]), Piece, strict=True))
_SHIPS = Renamed(NUMBERS, _PIECES, "a piece of a ship that is not straight")
_ALPHABET: dict[Clue, Clue] = {Number(n): Letter(text) for n, text in enumerate(ALPHABET, 1)}
_LETTERS = OutsideCodec(OUTSIDE_LETTERS, _ALPHABET)

BODIES: dict[str, Codec] = {
    "totals and trees": SavedAs(_TOTALS + _TREES, _SAVED.__getitem__, _TOTALS),
    "pearls and totals": SavedAs(PEARLS + _TOTALS, _saved_circle, _TOTALS),
    "totals, pieces and fleet": WithFleet(
        SavedAs(_TOTALS + _SHIPS, lambda word: _PIECES[saved_number(word)], _TOTALS)
    ),
    "four sides and numbers": SavedAs(_NUMBERS + IfAny(NUMBERS), given_number, _NUMBERS),
    "four sides and letters": SavedAs(
        _LETTERS + IfAny(Renamed(NUMBERS, _ALPHABET, "a clue that is no letter")),
        lambda word: (number := given_number(word)) and _ALPHABET[number],
        _LETTERS,
    ),
}
