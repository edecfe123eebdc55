"""Minesweeper."""

from collections.abc import Iterator, Sequence

from genres.kit.declaring.encoder import EMPTY, Encoder
from genres.kit.declaring.forms.key import CountKey, Key
from genres.kit.declaring.forms.objects import PLACED, Objects
from genres.kit.declaring.genre import Example, Genre, PuzzLink, Recipe, rule
from genres.kit.declaring.parts.total import TOTAL
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate.objects import mines
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.counts import true_numbers
from genres.kit.rules.limits import numbers_between
from genres.kit.rules.nearby import NONE_ON_CLUES, Nearby
from genres.kit.sat.constraints.totals import grand_total
from genres.kit.sat.model import FALSE
from genres.kit.shapes import Disc, Hue, Shape, Stroke, middle

_SPIKES = (0.34, 0), (0, 0.34), (0.24, 0.24), (0.24, -0.24)


class Mines(Objects):
    noun, sign = "mine", "●"
    penpa_tool = "combi", ["mines", 3]

    @property
    def keys(self) -> Sequence[Key]:
        return [CountKey.of(self.noun), *super().keys]

    def total(self, puzzle: Givens) -> int:
        return sum(TOTAL.of(puzzle) or ())

    def shapes(self, cell: Cell) -> Sequence[Shape]:
        spikes = [(middle(cell, x, y), middle(cell, -x, -y)) for x, y in _SPIKES]
        return [Disc(middle(cell), 0.25, Hue.PEN), *(Stroke(s, 0.06, Hue.PEN) for s in spikes)]


class InAll(Condition):
    """The total stands outside the puzzle's numbers, so no variant reads it differently."""

    def encode(self, encoder: Encoder) -> None:
        mines = [mine for mine in encoder.layer(PLACED).values() if mine != FALSE]
        for count in TOTAL.of(encoder.puzzle) or ():
            grand_total(encoder.model, mines, count)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return TOTAL.of(puzzle) == (len(PLACED.cells(solution)),)


ROUND_IT = Nearby(corners=True)
CLEAR = rule("clear", "Place mines in some empty cells, at most one in each.", CluesAre(EMPTY))
COUNT = rule("count", "A number counts the mines in the eight cells round it.", ROUND_IT)
IN_ALL = rule("total", "The total of mines is given beside the grid.", InAll(), about=TOTAL)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    return numbers_between(puzzle, 0, 8, "counts mines in the cells round it")


MINESWEEPER = Genre(
    name="minesweeper",
    title="Minesweeper",
    aliases=("mines",),
    rules=(CLEAR, COUNT, IN_ALL),
    shortcuts=(NONE_ON_CLUES, ROUND_IT.listed),
    examples=(Example("3 . 3 . 0\n. . . . .\n3 . . 4 .\n. 1 . . .\n0 . . . 2"),),
    clue_kinds=(Number,),
    parts=(TOTAL,),
    validate=validate,
    form=Mines(),
    key="count",
    puzzlink=PuzzLink(("mines",), NUMBERS),
    true_clues=true_numbers,
    recipe=Recipe(mines, clues=34, depths=(2, 5, 10), pace=0.5, efforts=(21, 75)),
)
