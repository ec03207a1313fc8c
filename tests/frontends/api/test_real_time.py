"""Fair order, pauses and deadlines. How often the order is fair is the benchmark's question."""

import asyncio
from time import monotonic

import pytest

import pyramidkit as pk
from pyramidkit_api._http import pings
from pyramidkit_api._tables import jobs
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import DEAL, eventually, hosted, refusal
from tests.frontends.api.relay import relay

pytestmark = pytest.mark.anyio


def status(wanted):
    return lambda state: state["status"] == wanted


async def test_a_far_play_overtakes_a_held_one_which_nobody_has_seen(api, monkeypatch):
    table = await api.table("hivemind", options=DEAL)
    async with relay(api.port, 0.1) as link, table.player(0, link.url) as far:
        await table.start()
        queue = api.app._service.cache.tables[table.id].jobs
        now = monotonic()  # from here on, the queue's clock moves only when the test says
        monkeypatch.setattr(jobs, "monotonic", lambda: now)
        now += 1
        near = asyncio.create_task(table.play(1, "play W2"))
        await eventually(lambda: queue.held.due)
        assert (await table.state(1))["view"]["table"]["stack"] == []
        now += 0.030  # so it was made at least 20 ms before the other
        await far.play("play W1")
        assert not near.done()
        now += 0.121
        assert (await near).is_success
        state = await table.state()
        assert (state["view"]["table"]["stack"], state["outcome"]) == (["W1", "W2"], None)


async def test_a_turn_is_never_held(api, monkeypatch):
    table = await api.table()
    monkeypatch.setattr(jobs, "monotonic", lambda: 0)
    async with relay(api.port, 0.1) as link, table.player(1, link.url), table.player(0) as near:
        await near.play(near.state["legal_actions"][0]["text"])
        assert near.state["view"]["steps"] == 1


async def test_a_lost_seat_pauses_the_table_until_it_is_back_and_all_are_ready(api):
    table = await api.table("hivemind", options=DEAL)
    async with (
        relay(api.port) as link,
        table.player(0, link.url) as ann,
        table.player(1, include=["scene"]) as bo,
    ):
        await table.start()
        link.freeze()
        lost = asyncio.create_task(ann.play("play W1"))
        await asyncio.sleep(0)
        link.cut()
        with pytest.raises(pk.IllegalAction) as dropped:
            await lost
        assert dropped.value.code == "not-delivered"

        state = await bo.until(status("paused"))
        assert [seat["away"] for seat in state["seats"]] == [True, False]
        assert state["scene"]["status"] == "Paused. Not connected: Player 1."
        assert state["legal_actions"] == [{"text": "ready"}]
        assert [choice["text"] for choice in state["scene"]["choices"]] == ["ready"]
        await bo.play("ready")
        assert refusal(await table.play(1, "play W2")) == (409, "paused")

        link.thaw()
        state = await ann.until(status("paused"))
        assert state["active_seats"] == [0]
        await ann.play("ready")
        state = await bo.until(status("playing"))
        assert state["view"]["table"]["stack"] == []
        await ann.play("play W1")


async def test_a_silent_seat_pauses_the_table_and_its_stuck_play_is_never_made():
    async with hosted({"silence_seconds": 1.2}) as api:
        table = await api.table("hivemind", options=DEAL)
        await table.start()
        async with table.socket({"token": table.tokens[0]}) as socket:
            await socket.next()
            socket.raw.transport.pause_reading()
            await table.until(status("paused"))
            await socket.send(type="play", action="play W1")
            socket.raw.transport.resume_reading()
            assert (await socket.closed())[:2] == (4408, "silent")
        await table.start()
        state = await table.state()
        assert (state["status"], state["view"]["table"]["stack"]) == ("playing", [])


async def test_a_play_that_was_stuck_for_a_while_is_refused_and_pauses_the_table(api, monkeypatch):
    table = await api.table("hivemind", options=DEAL)
    async with table.player(0) as player:
        await table.start()
        with monkeypatch.context() as later:
            later.setattr(pings, "monotonic", lambda: monotonic() + 700)
            with pytest.raises(pk.IllegalAction) as refused:
                await player.play("play W1")
        assert refused.value.code == "late"
        assert player.state["status"] == "paused"
        await table.start()
        await player.play("play W1")


async def test_spectators_second_sockets_and_plain_http_cause_no_pause(api):
    table = await api.table("hivemind", options=DEAL)
    async with table.player(0) as player:
        await table.start()
        async with table.player(), table.player(0):
            pass
        await eventually(lambda: api.app._service.sockets.total() == 1)
        await player.play("play W1")
        assert (await table.play(1, "play W2")).is_success


async def test_a_match_that_starts_without_someone_starts_paused(api):
    table = await api.table("hivemind", options=DEAL)
    async with table.player(0) as player:
        await player.play("ready")
    await table.until(lambda state: state["seats"][0]["away"])
    await table.play(1, "ready")
    assert (await table.state())["status"] == "paused"


async def test_a_lost_seat_goes_to_a_new_device_or_a_bot(api):
    table = await api.table("hivemind", options=DEAL)
    async with table.player(0):
        await table.start()
    await table.until(status("paused"))
    await table.request("DELETE", "/seats/0", table.maker)
    table.tokens[0] = (await table.post("/seats")).json()["token"]
    state = await table.state(0)
    assert (state["status"], state["view"]["table"]["hands"][0]) == ("paused", ["W1", "K1"])
    await table.request("DELETE", "/seats/0", table.maker)
    await table.post("/seats", bot="random")
    await table.play(1, "ready")
    await table.until(lambda state: state["view"]["table"]["stack"])


async def test_a_deadline_passes_with_nobody_acting():
    async with hosted(games=GAMES) as api:
        table = await api.table("race", options={"time_limit": 0.05})
        await table.start()
        assert (await table.until(status("over")))["outcome"]["reason"] == "time-limit"


async def test_no_time_passes_in_a_pause(monkeypatch):
    async with hosted(games=GAMES) as api:
        table = await api.table("race", options={"time_limit": 1000})
        async with table.player(0):
            await table.start()
        await table.until(status("paused"))
        for module in ("jobs", "served", "driver"):
            clock = f"pyramidkit_api._tables.{module}.monotonic"
            monkeypatch.setattr(clock, lambda: monotonic() + 5000)
        await table.start()
        assert (await table.play(0, "count")).is_success
        assert (await table.state())["outcome"] is None
