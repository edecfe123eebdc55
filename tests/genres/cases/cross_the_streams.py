from genres import find_genre
from genres.kit.declaring.parts.line_runs import ANY_RUNS
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL, with_runs

CROSS_THE_STREAMS = find_genre("cross-the-streams")
CONNECTED, NO_POOL, RUNS = CROSS_THE_STREAMS.rules
start, dress = with_runs(CROSS_THE_STREAMS, (None, ANY_RUNS))

CASES = Cases(
    CROSS_THE_STREAMS,
    broken=(
        Broken(CONNECTED, None, "# . #", parts={"outside": {"top": ". . .", "left": "."}}),
        Broken(NO_POOL, None, "# #/# #", parts={"outside": {"top": ". .", "left": ". ."}}),
        Broken(RUNS, None, "# # .", parts={"outside": {"top": ". . .", "left": "*,1,*"}}),
        Broken(RUNS, None, ". .", parts={"outside": {"top": ". .", "left": "?,*"}}),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    start=start,
    dress=dress,
)
