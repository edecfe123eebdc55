"""Each variant of numbers on one genre. test_variants.py tries them on all the others."""

from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.variant import every_variant
from tests.genres.cases import Broken, cave

CAVE = find_genre("cave")
SIGHT = CAVE.rules[3]
CIPHER = every_variant()["cipher"]
OFF_BY_ONE = every_variant()["off-by-one"]
PRODUCT = every_variant()["product"]

MULTIPLIED = CAVE.varied(PRODUCT)

CASES = (
    replace(
        cave.CASES,
        genre=MULTIPLIED,
        broken=(Broken(MULTIPLIED.rules[-2], "3 ./. .", ". ./. ."),),
    ),
    replace(
        cave.CASES,
        genre=CAVE.varied(OFF_BY_ONE),
        broken=(Broken(SIGHT, "2 .", ". ."), Broken(SIGHT, "3 .", ". #")),
    ),
    replace(
        cave.CASES,
        genre=CAVE.varied(CIPHER),
        broken=(Broken(SIGHT, "A B", ". ."), Broken(SIGHT, "A A/. .", ". ./. #")),
        clues="1 2 3 A A B B C ?",
    ),
)
