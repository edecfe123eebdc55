from dataclasses import replace

from genres.checkered_fillomino import CHECKERED_FILLOMINO, TWO_COLOURS
from tests.genres.cases import Broken, fillomino

CASES = replace(
    fillomino.CASES,
    genre=CHECKERED_FILLOMINO,
    broken=(*fillomino.CASES.broken, Broken(TWO_COLOURS, ". . ./. . .", "3 3 3/1 2 2")),
)
