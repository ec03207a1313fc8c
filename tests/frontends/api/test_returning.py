"""A seat belongs to a person."""

import pytest

from tests.frontends.api.hosting import BO, hosted, identify, refusal

pytestmark = pytest.mark.anyio

TOKEN = "a-random-token-of-the-clients-own"


async def table_of(api, *names, **settings):
    """The first is its maker."""
    table = await api.table(seats=[], players=len(names), **settings)
    for name in names:
        taken = await table.post("/seats", None if table.tokens else table.maker, name=name)
        table.tokens.append(taken.json()["token"])
    return table


async def seats(table, *keys):
    return [tuple(seat[key] for key in keys) for seat in (await table.state())["seats"]]


async def test_taking_a_seat_is_safe_to_send_twice(api):
    table = await api.table(seats=[None])
    for _ in range(2):
        assert (await table.post("/seats", token=TOKEN)).json() == {"seat": 1, "token": TOKEN}
    assert (await table.state(TOKEN))["seat"] == 1
    assert refusal(await table.post("/seats", token=TOKEN, seat=0)) == (409, "already-seated")
    assert refusal(await table.post("/seats", token="short")) == (422, "bad-input")


async def test_players_who_return_in_the_other_order_get_their_own_seats_and_wins(api):
    table = await table_of(api, "Ann", "Bo")
    await table.post("/resignation", 0)
    for seat in (0, 1):
        await table.request("DELETE", f"/seats/{seat}", table.maker)
    assert await seats(table, "kept_for", "wins") == [("Ann", 0), ("Bo", 0)]
    assert (await table.post("/seats", name="Bo")).json()["seat"] == 1
    await table.post("/seats", name="Ann")
    # A name is no proof of being the maker.
    assert await seats(table, "name", "wins", "maker") == [("Ann", 0, False), ("Bo", 1, False)]


async def test_a_bot_hands_a_seat_back_but_only_to_its_token(api):
    table = await table_of(api, "Ann", "Bo")
    await table.request("DELETE", "/seats/1", 0)
    await table.post("/seats", bot="random")
    await table.move()
    await table.until(lambda state: state["active_seats"] == [0])
    assert refusal(await table.post("/seats", name="Bo")) == (409, "table-full")
    assert refusal(await table.get("", 1)) == (401, "wrong-token")
    assert (await table.post("/seats", token=table.tokens[1])).json()["seat"] == 1
    state = await table.state(1, include="history", scene_format=2)
    assert (state["seats"][1]["name"], state["seats"][1]["kind"]) == ("Bo", "human")
    assert state["history"][-1]["events"][0]["text"].startswith("Bot 2")


async def test_the_past_keeps_its_names(api):
    table = await table_of(api, "Ann", "Bo")
    await table.move()
    await table.post("/resignation", 1)
    before = await table.state(include="history,scene")
    assert "Ann" in before["scene"]["status"]
    await table.request("DELETE", "/seats/0", 0)
    await table.post("/seats", name="Cy")
    after = await table.state(include="history,scene")
    assert (after["history"], after["scene"]) == (before["history"], before["scene"])
    await table.post("/rematch", 1)
    frame = (await table.get("/frames/1", match=1)).json()
    assert frame["history"][0]["events"][0]["text"].startswith("Ann")
    assert (await table.state(include="scene"))["scene"]["players"][0]["name"] == "Cy"


async def test_the_others_go_on_once_the_maker_has_stayed_away(api, pass_time):
    table = await table_of(api, "Ann", "Bo")
    async with table.player(0):
        pass_time(601)
        assert refusal(await table.request("DELETE", "/seats/0", 1)) == (403, "not-maker")
    await table.until(lambda state: not state["seats"][0]["connected"])
    too_soon = await table.request("DELETE", "/seats/0", 1)
    assert refusal(too_soon) == (403, "not-maker")
    assert "more seconds" in too_soon.json()["detail"]
    pass_time(601)
    assert (await table.request("DELETE", "/seats/0", 1)).is_success
    assert (await table.state())["seat_changes"][0]["by"] == "Bo"
    await table.post("/seats", token=table.tokens[0])
    assert (await table.state(0))["maker"]


async def test_no_player_opens_a_users_seat_or_one_at_a_serious_table(pass_time):
    async with hosted(identify=identify) as api:
        casual, serious = await api.table(seats=[None]), await api.table(serious=True)
        await casual.post("/seats", BO)
        pass_time(601)
        for table in (casual, serious):
            assert refusal(await table.request("DELETE", "/seats/1", 0)) == (403, "not-maker")


async def test_the_table_names_the_guest_who_fixed_a_rematch(api):
    table = await table_of(api, "Ann", "Bo")
    for seat, name in ((0, None), (1, "Bo")):
        await table.post("/resignation", 0)
        await table.post("/rematch", seat, seed=1)
        assert (await table.state())["fixed_by"] == name
    await api.app.erase_name(table.id, "Bo")
    assert (await table.state())["fixed_by"] == "A player"


async def test_names_are_told_apart_and_never_blank(api):
    family = "\U0001f469\u200d\U0001f467"
    for given, shown in (
        (
            ["Kim", "kim", "Ki\u200bm", "\u041aim"],
            ["Kim", "kim (2)", "Ki\u200bm (3)", "\u041aim (4)"],
        ),
        (["\u3164", family, "Player 1"], ["Player 1", family, "Player 1 (2)"]),
    ):
        table = await table_of(api, *given, game="hivemind")
        assert await seats(table, "name") == [(name,) for name in shown]
