"""Nothing leaked."""

import logging

import pytest

from pyramidkit_api._http.routes import routes
from tests.frontends.api.hosting import hosted, refusal

pytestmark = pytest.mark.anyio

EXTRAS = ["history", "scene", "svg"]


async def everything_received(api, other_hand, seat):
    table = await api.table("hivemind", options={"hands": ["W1 G2", other_hand]})
    hello = {"include": EXTRAS} | ({} if seat is None else {"token": table.tokens[seat]})
    async with table.socket(hello) as socket:
        received = [await socket.next()]
        for actor, action in ((1, "ready"), (0, "ready"), (0, "play W1")):
            await table.play(actor, action)
            received.append(await socket.next())
        assert (await table.play(1, "play W1")).is_error  # which nobody else hears of
        for guess in ("K1", "B3"):
            await socket.send(type="play", action=f"play {guess}")
            received += [await socket.next(), (await table.play(seat, f"play {guess}")).text]
        for path in ("", "/record", "/frames/0", "/hint"):
            received.append((await table.get(path, seat, include=",".join(EXTRAS))).text)
    return received


@pytest.mark.parametrize("seat", [0, None])
async def test_two_matches_that_differ_only_in_a_hidden_hand_look_the_same(api, seat):
    one = await everything_received(api, "K1 K2", seat)
    assert one == await everything_received(api, "B3 P1", seat)
    assert one[3]["view"]["table"]["stack"] == ["W1"]


async def test_the_maker_is_a_spectator_and_is_known_to_have_chosen(api):
    table = await api.table("hivemind", seed=987654321)
    state = await table.state(table.maker)
    assert state == await table.state() | {"maker": True}
    assert state["fixed"] == ["seed"]
    assert "987654321" not in (await table.get("", 0)).text


@pytest.mark.parametrize(
    "route", [route for route in routes if "table" in route.takes], ids=lambda r: r.handler.__name__
)
async def test_every_route_with_no_token_a_wrong_one_and_another_tables(api, route):
    table, other = await api.table(), await api.table()
    before = await table.state(0)
    path = route.path.removeprefix("/tables/{id}").format(seat=0, frame=0)
    for token in ("wrong", other.tokens[0], other.maker):
        assert refusal(await table.request(route.method, path, token)) == (401, "wrong-token")
    answer = await table.request(route.method, path)
    if path:
        assert refusal(answer) in [(401, "no-token"), (409, "not-over"), (409, "table-full")]
    else:
        assert answer.json()["seat"] is None
    assert await table.state(0) == before
    table.id = "0" * 24
    assert refusal(await table.request(route.method, path, 0)) == (404, "unknown-table")


async def test_a_socket_with_a_wrong_token_hears_nothing(api):
    table, other = await api.table(), await api.table()
    for token in ("wrong", "", other.tokens[0]):
        async with table.socket({"token": token}) as socket:
            assert await socket.closed() == (4401, "wrong-token", ["closing"])
    async with table.socket(additional_headers={"Authorization": "Bearer wrong"}) as socket:
        assert await socket.closed() == (4401, "wrong-token", ["closing"])
    async with table.socket({}) as socket:
        assert (await socket.next())["seat"] is None
        await socket.send(type="play", action="pass")
        assert (await socket.next())["code"] == "not-seated"
    table.id = "nothing"
    async with table.socket() as socket:
        assert await socket.closed() == (4404, "unknown-table", ["closing"])


async def test_a_seat_that_is_given_up_loses_its_sockets_and_its_hand(api):
    table = await api.table("hivemind", [None])
    async with table.socket({"token": table.tokens[0]}) as socket:
        seen = (await socket.next())["view"]["table"]["hands"][0]
        await table.request("DELETE", "/seats/0", 0)
        assert await socket.closed() == (4401, "wrong-token", ["closing"])
    dealt = set()
    for _ in range(3):  # the same hand once could be chance
        token = (await table.post("/seats")).json()["token"]
        dealt.add(tuple((await table.state(token))["view"]["table"]["hands"][0]))
        await table.request("DELETE", "/seats/0", token)
    assert dealt != {tuple(seen)}


async def test_tokens_are_in_neither_the_store_nor_the_log(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    async with hosted(store=tmp_path / "tables.sqlite") as api:
        table = await api.table()
        await table.move()
        async with table.player(0):
            stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert table.id.encode() in stored
    assert table.id in caplog.text
    assert len(table.id) >= 24
    for token in (*table.tokens, table.maker):
        assert len(token) >= 32
        assert token.encode() not in stored
        assert token not in caplog.text + table.link
    assert (tmp_path / "tables.sqlite").stat().st_mode & 0o077 == 0
