"""Sockets and the Python client."""

import asyncio
import json
import socket as sockets

import pytest

import pyramidkit as pk
from pyramidkit_api.client import Server, connect, read_link
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import eventually, hosted, refusal
from tests.frontends.api.relay import relay

pytestmark = pytest.mark.anyio


async def test_the_client_makes_a_table_and_plays_it_out(api):
    server = Server(api.url)
    made = await server.create_table("pyramaze", seed=1, options={"move_limit": 6})
    assert read_link(made["link"]) == (api.url, made["id"])
    table = server.table(made["id"])
    seat = await table.take_seat("Ann")
    await table.take_seat(bot="random")
    async with connect(api.url, made["id"], seat["token"], include=["history"]) as player:
        with pytest.raises(pk.IllegalAction, match="cannot read") as refused:
            await player.play("gibberish")
        assert refused.value.code == "unreadable"
        for text in ("\udcff", "x" * 100_000, ""):
            with pytest.raises(pk.IllegalAction):
                await player.play(text)
        async for state in player.changes():
            if state["outcome"]:
                break
            if state["legal_actions"]:
                await player.play(await player.table.hint())
                assert player.state["view"]["steps"] > state["view"]["steps"]
        steps = (await table.record())["steps"]
        assert [step["action"] for step in player.history] == [step["action"] for step in steps]
        assert player.history[0]["events"][0]["text"].startswith("Ann")
        await player.table.rematch()
        await player.until(lambda state: state["match"] == 2)
        assert player.history == []
    with pytest.raises(pk.PyramidKitError, match="left the table"):
        await player.play("pass")


async def test_the_client_says_what_is_wrong(api):
    table = await api.table()
    with sockets.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{nobody.getsockname()[1]}"
        for url, id, token, code in [
            (api.url, table.id, "wrong", "wrong-token"),
            (api.url, "nothing", None, "unknown-table"),
            (closed, table.id, None, "unreachable"),
        ]:
            with pytest.raises(pk.PyramidKitError) as live:
                async with connect(url, id, token):
                    pass
            with pytest.raises(pk.PyramidKitError) as plain:
                await Server(url).table(id, token).state()
            assert live.value.code == plain.value.code == code


@pytest.mark.parametrize(
    ("link", "url"),
    [
        ("http://host:8000/t/ab12", "http://host:8000"),
        (" <HTTPS://host/games/t/ab12/?from=chat#top>\n", "https://host/games"),
        ("192.168.0.5:8000/t/ab12", "http://192.168.0.5:8000"),
        ("http://host/api/tables/ab12", "http://host"),
    ],
)
def test_links_as_people_paste_them(link, url):
    assert read_link(link) == (url, "ab12")


@pytest.mark.parametrize("link", ["", "http://host:8000", "file:///etc/t/ab12", "ab12"])
def test_what_is_no_link(link):
    with pytest.raises(pk.BadInput):
        read_link(link)


async def test_reconnecting_while_the_old_socket_is_open_and_resending(api):
    table = await api.table()
    hello = {"token": table.tokens[0], "include": ["history"]}
    async with table.socket(hello) as old:
        play = {"type": "play", "action": (await old.next())["legal_actions"][0]["text"], "id": "1"}
        await old.send(**play)
        assert [(await old.next())["type"] for _ in range(2)] == ["state", "done"]
        await table.move()
        async with table.socket(hello | {"match": 1, "since": 1}) as new:
            state = await new.next()
            assert (state["seat"], [step["number"] for step in state["history"]]) == (0, [1])
            await new.send(**play)
            assert await new.next() == {"type": "done", "id": "1"}
    assert (await table.state())["view"]["steps"] == 2


async def test_a_turn_whose_answer_was_lost_is_applied_once():
    async with hosted(games=GAMES) as api, relay(api.port) as link:
        table = await api.table("turns", options={"goal": 9})
        async with table.player(0, link.url, include=["history"]) as player:
            link.down.clear()
            playing = asyncio.create_task(player.play("count"))
            await table.until(lambda state: state["view"]["steps"] == 1)
            await table.play(1, "count")
            link.cut()
            await eventually(lambda: not player.connected)
            link.thaw()
            await playing
            assert [step["seat"] for step in player.history] == [0, 1]
        assert (await table.state())["view"]["table"]["total"] == 2


async def test_a_client_learns_that_its_seat_is_gone(api):
    table = await api.table()
    async with table.player(0) as player:
        await player.table.open_seat(0)
        with pytest.raises(pk.PyramidKitError, match="given up"):
            await player.until(lambda state: False)


async def test_unreadable_messages_are_refused_and_the_socket_lives(api):
    table = await api.table()
    async with table.socket({"token": table.tokens[0], "include": ["svg"]}) as socket:
        wide = (await socket.next())["svg"]
        for text, code in [
            ("{", "bad-json"),
            (b"\xff", "bad-json"),
            ("[" * 30_000, "too-deep"),
            ("[]", "bad-input"),
            ('{"type": "dance"}', "bad-input"),
            ('{"type": "play", "action": 5, "id": "x"}', "bad-input"),
            ('{"type": "hello"}', "hello-first"),
        ]:
            await socket.raw.send(text)
            assert (await socket.next())["code"] == code
        await socket.send(type="resize", width=300)
        assert (await socket.next())["svg"] != wide
    async with table.socket() as socket:
        await socket.send(type="resize", width=300)
        assert (await socket.closed())[:2] == (4400, "hello-first")


async def test_a_client_that_stops_reading_stalls_nobody_and_is_dropped():
    async with hosted({"silence_seconds": 0.1}) as api:
        table = await api.table(seed=1)
        cramped = sockets.socket()
        cramped.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        cramped.connect(("127.0.0.1", api.port))
        async with table.socket(sock=cramped) as deaf:
            deaf.raw.transport.pause_reading()
            hello = {"type": "hello", "token": table.tokens[0], "include": ["svg", "scene"]}
            await deaf.raw.send(json.dumps(hello))
            await eventually(lambda: api.app._service.sockets)
            for _ in range(20):
                await table.move()
            await eventually(lambda: not api.app._service.sockets)
            assert not (await table.state())["seats"][0]["connected"]


async def test_a_scene_is_in_format_1_unless_2_is_asked_for(api):
    table = await api.table(seed=1)
    scene = pk.new_match("pyramaze", seed=1).view(0).scene(["Player 1", "Player 2"])
    routes = Server(api.url).table(table.id, table.tokens[0])
    for asked, expected in ({}, scene.to_dict()), ({"scene_format": 2}, scene.to_dict(format=2)):
        assert (await table.state(0, include="scene", **asked))["scene"] == expected
        assert (await routes.state(include=["scene"], **asked))["scene"] == expected
        async with table.player(0, include=["scene"], **asked) as player:
            assert player.state["scene"] == expected
    async with table.socket({"token": table.tokens[0], "include": ["scene"]}) as socket:
        assert (await socket.next())["scene"] == scene.to_dict()

    await routes.resign()
    for asked, format in ({}, 1), ({"scene_format": 2}, 2):
        frame = (await table.get("/frames/0", include="scene", **asked)).json()
        assert frame["scene"]["format"] == format
        assert ("others_play_on" in frame["scene"]) == (format == 2)

    assert refusal(await table.get(scene_format=3)) == (422, "bad-input")
    with pytest.raises(pk.BadInput, match="scene_format"):
        async with table.player(scene_format=3):
            pass
