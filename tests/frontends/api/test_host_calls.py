"""A host site uses its tables from Python, and hears what happens at them."""

import asyncio
import threading
from datetime import timedelta
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit_api import Clock
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import (
    ANN,
    BO,
    CY,
    eventually,
    hosted,
    identify,
    lenient_app,
    refusal,
)
from tests.frontends.api.stores import HostStore

pytestmark = pytest.mark.anyio

AT_ONCE = timedelta(0)


def club(store=None):
    return lenient_app(games=GAMES, store=store, identify=identify)


async def seated(app, game="turns", users=(ANN, BO), **settings):
    table = await app.create(game, **settings)
    for user in users:
        table = await app.seat(table.id, user)
    return table


async def test_make_seat_list_read_and_end(sql_store):
    async with hosted(app=(app := club(sql_store))) as api:
        first = await seated(app, clock=Clock(move_seconds=86_400))
        second = await seated(app, users=[BO, CY], maker=ANN)
        assert [seat.user for seat in first.seats] == [ANN.id, BO.id]
        assert abs(first.deadline - first.changed - timedelta(days=1)) < timedelta(seconds=1)
        assert await app.list(ANN.id) == [second, first]
        assert await app.list(CY.id) == await app.list(limit=1) == [second]
        assert await app.list(offset=1) == [first]
        assert [table.waits_for(BO.id) for table in await app.list(BO.id)] == [True, False]

        await api.find(first.id).play(ANN, "count")
        assert (await app.get(first.id)).waits_for(BO.id)
        assert pk.load_match(await app.record(first.id), GAMES[0]).steps == 1
        ended = await app.end(first.id, loser=1)
        assert ended.outcome.winners == (0,)
        assert await app.list(finished=True) == [ended]
        assert await app.list(BO.id, finished=False) == [second]

        await api.find(second.id).request("DELETE", "/seats/1", CY)
        assert await app.list(CY.id) == []


async def test_mistakes_in_calls_are_named():
    table = await seated(app := club())
    for call, cause in [
        (lambda: app.create("chess"), "unknown game"),
        (lambda: app.create("turns", clock={"move_seconds": 5}), "type Clock"),
        (lambda: app.seat(table.id), "either a user or a bot"),
        (lambda: app.seat(table.id, "ann"), "type User"),
        (lambda: app.seat(table.id, CY), "every seat"),
        (lambda: app.get("nothing"), "no such table"),
        (lambda: app.delete("nothing"), "no such table"),
        (lambda: app.end(table.id, loser=5), "no such seat"),
        (lambda: app.list(ANN), "a user's id"),
        (lambda: app.list(limit=-1), "whole numbers"),
        (lambda: app.expire(finished=30), "timedelta"),
        (lambda: club(HostStore()).list(), "three methods cannot list"),
    ]:
        with pytest.raises(pk.PyramidKitError, match=cause):
            await call()


async def test_the_server_follows_a_program_that_runs_beside_it(sql_store):
    async with hosted(app=club(sql_store)) as api:

        async def command():
            beside = club(sql_store)
            table = await beside.create("turns")
            await beside.seat(table.id, ANN)
            return (await beside.seat(table.id, BO)).id

        table = api.find(await asyncio.to_thread(asyncio.run, command()))
        async with table.player() as watcher:
            await club(sql_store).end(table.id)
            await watcher.until(lambda state: state["status"] == "abandoned")


@pytest.mark.parametrize("store", [lambda: None, HostStore], ids=["sqlite", "own"])
async def test_a_listener_hears_seats_moves_turns_and_results_in_order(store):
    app, heard = club(store()), []
    app.listen("all")(heard.append)
    async with hosted(app=app) as api:
        table = api.find((await seated(app, options={"goal": 2})).id)
        for user in ANN, BO:
            await table.play(user, "count")
        await table.post("/rematch", ANN)
        await app.end(table.id)
        await eventually(lambda: len(heard) == 9)
    assert [(event.kind, event.user, event.action, event.match) for event in heard] == [
        ("seat", ANN.id, None, 1),
        ("seat", BO.id, None, 1),
        ("turn", ANN.id, None, 1),
        ("move", ANN.id, "count", 1),
        ("turn", BO.id, None, 1),
        ("move", BO.id, "count", 1),
        ("result", None, None, 1),
        ("turn", ANN.id, None, 2),
        ("abandonment", None, None, 2),
    ]
    assert (heard[6].outcome.winners, heard[6].users) == ((1,), (ANN.id, BO.id))
    assert [event.number - heard[0].number for event in heard] == list(range(9))


async def test_a_listener_hears_of_a_move_that_is_taken_back():
    app, heard = club(None), []
    app.listen("all")(heard.append)
    async with hosted(app=app) as api:
        table = api.find((await seated(app)).id)
        await table.play(ANN, "count")
        await table.post("/take-back", ANN)
        await table.post("/take-back/answer", BO, agree=True)
        await eventually(lambda: len(heard) == 7)
    assert [(event.kind, event.user, event.match) for event in heard[-2:]] == [
        ("take-back", None, 2),
        ("turn", ANN.id, 2),
    ]


async def test_a_listener_hears_no_sealed_choice_and_each_new_round():
    app, heard = club(), []
    app.listen("all")(heard.append)
    async with hosted(app=app) as api:
        table = api.find((await seated(app, "sealed")).id)
        for user in ANN, BO:
            await table.play(user, "count")
        await eventually(lambda: len(heard) == 8)
    assert (heard[4].kind, heard[4].action) == ("move", None)
    assert [event.seat for event in heard if event.kind == "turn"] == [0, 1, 0, 1]


async def test_a_listener_that_hangs_or_fails_holds_up_only_itself(caplog):
    app, gate, tried, heard = club(), threading.Event(), [], []
    app.listen("hangs")(lambda event: gate.wait(60))
    app.listen("works")(heard.append)

    @app.listen("fails")
    async def fails(event):
        tried.append(event)
        if len(tried) == 2:
            raise SystemExit("no mail today")

    async with hosted(app=app) as api:
        await api.find((await seated(app)).id).play(ANN, "count")
        await eventually(lambda: len(heard) == 5 and len(tried) == 6)
        gate.set()
    assert tried == [*heard[:2], *heard[1:]]
    assert "The listener fails failed" in caplog.text


async def test_a_listener_catches_up_with_what_happened_while_its_site_was_down(sql_store):
    app, heard = club(sql_store), []

    @app.listen("ladder")
    async def ladder(event):
        heard.append(event.kind)

    async with app.lifespan():
        table = await seated(app)
        await eventually(lambda: len(heard) == 3)
    await club(sql_store).end(table.id, loser=0)
    async with app.lifespan():
        await eventually(lambda: "result" in heard)
    assert heard == ["seat", "seat", "turn", "result"]


async def test_a_deleted_table_is_gone_for_everyone(sql_store):
    async with hosted(app=(app := club(sql_store))) as api:
        table, other = [api.find((await seated(app)).id) for _ in range(2)]
        async with table.socket({}) as socket:
            await socket.next()
            await club(sql_store).delete(table.id)
            assert refusal(await table.play(ANN, "count")) == (404, "unknown-table")
            assert (await socket.closed())[:2] == (4404, "unknown-table")
        assert [each.id for each in await app.list(ANN.id)] == [other.id]


async def test_only_what_is_asked_for_expires(sql_store):
    async with hosted(app=(app := club(sql_store))) as api:
        new, played, over, again = [(await seated(app)).id for _ in range(4)]
        timed = await seated(app, clock=Clock(move_seconds=86_400))
        await api.find(played).play(ANN, "count")
        for table in over, again:
            await app.end(table, loser=0)
        await api.find(again).post("/rematch", ANN)
        assert await app.expire() == await app.expire(unplayed=timedelta(days=1)) == []
        assert await app.expire(unplayed=AT_ONCE) == [new]
        assert await app.expire(finished=AT_ONCE) == [over, again]
        assert {table.id for table in await app.list()} == {played, timed.id}


async def test_an_erased_person_is_nowhere_and_the_match_goes_on(sql_store):
    async with hosted(app=(app := club(sql_store))) as api:
        table, left = [api.find((await seated(app, maker=ANN)).id) for _ in range(2)]
        await table.play(ANN, "count")
        await left.request("DELETE", "/seats/0", ANN)
        await left.post("/seats", name="Guesty")
        async with table.player() as watcher:
            assert await lenient_app(store=sql_store).erase(ANN.id) == 2  # which lacks the game
            await watcher.until(lambda state: state["seats"][0]["name"] == "Player 1")
        assert [await app.erase_name(left.id, "Guesty") for _ in range(2)] == [True, False]
        assert (await table.play(BO, "count")).is_success
        assert refusal(await table.play(ANN, "count")) == (403, "not-seated")
        assert (await app.list(ANN.id), len(await app.list(BO.id))) == ([], 2)

        ask = app._store.database.run
        stored = repr([ask(f"SELECT * FROM {name}") for name in ("entries", "tables", "members")])
    if "://" not in sql_store:
        stored += Path(sql_store).read_bytes().decode("latin-1")
    assert [word in stored for word in (ANN.id, ANN.name, "Guesty")] == [False] * 3
    assert BO.name in stored
