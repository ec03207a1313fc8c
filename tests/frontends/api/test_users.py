"""A host site says who people are, and what they may do."""

import asyncio

import pytest
from starlette.exceptions import HTTPException

import pyramidkit as pk
from pyramidkit_api import User
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import ANN, BO, CY, hosted, identify, refusal

pytestmark = pytest.mark.anyio


@pytest.fixture
async def api():
    async with hosted(games=GAMES, identify=identify) as api:
        yield api


def socket_of(table, user, **settings):
    return table.socket({}, additional_headers={"X-User": user.name}, **settings)


async def test_a_user_sits_once_under_the_sites_name_and_needs_no_token(api):
    table = await api.table("turns", [])
    answers = await asyncio.gather(*(table.post("/seats", ANN, name="Boris") for _ in range(3)))
    assert [answer.json() for answer in answers] == [{"seat": 0, "token": None}] * 3
    assert refusal(await table.post("/seats", ANN, seat=1)) == (409, "already-seated")
    guest = (await table.post("/seats", name="Guest")).json()["token"]

    assert refusal(await table.play(BO, "count")) == (403, "not-seated")
    assert refusal(await table.post("/rematch", BO)) == (403, "not-seated")
    async with socket_of(table, ANN) as socket:
        state = await socket.next()
        assert (state["seat"], state["seats"][0]["name"]) == (0, "Annika")
        await socket.send(type="play", action="count")
        assert [(await socket.next())["type"] for _ in range(2)] == ["state", "done"]
    assert (await table.play(guest, "count")).is_success
    assert (await table.play(ANN, "count")).is_success
    assert ANN.id not in (await table.get("", guest, include="history,scene")).text


async def test_a_sites_own_bearer_token_is_no_wrong_token(api):
    table = await api.table("turns", [])
    headers = {"X-User": ANN.name, "Authorization": "Bearer of-the-site"}
    assert (await api.post(f"/tables/{table.id}/seats", headers=headers)).json()["seat"] == 0


async def test_the_user_who_made_a_table_is_its_maker_on_any_device(api):
    made = await api.post("/tables", json={"game": "turns"}, headers={"X-User": ANN.name})
    table = api.find(made.json()["id"])
    assert refusal(await table.post("/abandonment", BO)) == (403, "not-maker")
    assert (await table.post("/abandonment", ANN)).is_success


async def test_a_users_sockets_start_again_when_their_seat_changes(api):
    table = await api.table("turns", [])
    for change in (table.post("/seats", ANN), table.request("DELETE", "/seats/0", ANN)):
        async with socket_of(table, ANN) as socket:
            await socket.next()
            await change
            assert await socket.closed() == (4409, "seat-changed", ["closing"])


async def test_a_users_seat_and_wins_come_back_with_them(api):
    table = await api.table("turns", [], options={"goal": 1})
    for user in ANN, BO:
        await table.post("/seats", user)
    await table.play(ANN, "count")
    for seat, user in enumerate((ANN, BO)):
        await table.request("DELETE", f"/seats/{seat}", user)
    for user in BO, ANN:
        await table.post("/seats", user)
    assert [(s["name"], s["wins"]) for s in (await table.state())["seats"]] == [
        ("Annika", 1),
        ("Boris", 0),
    ]


async def test_a_page_that_only_a_star_lets_in_is_nobody():
    async with hosted(games=GAMES, identify=identify, origins=["*", "https://friend.test"]) as api:
        table = await api.table("turns", [])
        await table.post("/seats", ANN)
        for origin, seat in (api.url, 0), ("https://friend.test", 0), ("https://foe.test", None):
            async with socket_of(table, ANN, origin=origin) as socket:
                assert (await socket.next())["seat"] == seat


async def test_the_site_decides_who_may_make_see_watch_and_join():
    rights = {ANN: {"make", "see", "watch", "join"}, BO: {"see", "join"}, CY: {"see", "watch"}}

    def allow(user, deed, table):
        assert (table is None) == (deed == "make")
        return deed in rights.get(user, ())

    async with hosted(games=GAMES, identify=identify, allow=allow) as api:
        assert refusal(await api.post("/tables", json={"game": "turns"})) == (403, "not-allowed")
        made = await api.post("/tables", json={"game": "turns"}, headers={"X-User": ANN.name})
        table = api.find(made.json()["id"])
        for answer in await table.get(), await table.post("/seats"), await table.get("/record"):
            assert refusal(answer) == (404, "unknown-table")
        async with table.socket({}) as socket:
            assert await socket.closed() == (4404, "unknown-table", ["closing"])
        for body in {}, {"bot": "random"}:
            assert refusal(await table.post("/seats", CY, **body)) == (403, "not-allowed")

        await table.post("/seats", ANN)
        async with socket_of(table, BO) as socket:
            assert (await socket.next())["status"] == "waiting"
            await api.app.seat(table.id, User("someone"))
            assert await socket.closed() == (4403, "no-spectators", ["closing"])
        await table.post("/resignation", ANN)
        rights[ANN] = set()  # a seat is always let in
        for path in "", "/record", "/frames/0":
            assert refusal(await table.get(path, BO)) == (403, "no-spectators")
            assert (await table.get(path, CY)).is_success
            assert (await table.get(path, ANN)).is_success


def refusing(*arguments):
    raise HTTPException(401, "log in first")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"identify": lambda connection: "ann"}, (503, "site-error")),
        ({"identify": refusing}, (403, "not-allowed")),
        ({"allow": lambda *arguments: 1 / 0}, (503, "site-error")),
    ],
)
async def test_a_site_that_fails_lets_nobody_in(settings, expected):
    async with hosted(games=GAMES, **settings) as api:
        assert refusal(await api.post("/tables", json={"game": "turns"})) == expected


async def test_a_users_name_is_made_to_fit_and_an_id_is_checked(api):
    table = await api.app.create("turns")
    seated = await api.app.seat(table.id, User("1", "\x1b" + "x" * 50))
    assert seated.seats[0].name == "x" * 40
    for id in 7, "", "a\0b", "x" * 201:
        with pytest.raises(pk.BadInput, match="a user's id is a text"):
            User(id)
