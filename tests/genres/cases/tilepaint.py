from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.dressing import with_outside
from tests.genres.rooms import in_rooms
from tests.genres.shadings import SMALL

TILEPAINT = find_genre("tilepaint")
TILES, COUNT = TILEPAINT.rules


CASES = Cases(
    TILEPAINT,
    broken=(
        Broken(TILES, None, "# .", "A A"),
        Broken(COUNT, None, "# .", "A B", parts={"outside": {"top": "1 1", "left": "."}}),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    start=in_rooms(TILEPAINT),
    dress=with_outside,
)
