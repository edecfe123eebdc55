"""A verdict stays with the grid that was sent, and each go in practice has a board of its own."""

import pytest

from bot.core.times import SECOND
from tests.web.venue import ANN, example

CAVE, SOLUTION = example("cave")


@pytest.fixture
async def cave(venue):
    return (await venue.open(CAVE))[0]


async def solve(call, link):
    grid = (await call(link, "board"))["grid"]
    return grid, await call(link, "submit", grid=grid, marks=SOLUTION)


async def test_a_solved_board_opens_with_its_verdict_and_the_grid_that_earned_it(venue, cave, call):
    link = await venue.start(ANN, cave)
    venue.wait(30)
    _, sent = await solve(call, link)
    opened = await call(link, "board")
    assert opened["verdict"] == sent["verdict"]
    assert "rank 1 of 1" in str(sent["verdict"])
    [(_, move)] = opened["work"]["moves"]
    assert move == {"=": "1"} | {f"={spot}": text for spot, text in SOLUTION.items()}


async def test_a_solve_in_practice_stays_even_with_nothing_saved(venue, cave, call):
    venue.close()
    link = await venue.start(ANN, cave)
    venue.wait(30)
    grid, sent = await solve(call, link)
    venue.wait(30)
    assert (await call(link, "save", grid=grid, after=0, moves=[[1, {}]]))["code"] == 200
    opened, again = await call(link, "board"), (await solve(call, link))[1]
    for reply in sent, opened, again:
        assert (reply["status"]["solved"], reply["status"]["ms"]) == (True, 30 * SECOND)
        assert reply["verdict"] == sent["verdict"]


async def test_each_go_in_practice_starts_blank_and_takes_no_earlier_grid(venue, cave, call):
    link = await venue.start(ANN, cave)
    for _ in "after the ranked solve", "after one in practice":
        grid, _ = await solve(call, link)
        venue.close()
        link = await venue.start(ANN, cave)
        opened = await call(link, "board")
        assert (opened["work"]["moves"], opened["status"]["solved"]) == ([], False)
        assert "afresh" in (await call(link, "submit", grid=grid, marks=SOLUTION))["error"]


async def test_start_keeps_the_work_of_a_go_that_is_under_way(venue, cave, call):
    venue.close()
    link = await venue.start(ANN, cave)
    await call(link, "save", grid=(await call(link, "board"))["grid"], after=0, moves=[[1, {}]])
    venue.wait(30)
    assert (await call(await venue.start(ANN, cave), "board"))["work"]["moves"] == [[1, {}]]
