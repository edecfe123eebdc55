"""The words for each form of solution and each kind of clue. A form's note is its task."""

from dataclasses import replace
from functools import partial

from genres.kit.declaring.forms.areas import AREAS, Areas
from genres.kit.declaring.forms.bridges import BRIDGES
from genres.kit.declaring.forms.digits import (
    DIGITS,
    Digits,
    NumbersUpTo,
    RegionNumbers,
    WhiteDigits,
)
from genres.kit.declaring.forms.letters import LETTERS
from genres.kit.declaring.forms.loop import CENTRE_LOOP, SHADED_LOOP, CentreLoop
from genres.kit.declaring.forms.objects import Objects
from genres.kit.declaring.forms.outline import EDGE_LOOP, SHADING_AS_LOOP
from genres.kit.declaring.forms.partition import PARTITION, Partition
from genres.kit.declaring.forms.rays import RAYS
from genres.kit.declaring.forms.shading import SHADING, BlackAndWhite, Painting, Shading
from genres.kit.declaring.forms.ships import SHIPS
from genres.kit.declaring.forms.stones import STONES
from genres.kit.declaring.forms.tallies import TALLIES
from genres.kit.declaring.forms.things import Lamps, Mines, Stars, Tents
from genres.kit.declaring.forms.triangles import TRIANGLES
from genres.kit.declaring.needs import SolvedBy
from genres.kit.givens.clues import Arrow, Count, Mark, Number, Runs
from genres.kit.givens.figures import Block, Circle, Cross, Plant, Tower
from genres.kit.grammar import MisfitError, Vocabulary
from genres.kit.grid import MAX_SIDE
from genres.kit.rules.words import CLUES, SOLUTIONS, Clues

BY_SHADING = SolvedBy("shading", (Shading,), but=(Objects,))
BY_LOOP = SolvedBy("a loop through cells", (CentreLoop,))
BY_REGIONS = SolvedBy("a division into regions", (Partition, Areas))
BY_NUMBERS = SolvedBy("numbers or letters in cells", (Digits,))

SOLUTIONS.word("shading", SHADING, "Shade some cells.")
SOLUTIONS.word("black and white shading", BlackAndWhite(), "Shade some cells black.")
SOLUTIONS.word("a picture", Painting(), "Shade some cells.")
SOLUTIONS.word(
    "black and white circles",
    STONES,
    "Put a black or a white circle in every empty cell. Black ones count as shaded.",
)
SOLUTIONS.word("shading drawn as a loop", SHADING_AS_LOOP, "Draw along the grid lines.")
SOLUTIONS.word("a loop along the grid lines", EDGE_LOOP, "Draw along the grid lines.")
_THROUGH_CENTRES = "Draw through the centres of cells, moving up, down, left and right."
SOLUTIONS.word("a loop [through cells]", CENTRE_LOOP, _THROUGH_CENTRES)
SOLUTIONS.word("a loop and shading", SHADED_LOOP, f"{_THROUGH_CENTRES} Shade some other cells.")
for _form in Stars(), Tents(), Lamps(), Mines():
    SOLUTIONS.word(f"{_form.noun}s", _form, f"Place {_form.noun}s in some cells.")
SOLUTIONS.word("ships", SHIPS, "Place ships in the grid.")
SOLUTIONS.word("triangles", TRIANGLES, "Fill half of some white cells with a black triangle.")
SOLUTIONS.word(
    "bridges",
    BRIDGES,
    "Join islands with straight bridges, across or down. At most two join the same pair.",
)
SOLUTIONS.word("rays", RAYS, "Draw straight lines up, down, left or right from the numbers.")
SOLUTIONS.word("regions", PARTITION, "Divide the grid into regions.")
SOLUTIONS.word("regions numbered with their size", AREAS, "Divide the grid into regions.")
SOLUTIONS.word("numbers that count their region", TALLIES, "Write numbers in some cells.")
SOLUTIONS.word("letters", LETTERS, "Write the first {letters} letters of the alphabet in cells.")

NUMBERING = Vocabulary[Digits]("numbers", "Which numbers are written")
SOLUTIONS.add("{numbers}", lambda form: form)
SOLUTIONS.add("{numbers} with gaps", partial(replace, gaps=True), "Some cells stay empty.")
_WIDTH = "Fill the cells with numbers from 1 up to the width of the grid"
NUMBERING.word("numbers", DIGITS, f"{_WIDTH}.")
NUMBERING.word(
    "numbers up to their region's size",
    RegionNumbers(),
    "Fill each outlined region with numbers from 1 up to its size.",
)
NUMBERING.word(
    "digits between black cells",
    WhiteDigits(holes=True),
    "Write digits from 1 to 9 in the white cells.",
)


@NUMBERING.phrase("numbers from 1 to {n}", note="Fill the cells with numbers from 1 to {n}.")
def _up_to(scene: None, most: int) -> Digits:
    if not 1 <= most <= MAX_SIDE:
        raise MisfitError(f"the numbers may run to at most {MAX_SIDE}")
    return NumbersUpTo(most)


NUMBERING.add(
    "numbers from 1 to the width less {n}", lambda n: NumbersUpTo(-n), f"{_WIDTH} less {{n}}."
)

CLUES.word("clues", Clues())
CLUES.word("numbers", Clues(Number))
CLUES.word("numbers with arrows", Clues(Count))
CLUES.word("lists of numbers", Clues(Runs))
CLUES.word("arrows", Clues(Arrow))
CLUES.word("white (circles|pearls)", Clues(Mark.WHITE_PEARL))
CLUES.word("black (circles|pearls)", Clues(Mark.BLACK_PEARL))
CLUES.word("numbered circles", Clues(Circle))
CLUES.word("given black cells", Clues(Mark.SHADED))
CLUES.word("[numbered] blocks", Clues(Block))
CLUES.word("towers", Clues(Tower))
CLUES.word("trees", Clues(Plant.TREE))
CLUES.word("crosses", Clues(Cross.EMPTY))
CLUES.word("question marks", Clues(Mark.UNKNOWN))
