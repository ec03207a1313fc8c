"""What people can do at a table, by plain HTTP."""

import asyncio

import pytest

import pyramidkit as pk
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import DEAL, hosted, refusal

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("name", pk.games())
async def test_every_game_is_served_as_the_engine_plays_it(api, name):
    (listed,) = [g for g in (await api.get("/games")).json()["games"] if g["name"] == name]
    assert listed["options"] == pk.games()[name].options_class.schema()
    assert listed.items() >= pk.games()[name].facts.to_dict().items()
    details = (await api.get(f"/games/{name}")).json()
    assert details["rules_html"]
    assert details["how_to_play_html"]
    assert (await api.get(f"/games/{name}/preview.svg")).text.startswith("<svg")

    twin = pk.new_match(name, seed=5)
    table = await api.table(name, [None] * twin.players, seed=5)
    for _ in range(4):
        if twin.outcome is None:
            twin.play(*await table.move())
    names = [f"Player {seat + 1}" for seat in range(twin.players)]
    for seat in (*range(twin.players), None):
        state = await table.state(seat, include="scene,svg")
        assert state["view"] == twin.view(seat).to_dict()
        assert state["scene"] == twin.view(seat).scene(names).to_dict()
        assert state["svg"].startswith("<svg")


async def test_play_begins_when_every_seat_is_taken(api):
    table = await api.table(seats=[None])
    state = await table.state(0, include="scene")
    assert (state["status"], state["active_seats"], state["legal_actions"]) == ("waiting", [], [])
    assert state["scene"]["status"] == "Waiting for 1 more player."
    assert refusal(await table.play(0, state["view"]["legal_actions"][0])) == (409, "waiting")
    assert refusal(await table.post("/seats", seat=0)) == (409, "seat-taken")
    for seat in (2, -1):
        assert refusal(await table.post("/seats", seat=seat)) == (422, "no-such-seat")
    assert refusal(await table.post("/seats", bot="randon")) == (422, "unknown-bot")
    assert (await table.post("/seats", name=" Bo ")).json()["seat"] == 1
    state = await table.state()
    assert (state["status"], state["seats"][1]["name"]) == ("playing", "Bo")


async def test_more_joiners_than_seats_all_at_once(api):
    table = await api.table("hivemind", [], players=4)
    answers = await asyncio.gather(*(table.post("/seats") for _ in range(12)))
    assert sorted(a.json()["seat"] for a in answers if a.is_success) == [0, 1, 2, 3]
    assert [refusal(a) for a in answers if a.is_error] == [(409, "table-full")] * 8


@pytest.mark.parametrize("game", ["turns", "sealed", "race"])
async def test_all_seats_act_at_once(game):
    async with hosted(games=GAMES) as api:
        table = await api.table(game, [None] * 4, players=4, options={"goal": 4})
        if game == "race":
            await table.start()
        applied = []
        while (await table.state())["outcome"] is None:
            seats = [0, 1, 2, 3] * 2
            answers = await asyncio.gather(*(table.play(seat, "count") for seat in seats))
            applied += [
                seat for seat, answer in zip(seats, answers, strict=True) if answer.is_success
            ]
            codes = {refusal(answer)[1] for answer in answers if answer.is_error}
            assert codes <= {"not-your-turn", "already-chosen", "match-over"}
        steps = (await table.get("/record")).json()["steps"]
        counted = [step["seat"] for step in steps if step["action"] == "count"]
        assert (len(counted), sorted(counted)) == (4, sorted(applied))
        for seat in range(4):
            state = await table.state(seat, include="history")
            assert [step["seat"] for step in state["history"]][-4:] == counted
            assert state["finished"] == 1


async def test_a_refusal_has_a_code_and_changes_nothing(api):
    table = await api.table(seed=1)
    before = await table.state(0)
    legal = before["legal_actions"][0]["text"]
    assert refusal(await table.play(1, legal)) == (422, "not-your-turn")
    assert refusal(await table.play(0, "gibberish")) == (422, "unreadable")
    with pytest.raises(pk.IllegalAction) as expected:
        pk.new_match("pyramaze", seed=1).play(0, "d4-d5")
    assert refusal(await table.play(0, "d4-d5")) == (422, expected.value.code)
    assert await table.state(0) == before
    await table.post("/resignation", 1)
    assert refusal(await table.play(0, legal)) == (409, "match-over")


async def test_an_id_makes_an_action_safe_to_send_again(api):
    table = await api.table()
    first, other = [action["text"] for action in (await table.state(0))["legal_actions"][:2]]
    assert (await table.play(0, "nonsense", "x")).is_error
    answers = await asyncio.gather(*(table.play(0, first, "x") for _ in range(5)))
    assert [answer.status_code for answer in answers] == [200] * 5
    assert (await table.play(0, f" {first.upper()} ", "x")).status_code == 200
    for action in (other, "nonsense"):
        assert refusal(await table.play(0, action, "x")) == (409, "id-used")
    await table.move(id="x")  # the other seat has ids of its own
    assert (await table.state())["view"]["steps"] == 2


async def test_play_again_keeps_seats_tally_and_records(api):
    table = await api.table("hivemind", seed=3, options=DEAL | {"display": "row"})
    assert (await table.state(1))["fixed"] == ["seed", "hands"]
    assert refusal(await table.post("/rematch", 0)) == (409, "not-over")
    await table.start()
    for seat, pyramid in ((0, "W1"), (1, "W2"), (0, "K1"), (1, "K2")):
        await table.play(seat, f"play {pyramid}")
    record = (await table.get("/record")).json()
    assert pk.load_match(record).outcome.winners == (0, 1)

    assert refusal(await table.post("/rematch", 0, options={"knock": 1})) == (422, "bad-option")
    again = [table.post("/rematch", seat, options={"knock": True}) for seat in (0, 1)]
    assert sorted(answer.status_code for answer in await asyncio.gather(*again)) == [200, 409]
    state = await table.state(1)
    assert (state["match"], state["finished"], state["fixed"]) == (2, 1, [])
    assert [seat["wins"] for seat in state["seats"]] == [1, 1]
    assert (state["view"]["options"]["knock"], state["view"]["options"]["display"]) == (True, "row")
    assert len(state["view"]["table"]["hands"][1]) == 6
    assert (await table.get("/record", match=1)).json() == record
    assert refusal(await table.get("/record", match=2)) == (409, "not-over")
    assert refusal(await table.get("/record", match=3)) == (404, "unknown-match")


async def test_a_finished_match_frame_by_frame(api):
    table = await api.table(seed=2, options={"move_limit": 3})
    views = [(await table.state(1))["view"]]
    for _ in range(3):
        assert refusal(await table.get("/frames/0")) == (409, "not-over")
        await table.move()
        views.append((await table.state(1))["view"])
    frames = [(await table.get(f"/frames/{n}", 1, include="svg")).json() for n in range(4)]
    assert [frame["view"] for frame in frames] == views
    assert [len(frame["history"]) for frame in frames] == [0, 1, 1, 1]
    assert len({frame["svg"] for frame in frames}) == frames[0]["frames"] == 4
    assert refusal(await table.get("/frames/4")) == (404, "unknown-frame")


async def test_the_makers_powers(api):
    table = await api.table(seats=[])
    table.tokens = [(await table.post("/seats", by)).json()["token"] for by in (table.maker, None)]
    assert [(await table.state(seat))["maker"] for seat in (0, 1)] == [True, False]
    assert refusal(await table.post("/abandonment", 1)) == (403, "not-maker")
    assert refusal(await table.request("DELETE", "/seats/0", 1)) == (403, "not-maker")
    assert refusal(await table.play(table.maker, "pass")) == (403, "not-seated")
    await table.move()
    async with table.player(1):
        assert refusal(await table.request("DELETE", "/seats/1", 0)) == (409, "seat-connected")
    await table.until(lambda state: not state["seats"][1]["connected"])
    assert (await table.request("DELETE", "/seats/1", 0)).is_success
    assert refusal(await table.get("", 1)) == (401, "wrong-token")
    await table.post("/seats", bot="random")
    await table.until(lambda state: state["view"]["steps"] == 2)

    assert (await table.post("/abandonment", 0)).is_success
    state = await table.state(0)
    assert (state["status"], state["outcome"], state["legal_actions"]) == ("abandoned", None, [])
    assert refusal(await table.post("/resignation", 0)) == (409, "match-over")
    assert (await table.post("/rematch", table.maker)).is_success
    assert (await table.state())["finished"] == 0


async def test_a_hint_is_a_legal_action_for_the_seat_to_move(api):
    table = await api.table()
    assert refusal(await table.get("/hint", 1)) == (409, "no-hint")
    assert (await table.play(0, (await table.get("/hint", 0)).json()["action"])).is_success
    assert refusal(await (await api.table("hivemind")).get("/hint", 0)) == (409, "no-hint")


async def test_a_game_that_raises_spoils_only_that_action(caplog):
    async with hosted(games=GAMES) as api:
        table = await api.table("turns")
        before = await table.state(0)
        for action in ("crash", "poison"):
            answer = await table.play(0, action, "same id")
            assert refusal(answer) == (503, "plugin-error")
            assert "xyzzy" not in answer.text
        assert "xyzzy" in caplog.text
        assert await table.state(0) == before
        assert (await table.play(0, "count", "same id")).is_success
