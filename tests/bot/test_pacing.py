import asyncio

from bot.pacing import Pace


async def test_a_crowd_goes_on_a_few_at_a_time_and_in_order():
    pace, passed, seen = Pace(3), [], [0]

    async def caller(number):
        await pace.turn()
        passed.append(number)

    crowd = asyncio.gather(*map(caller, range(30)))
    while not crowd.done():
        await asyncio.sleep(0)
        assert len(passed) - seen[-1] <= 3
        seen.append(len(passed))
    assert passed == list(range(30))
