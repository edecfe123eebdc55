from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL, with_runs

CORAL = find_genre("coral")
CONNECTED, NO_POOL, EDGE, RUNS = CORAL.rules
start, dress = with_runs(CORAL, (None,))

CASES = Cases(
    CORAL,
    broken=(
        Broken(CONNECTED, None, "# . #", parts={"outside": {"top": ". . .", "left": "."}}),
        Broken(NO_POOL, None, "# #/# #", parts={"outside": {"top": ". .", "left": ". ."}}),
        Broken(
            EDGE, None, "# # #/# . #/# # #", parts={"outside": {"top": ". . .", "left": ". . ."}}
        ),
        Broken(RUNS, None, "# # .", parts={"outside": {"top": ". . .", "left": "1"}}),
        Broken(RUNS, None, "# # .", parts={"outside": {"top": ". . .", "left": "?,?"}}),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    start=start,
    dress=dress,
)
