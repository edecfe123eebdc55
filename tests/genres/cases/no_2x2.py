from dataclasses import replace

from genres.cave import CAVE
from genres.variants.no_2x2 import NO_SHADED_2X2, NO_UNSHADED_2X2
from tests.genres.cases import Broken, cave

CASES = (
    replace(
        cave.CASES,
        genre=CAVE.varied(NO_SHADED_2X2),
        broken=(Broken(*NO_SHADED_2X2.rules, ". . ./. . .", "# # ./# # ."),),
    ),
    replace(
        cave.CASES,
        genre=CAVE.varied(NO_UNSHADED_2X2),
        broken=(Broken(*NO_UNSHADED_2X2.rules, ". ./. .", ". ./. ."),),
    ),
)
