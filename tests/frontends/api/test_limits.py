"""Bad input, and too much of it."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from tests.frontends.api.hosting import eventually, hosted, refusal

pytestmark = pytest.mark.anyio

BAD_TABLES = [
    (b"", 422, "game"),
    (b"{", 400, "JSON"),
    (b"\xff\xfe", 400, "JSON"),
    (b"[]", 422, "object"),
    (b'{"game": "\\ud800"}', 400, "JSON"),
    (b'{"game": "pyramaze", "seed": NaN}', 400, "JSON"),
    (b'{"game": "pyramaze", "seed": 1e999}', 400, "JSON"),
    (b'{"game": "pyramaze", "seed": ' + b"9" * 5000 + b"}", 400, "JSON"),
    (b'{"game": "pyramaze", "seed": ' + b"9" * 100 + b"}", 422, "seed"),
    (b'{"game": "pyramaze", "seed": "7"}', 422, "$.seed"),
    (b'{"game": "pyramaze", "seed": true}', 422, "$.seed"),
    (b'{"game": "pyramaze", "players": 2.0}', 422, "$.players"),
    (b'{"game": "pyramaze", "players": 99}', 422, "players"),
    (b'{"game": "pyramaze", "sede": 7}', 422, "sede"),
    (b'{"game": "hivemind", "options": {"knock": "false"}}', 422, "knock"),
    (b'{"game": "hivemind", "options": {"nock": true}}', 422, "knock"),
    (b'{"game": "pyramaze", "options": {"card": ' + b"[" * 20 + b"]" * 20 + b"}}", 400, "16 deep"),
    (b"[" * 60_000, 400, "16 deep"),
    (b" " * 70_000, 413, "65536 bytes"),
    (b'{"game": "pyramazing"}', 404, "pyramaze"),
]


async def test_bad_bodies_are_refused_by_name(api):
    for body, status, named in BAD_TABLES:
        answer = await api.post("/tables", content=body)
        assert refusal(answer)[0] == status, body[:80]
        assert named in answer.json()["detail"], body[:80]


async def test_a_body_as_windows_saves_it(api):
    body = '{\r\n  "game": "pyramaze"\r\n}\r\n'.encode("utf-8-sig")
    assert (await api.post("/tables", content=body)).status_code == 201


async def test_a_body_of_unannounced_length_is_cut_off(api):
    async def chunks():
        for _ in range(20):
            yield b" " * 4096

    assert refusal(await api.post("/tables", content=chunks())) == (413, "too-large")


async def test_bad_addresses(api):
    table = await api.table()
    for query in ({"since": -1}, {"since": "x"}, {"include": "secrets"}, {"width": "9" * 5000}):
        assert refusal(await table.get(**query)) == (422, "bad-input")
    assert refusal(await table.get("/frames/first")) == (422, "bad-input")
    for id in ("%00", "%ff", "' OR 1=1 --"):
        assert refusal(await api.get(f"/tables/{id}")) == (404, "unknown-table")
    assert refusal(await api.get("/nothing")) == (404, "not-found")
    assert refusal(await api.put("/tables")) == (405, "method-not-allowed")


async def test_a_request_cannot_load_code(api, tmp_path):
    (draft := tmp_path / "draft.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert refusal(await api.post("/tables", json={"game": str(draft)})) == (404, "unknown-game")
    table = await api.table(seats=[])
    assert refusal(await table.post("/seats", bot=str(draft))) == (422, "unknown-bot")
    assert not (tmp_path / "ran").exists()


async def test_names_stay_text(api):
    table = await api.table(seats=[])
    for name in ("x" * 41, "\x1b[2J", "a\nb", "\x9b31m", "a\u202eb"):
        assert refusal(await table.post("/seats", name=name)) == (422, "bad-name")
    names = ["<script>{seat}</script>'); --", "Zoë 👩\u200d🚀 [bold]"]
    table.tokens = [(await table.post("/seats", name=name)).json()["token"] for name in names]
    await table.move()
    state = await table.state(include="svg,history")
    assert [seat["name"] for seat in state["seats"]] == names
    assert names[0] in state["history"][0]["events"][0]["text"]
    assert "<script" not in state["svg"]


async def test_the_rate_of_requests_and_messages():
    async with hosted({"requests_per_second": 2}) as api:
        table = await api.table(seats=[])
        async with table.socket({}) as socket:
            await socket.next()
            await asyncio.gather(*(socket.send(type="pong", n=0) for _ in range(300)))
            assert (await socket.closed())[:2] == (4429, "too-fast")
        answers = await asyncio.gather(*(api.get("/games/x") for _ in range(60)))
        assert (429, "too-fast") in map(refusal, answers)

        async def served():
            return (await table.get()).is_success

        await eventually(served)


async def test_the_size_of_a_message(api):
    async with (await api.table()).socket({}) as socket:
        await socket.raw.send(json.dumps({"type": "play", "action": "x" * 70_000}))
        assert (await socket.closed())[:2] == (4413, "too-large")


@pytest.mark.parametrize("limit", ["sockets", "sockets_per_address"])
async def test_the_number_of_sockets(limit):
    async with hosted({limit: 2}) as api:
        table = await api.table()
        async with table.player(), table.player(), table.socket() as third:
            assert (await third.closed())[:2] == (4429, "too-many-sockets")
        await eventually(lambda: not api.app._service.sockets)
        async with table.player() as player:
            assert player.connected


async def test_the_number_of_tables():
    async with hosted({"tables": 2, "new_tables_per_hour": 4}) as api:
        first, second, third = [await api.table() for _ in range(3)]
        async with first.player(), second.player():
            assert refusal(await third.get()) == (429, "too-many-tables")
            answer = await api.post("/tables", json={"game": "pyramaze"})
            assert "2 tables in use" in answer.text
        answer = await api.post("/tables", json={"game": "pyramaze"})
        assert refusal(answer) == (429, "too-many-tables")
        assert "4 tables an hour" in answer.text


async def test_one_address_can_play_at_200_tables_and_sockets(api):
    tables = [await api.table(seats=[None, None]) for _ in range(200)]
    async with AsyncExitStack() as stack:
        players = [await stack.enter_async_context(table.player(0)) for table in tables]
        await asyncio.gather(*(p.play(p.state["legal_actions"][0]["text"]) for p in players))
        assert [player.state["view"]["steps"] for player in players] == [1] * 200
