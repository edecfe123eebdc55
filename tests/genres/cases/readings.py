"""Each variant of numbers on one genre. test_variants.py tries them on all the others."""

from dataclasses import replace

from genres.cave import CAVE, SIGHT
from genres.variants.cipher import CIPHER
from genres.variants.off_by_one import OFF_BY_ONE
from genres.variants.product import PRODUCT
from tests.genres.cases import Broken, cave

MULTIPLIED = CAVE.varied(PRODUCT)

CASES = (
    replace(
        cave.CASES,
        genre=MULTIPLIED,
        broken=(Broken(MULTIPLIED.rules[-1], "3 ./. .", ". ./. ."),),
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
