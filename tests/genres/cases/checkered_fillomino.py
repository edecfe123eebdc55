from dataclasses import replace

from genres import find_genre
from tests.genres.cases import Broken, fillomino

CHECKERED_FILLOMINO = find_genre("checkered-fillomino")
TWO_COLOURS = CHECKERED_FILLOMINO.rules[4]

CASES = replace(
    fillomino.CASES,
    genre=CHECKERED_FILLOMINO,
    broken=(*fillomino.CASES.broken, Broken(TWO_COLOURS, ". . ./. . .", "3 3 3/1 2 2")),
)
