import asyncio

from bot.discord_ui.delivery.pace import Pace


async def test_the_most_urgent_goes_first_and_equals_keep_their_order():
    pace, order = Pace(1000), []

    async def request(name, urgency):
        await pace.turn(urgency)
        order.append(name)

    await asyncio.gather(*map(request, "abcde", (5, 3, 1, 3, 0)))
    assert "".join(order) == "aecbd"


async def test_a_second_request_waits_for_its_turn():
    pace = Pace(0.001)
    turns = [asyncio.create_task(pace.turn(0)) for _ in range(2)]
    done, [waiting] = await asyncio.wait(turns, timeout=0.05)
    waiting.cancel()
    assert done == {turns[0]}


async def test_a_request_that_is_given_up_holds_up_none():
    pace = Pace(1000)
    first, given_up, last = (asyncio.create_task(pace.turn(0)) for _ in range(3))
    await asyncio.sleep(0)
    given_up.cancel()
    _, waiting = await asyncio.wait([first, last], timeout=30)
    assert not waiting
