"""A seat that leaves loses and looks on, and the table goes on without it."""

import pytest

import pyramidkit as pk
from pyramidkit_api.client import Server
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import Table, eventually, hosted, refusal

pytestmark = pytest.mark.anyio


@pytest.fixture
async def api():
    async with hosted(games=GAMES) as api:
        yield api


async def three(api, game, **options):
    return await api.table(game, [None] * 3, players=3, options=options)


async def leave(table, seat):
    (await table.post("/resignation", seat, play_on=True)).raise_for_status()


async def test_the_others_play_on_only_if_that_is_asked_for(api):
    for body in None, {}, {"play_on": False}, {"why": "it is late"}:
        table = await three(api, "turns")
        await table.request("POST", "/resignation", 0, json=body)
        assert (await table.state())["outcome"]["results"] == ["loss", "win", "win"]

    table = await three(api, "turns", goal=1)
    assert refusal(await table.post("/resignation", 0, play_on="yes")) == (422, "bad-input")
    await Server(api.url).table(table.id, table.tokens[0]).resign(play_on=True)
    state = await table.state(0)
    assert (state["status"], state["view"]["out"], state["active_seats"]) == ("playing", [0], [1])
    assert refusal(await table.play(0, "count")) == (422, "seat-out")
    assert refusal(await table.post("/resignation", 0)) == (422, "seat-out")

    await table.play(1, "count")
    state = await table.state(0)
    assert state["outcome"]["results"] == ["loss", "win", "loss"]
    assert [seat["wins"] for seat in state["seats"]] == [0, 1, 0]
    await table.post("/rematch", 0)
    assert (await table.state())["active_seats"] == [0]


async def test_the_last_one_left_wins(api):
    table = await three(api, "sealed")
    await leave(table, 2)
    await leave(table, 0)
    assert (await table.state())["outcome"]["results"] == ["loss", "win", "loss"]


async def test_bots_finish_a_match_that_was_left_and_it_outlives_the_server(tmp_path):
    async with hosted(store=tmp_path / "tables.db") as api:
        table = await api.table("pyramaze", [None] * 3, players=3, options={"move_limit": 9})
        await table.move()
        await leave(table, 0)
        before = await table.state(0, include="history")
    async with hosted(store=tmp_path / "tables.db") as api:
        again = Table(api, {"id": table.id, "link": table.link, "maker_token": table.maker})
        assert await again.state(table.tokens[0], include="history") == before
        for seat in 1, 2:
            await again.request("DELETE", f"/seats/{seat}", table.maker)
            await again.post("/seats", bot="random")
        state = await again.until(lambda state: state["outcome"])
        assert state["outcome"]["results"][0] == "loss"
        record = (await again.get("/record")).json()
        assert pk.load_match(record).outcome.to_dict() == state["outcome"]


async def test_the_open_seat_of_someone_who_left_holds_nobody_up(api):
    table = await three(api, "race", goal=2)
    await table.start()
    await leave(table, 0)
    await table.request("DELETE", "/seats/0", 0)
    assert (await table.play(1, "count")).is_success
    await table.post("/seats")
    assert (await table.state())["status"] == "playing"

    for seat in 0, 2:
        await table.request("DELETE", f"/seats/{seat}", table.maker)
    state = await table.state(include="scene")
    assert state["scene"]["status"] == "Waiting for 1 more player."
    assert (await table.post("/seats")).json()["seat"] == 2
    assert (await table.state())["active_seats"] == [1, 2]  # are to say that they are ready


async def test_leaving_before_the_start_lets_those_who_are_ready_begin(api):
    table = await three(api, "race")
    for seat in 1, 2:
        await table.play(seat, "ready")
    await leave(table, 0)
    assert (await table.play(1, "count")).is_success


async def test_a_seat_that_is_out_causes_no_pause_and_need_not_end_one(api):
    table = await three(api, "race")
    async with table.player(0) as player:
        await table.start()
        await player.table.resign(play_on=True)
    await eventually(lambda: not api.app._service.cache.tables[table.id].followers)
    assert (await table.play(1, "count")).is_success
    assert not (await table.state())["seats"][0]["away"]

    async with table.player(1):
        pass
    state = await table.until(lambda state: state["status"] == "paused")
    assert state["active_seats"] == [1, 2]


async def test_leaving_ends_a_pause_that_waited_only_for_that_seat(api):
    table = await three(api, "race")
    async with table.player(0):
        await table.start()
    await table.until(lambda state: state["status"] == "paused")
    for seat in 1, 2:
        await table.play(seat, "ready")
    await leave(table, 0)
    assert (await table.play(1, "count")).is_success
