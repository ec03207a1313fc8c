"""Taking a move back, and the pace of bots."""

from time import monotonic

import pytest

from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import hosted, refusal

pytestmark = pytest.mark.anyio


async def answer(table, seat, agree):
    return await table.post("/take-back/answer", seat, agree=agree)


async def test_a_move_is_taken_back_once_all_agree_and_every_process_knows(sql_store):
    async with hosted(games=GAMES, store=sql_store) as api:
        table = await api.table("turns", [None] * 3, players=3, options={"goal": 9})
        for seat in (0, 1, 2):
            await table.play(seat, "count")
        for _ in range(2):
            assert (await table.post("/take-back", 1)).is_success
        assert refusal(await table.post("/take-back", 0)) == (409, "already-asked")
        await answer(table, 0, True)
    async with hosted(games=GAMES, store=sql_store) as api:
        table = table.via(api)
        asked = {"seat": 1, "waiting_for": [2], "declined": False}
        assert (await table.state())["take_back"] == asked
        await answer(table, 2, True)
        await table.play(1, "count")
        before = await table.state(include="history")
    async with hosted(games=GAMES, store=sql_store) as api:
        assert await table.via(api).state(include="history") == before
    assert (before["view"]["table"]["total"], before["take_back"]) == (2, None)
    assert (before["match"], before["taken_back"]) == (2, [{"match": 1, "steps": 1}])


async def test_a_bot_agrees_and_a_client_that_knows_nothing_of_it_has_the_true_history(api):
    table = await api.table(seats=[None, "random"])
    async with table.player(0, include=["history"]) as ann:
        for steps in (2, 4):
            await table.move()
            await ann.until(lambda state, steps=steps: state["view"]["steps"] == steps)
        assert (await table.post("/take-back", 0, match=1)).is_success
        assert refusal(await table.post("/take-back", 0, match=1)) == (409, "match-over")
        await ann.until(lambda state: state["view"]["steps"] == 2)
        assert ann.history == (await table.state(0, include="history"))["history"]
    for path in ("/record", "/frames/0"):  # they would give away the secrets of the match
        assert refusal(await table.get(path, match=1)) == (404, "unknown-match")


async def test_it_can_be_declined_or_withdrawn_and_lapses_with_a_move(api):
    table = await api.table()
    assert refusal(await table.post("/take-back", 0)) == (422, "cannot-undo")
    await table.move()
    await table.post("/take-back", 0)
    await answer(table, 0, False)
    assert refusal(await answer(table, 1, True)) == (409, "not-asked")
    await table.post("/take-back", 0)
    await answer(table, 1, False)
    assert refusal(await table.post("/take-back", 0)) == (409, "declined")
    await table.move()
    await table.post("/take-back", 1)
    await table.move()
    assert refusal(await answer(table, 0, True)) == (409, "not-asked")


async def test_never_at_a_serious_table_in_real_time_or_across_a_leaving():
    async with hosted(games=GAMES) as api:
        serious, race = await api.table("turns", serious=True), await api.table("race")
        three = await api.table("turns", [None] * 3, players=3)
        await race.start()
        for table in (serious, race, three):
            await table.play(0, "count")
        await three.post("/resignation", 2, play_on=True)
        assert refusal(await serious.post("/take-back", 0)) == (403, "serious-table")
        for table in (race, three):
            assert refusal(await table.post("/take-back", 0)) == (422, "cannot-undo")


async def test_a_chess_clock_is_not_wound_up_again(api, pass_time):
    table = await api.table(clock={"total_seconds": 1000})
    pass_time(300)
    await table.move()
    await table.post("/take-back", 0)
    await answer(table, 1, True)
    state = await table.state()
    assert state["active_seats"] == [0]
    assert state["seats"][0]["seconds_left"] <= 700


async def test_bots_keep_a_pace_while_a_person_is_connected():
    async with hosted({"pace_seconds": 0.5}) as api:
        table = await api.table(seats=[None, "random"])
        async with table.player(0) as ann:
            for steps in (2, 4):
                start = monotonic()
                await table.move()
                await ann.until(lambda state, steps=steps: state["view"]["steps"] == steps)
                assert monotonic() - start >= 0.49
    async with hosted({"pace_seconds": 600}) as api:
        table = await api.table(seats=["random", "random"])
        await table.until(lambda state: state["view"]["steps"] > 2)
