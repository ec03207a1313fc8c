"""Limits for turns, and chess clocks."""

import pytest

import pyramidkit as pk
from tests.frontends.api.games import GAMES, counting
from tests.frontends.api.hosting import eventually, hosted, refusal

pytestmark = pytest.mark.anyio

HOUR, WEEK = 3600, 7 * 24 * 3600
LONG = {"goal": 99}


@pytest.fixture
async def api():
    async with hosted(games=[*GAMES, counting("twice", pk.Turns(steps=2))]) as api:
        yield api


async def hours_left(table):
    """Whole hours, so that the test's own time does not show."""
    return [round(seat["seconds_left"] / HOUR) for seat in (await table.state())["seats"]]


async def test_a_seat_that_runs_out_loses_with_nobody_asking(api):
    table = await api.table("turns", clock={"move_seconds": 0.05})
    outcome = (await table.until(lambda state: state["outcome"]))["outcome"]
    assert (outcome["reason"], outcome["results"]) == ("timeout", ["loss", "win"])
    assert pk.load_match((await table.get("/record")).json(), GAMES[0]).outcome.reason == "timeout"


async def test_each_turn_has_the_whole_limit_and_a_late_move_is_refused(api, pass_time):
    table = await api.table(
        "turns", [None] * 3, players=3, options=LONG, clock={"move_seconds": 5 * HOUR}
    )
    for _ in range(4):
        pass_time(4 * HOUR)
        await table.move()
    pass_time(6 * HOUR)
    assert refusal(await table.play(1, "count")) == (422, "seat-out")
    state = await table.state()
    assert (state["status"], state["active_seats"]) == ("playing", [2])
    assert [seat["deadline"] is not None for seat in state["seats"]] == [False, False, True]
    assert (await hours_left(table))[2] == 5


async def test_the_actions_of_one_turn_share_its_limit(api, pass_time):
    table = await api.table("twice", options=LONG, clock={"move_seconds": 5 * HOUR})
    pass_time(3 * HOUR)
    await table.play(0, "count")
    assert await hours_left(table) == [2, 5]
    await table.play(0, "count")
    assert await hours_left(table) == [5, 5]


async def test_a_chess_clock_adds_up_and_starts_anew_in_a_rematch(api, pass_time):
    clock = {"total_seconds": 10 * HOUR, "increment_seconds": HOUR}
    table = await api.table("turns", options=LONG, clock=clock)
    for hours in 4, 2, 5:
        pass_time(hours * HOUR)
        await table.move()
    assert await hours_left(table) == [3, 9]
    pass_time(10 * HOUR)
    assert (await table.until(lambda state: state["outcome"]))["outcome"]["winners"] == [0]
    await table.post("/rematch", 0)
    assert await hours_left(table) == [10, 10]


async def test_sealed_choices_run_side_by_side(api, pass_time):
    table = await api.table("sealed", options=LONG, clock={"total_seconds": 10 * HOUR})
    for seat, hours in (0, 1), (1, 2):
        pass_time(hours * HOUR)
        await table.play(seat, "count")
    assert await hours_left(table) == [9, 7]


async def test_no_clock_runs_while_a_seat_is_open(api, pass_time):
    table = await api.table("turns", [None], clock={"move_seconds": 5 * HOUR})
    pass_time(WEEK)
    token = (await table.post("/seats")).json()["token"]
    pass_time(2 * HOUR)
    await table.request("DELETE", "/seats/1", token)
    pass_time(WEEK)
    await table.post("/seats")
    assert await hours_left(table) == [3, 5]


async def test_a_week_long_clock_survives_a_restart_and_holds_no_table_in_memory(
    tmp_path, pass_time
):
    settings = {"limits": {"idle_seconds": 0.01}, "store": tmp_path / "tables", "games": GAMES}
    async with hosted(**settings) as api:
        await api.table("turns", clock={"move_seconds": WEEK})
        await eventually(lambda: not api.app._service.cache.tables)
    pass_time(WEEK + 1)
    async with hosted(**settings) as api:
        (table,) = await eventually(lambda: api.app.list(finished=True))
        assert table.outcome.reason == "timeout"


async def test_a_bad_clock_is_refused_by_name(api):
    for game, clock, named in [
        ("turns", {}, "needs move_seconds"),
        ("turns", {"move_seconds": 0}, "move_seconds must be above 0"),
        ("turns", {"total_seconds": 1e12}, "at most a year"),
        ("turns", {"move_seconds": 5, "increment_seconds": 1}, "needs the total"),
        ("turns", {"move_seconds": "5"}, "move_seconds"),
        ("turns", {"seconds": 5}, "seconds"),
        ("race", {"move_seconds": 5}, "real time"),
    ]:
        answer = await api.post("/tables", json={"game": game, "clock": clock})
        assert refusal(answer)[0] == 422
        assert named in answer.text
