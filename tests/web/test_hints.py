"""The server's side of hints."""

from bot.authoring.proving import freezing
from genres import every_genre
from tests.web.venue import ANN


async def test_none_on_a_ranked_attempt_and_only_so_many_after(venue, call):
    proved = freezing.freeze_example(every_genre()["cave"])
    (puzzle,) = await venue.open(proved)
    link, grid = await venue.start(ANN, puzzle), proved.sheet.fingerprint
    await venue.tutor.catch_up()
    for _ in "open", "closed, with its answers not yet posted":
        assert not (await call(link, "board"))["hints"]
        for name in "hint", "step":
            reply = await call(link, name, grid=grid, marks=[], index=0)
            assert (reply["code"], sorted(reply)) == (409, ["code", "error"])
        venue.close()
        link = await venue.start(ANN, puzzle)

    await venue.post_answers(puzzle)
    link = await venue.start(ANN, puzzle)
    assert (await call(link, "step", index=10**6))["code"] == 200
    assert (await call(link, "hint", grid="another", marks=[]))["code"] == 409
    assert (await call(link, "hint", grid=grid, marks=[[-1, "#"]]))["code"] == 400
    codes = [(await call(link, "hint", grid=grid, marks=[[10**6, "?"]]))["code"] for _ in range(20)]
    assert (codes[0], codes[-1]) == (200, 429)
