"""Seats that change hands, and tables at which they cannot."""

import pytest

from tests.frontends.api.hosting import refusal

pytestmark = pytest.mark.anyio


async def test_everyone_is_told_when_the_maker_borrows_a_seat(api):
    table = await api.table(seats=[None, None])
    await table.move()
    async with table.player() as watcher:
        assert watcher.state["seat_changes"] == []
        await table.request("DELETE", "/seats/1", table.maker)
        token = (await table.post("/seats", name="Mal")).json()["token"]
        await table.request("DELETE", "/seats/1", token)
        state = await watcher.until(lambda state: len(state["seat_changes"]) == 3)
    assert state["seat_changes"] == [
        {"seat": 1, "what": what, "name": name, "match": 1, "step": 1}
        for what, name in [("removed", "Player 2"), ("taken", "Mal"), ("left", "Mal")]
    ]


@pytest.mark.parametrize("other_is_ready", [False, True])
async def test_the_last_seat_is_dealt_again_if_it_is_left_before_play(api, other_is_ready):
    table, hands = await api.table("hivemind", [None]), set()
    for _ in range(4):  # the same hand twice could be chance
        token = (await table.post("/seats")).json()["token"]
        hands.add(tuple((await table.state(token))["view"]["table"]["hands"][1]))
        if other_is_ready:
            assert (await table.play(0, "ready")).is_success
        await table.request("DELETE", "/seats/1", token)
    assert len(hands) > 1


async def test_a_serious_table_is_played_out(api):
    table, serious = await api.table(seats=[None], serious=True), (403, "serious-table")
    assert refusal(await table.post("/seats", bot="random")) == serious
    assert (await table.request("DELETE", "/seats/0", 0)).is_success  # nothing has begun
    table.tokens = [(await table.post("/seats", by)).json()["token"] for by in (table.maker, None)]
    for answer in (
        await table.get("/hint", 0),
        await table.request("DELETE", "/seats/1", 0),
        await table.request("DELETE", "/seats/1", 1),
        await table.post("/abandonment", 0),
    ):
        assert refusal(answer) == serious
    assert (await table.post("/resignation", 1)).is_success
    assert refusal(await table.post("/rematch", 1, seed=1)) == serious
    assert refusal(await table.post("/rematch", 1, options={"move_limit": 2})) == serious
    assert (await table.post("/rematch", 1)).is_success
    assert (await table.state())["serious"]
    assert (await api.app.end(table.id)).status == "abandoned"  # the site still may


async def test_without_spectators_a_stranger_sees_only_the_wait(api):
    table = await api.table(seats=[None], spectators=False)
    async with table.socket({}) as socket:
        assert (await socket.next())["spectators"] is False
        await table.post("/seats")
        assert await socket.closed() == (4403, "no-spectators", ["closing"])
    async with table.socket({}) as socket:
        assert await socket.closed() == (4403, "no-spectators", ["closing"])
    await table.post("/resignation", 0)
    for path in "", "/record", "/frames/0":
        assert refusal(await table.get(path)) == (403, "no-spectators")
        assert (await table.get(path, 0)).is_success
