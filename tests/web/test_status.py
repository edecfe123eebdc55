"""What stands round the grid: a round's clock and tabs, verdicts' words, and the standings."""

from bot.core.playing import answering
from bot.core.record import rulings
from bot.core.times import HOUR, MINUTE
from tests.web.venue import ANN, example

(CAVE, SOLUTION), (MASYU, LOOP), (TAPA, _) = map(example, ["cave", "masyu", "tapa"])


async def test_a_round_counts_every_puzzles_penalties_on_its_clock_and_in_its_table(venue, call):
    cave, masyu, tapa = await venue.open(CAVE, MASYU, TAPA, limit=HOUR)
    link = await venue.start(ANN, cave)
    for puzzle in masyu, tapa:
        await venue.ask(ANN, answering.answer, puzzle.id, "1,1")
    await venue.rule(tapa, rulings.Void())
    status = (await call(link, "submit", grid=CAVE.sheet.fingerprint, marks=SOLUTION))["status"]
    assert (status["penalty"], status["changes"]) == (MINUTE, venue.now() + HOUR)
    tabs = [(tab["counts"], tab["open"]) for tab in status["round"]]
    assert tabs == [(True, False), (False, True), (False, False)]
    [row] = (await call(status["links"]["Standings"], "standings"))["rows"]
    assert row["cells"][1:] == ["1:00", "0:00", "– (1 wrong)", ""]


async def test_a_loose_end_is_pointed_at_and_a_wrong_grid_never(venue, call):
    (masyu,) = await venue.open(MASYU)
    link, grid = await venue.start(ANN, masyu), MASYU.sheet.fingerprint
    side = min(LOOP)
    loose = await call(link, "submit", grid=grid, marks=LOOP | {side: "."})
    assert loose["verdict"]["spots"] == [side - 1, side + 1]
    width = 2 * 5 + 1
    square = dict.fromkeys([width + 2, 2 * width + 1, 2 * width + 3, 3 * width + 2], "1")
    wrong = (await call(link, "submit", grid=grid, marks=square))["verdict"]
    assert (wrong["outcome"], wrong["spots"]) == ("wrong", [])


async def test_a_link_whose_path_is_cut_says_what_to_do(venue, session):
    async with session.get(f"{venue.passes.url}/boa") as reply:
        assert (reply.status, "not complete" in await reply.text()) == (404, True)
