from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.variant import every_variant
from tests.genres.cases import Broken, cave

CAVE = find_genre("cave")
NO_SHADED_2X2 = every_variant()["no-shaded-2x2"]
NO_UNSHADED_2X2 = every_variant()["no-unshaded-2x2"]

CASES = (
    replace(
        cave.CASES,
        genre=CAVE.varied(NO_SHADED_2X2),
        broken=(Broken(CAVE.varied(NO_SHADED_2X2).rules[-1], ". . ./. . .", "# # ./# # ."),),
    ),
    replace(
        cave.CASES,
        genre=CAVE.varied(NO_UNSHADED_2X2),
        broken=(Broken(CAVE.varied(NO_UNSHADED_2X2).rules[-1], ". ./. .", ". ./. ."),),
    ),
)
