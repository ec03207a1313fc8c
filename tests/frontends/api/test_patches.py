"""A socket that asks for patches knows all that one that is sent whole states does, and no more."""

import json
from contextlib import AsyncExitStack
from copy import deepcopy
from random import Random

import pytest
import websockets
from hypothesis import given, settings
from hypothesis import strategies as st

import pyramidkit as pk
from _pyramidkit_showing import sights
from _pyramidkit_showing.patches import changes, picture_changes
from pyramidkit.scene import to_svg
from tests.frontends.api.hosting import Api, Socket
from tests.frontends.api.serving import serving

pytestmark = pytest.mark.anyio

EXTRAS = ["history", "scene", "svg"]


def applied(data, operations):
    root = {"": deepcopy(data)}
    for op, path, *value in operations:
        parent = root
        for key in path.split("/"):
            key = key.replace("~1", "/").replace("~0", "~")
            holder, key = parent, int(key) if isinstance(parent, list) else key
            parent = holder.get(key) if op == "add" and isinstance(holder, dict) else holder[key]
        if op == "remove":
            del holder[key]
        else:
            (holder[key],) = value
    return root[""]


def joined(old, pieces):
    return "".join(each if isinstance(each, str) else old[slice(*each)] for each in pieces)


def patched(state, patch):
    assert patch["type"] == "patch"
    state = applied(state, [each.values() for each in patch["changes"]])
    return state | {"svg": joined(state["svg"], patch["svg"])} if "svg" in patch else state


async def follow(stack, url, table, seat, **hello):
    address = f"ws{url[4:]}/api/tables/{table.id}/live?patches=true"
    socket = Socket(await stack.enter_async_context(websockets.connect(address, proxy=None)))
    token = None if seat is None else table.tokens[seat]
    await socket.send(type="hello", token=token, **{"include": EXTRAS} | hello)
    return socket


KEYS = st.text("a/~01", max_size=2)
DATA = st.recursive(
    st.none() | st.integers(2, 4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
PARTS = st.lists(st.sampled_from(["<g ", "<g " + "a" * 90, "b" * 40, "\U0001f53a", "c" * 2100]))


@settings(deadline=None, database=None, derandomize=True)
@given(DATA, DATA, PARTS, PARTS)
def test_any_difference_is_made_good(old, new, before, after):
    assert applied(old, changes(old, new)) == new
    before, after = "".join(before), "".join(after)
    assert joined(before, picture_changes(before, after)) == after


@pytest.mark.parametrize("game", ["pyramaze", "zark-city"])
async def test_each_reader_is_patched_to_its_own_view(api, game):
    table, twin = await api.table(game, seed=3), pk.new_match(game, 2, seed=3)
    names, readers = ["Player 1", "Player 2"], [(0, 720), (1, 720), (None, 720), (None, 360)]
    async with AsyncExitStack() as stack:
        sockets = [await follow(stack, api.url, table, s, width=width) for s, width in readers]
        states = [await socket.next() for socket in sockets]
        for _ in range(6):
            since = twin.steps
            twin.play(*await table.move())
            for index, (seat, width) in enumerate(readers):
                while states[index]["view"]["steps"] < twin.steps:
                    states[index] = patched(states[index], await sockets[index].next())
                state, view = states[index], twin.view(seat)
                assert state["view"] == view.to_dict()
                assert state["scene"] == view.scene(names).to_dict()
                assert state["svg"] == to_svg(view.scene(names), width=width, caption=False)
                assert state["history"] == [s.to_dict(names) for s in twin.history(seat, since)]


async def test_a_crowd_is_drawn_for_once(api, monkeypatch):
    drawn = []
    monkeypatch.setattr(sights, "to_svg", lambda scene, **_: drawn.append(scene) or scene.status)
    table = await api.table()
    async with AsyncExitStack() as stack:
        crowd = [await follow(stack, api.url, table, None) for _ in range(20)]
        assert {(await each.next())["svg"] for each in crowd} == {"To move: Player 1."}
        await table.move()
        assert {(await each.next())["svg"][0] for each in crowd} == {"To move: Player 2."}
    assert len(drawn) == 2


async def test_controls_are_the_scene_without_its_areas(api):
    table = await api.table()
    whole, part = [(await table.state(0, include=each))["scene"] for each in ("scene", "controls")]
    assert whole["areas"]
    assert part == whole | {"areas": []}


async def test_a_long_history_is_whole_and_an_earlier_match_is_replayed_once(api, monkeypatch):
    replays, replay = [], pk.replay
    monkeypatch.setattr(pk, "replay", lambda *given: replays.append(given) or replay(*given))
    monkeypatch.setattr("pyramidkit_api._http.states._MANY_STEPS", 1)
    table = await api.table()
    moves = [(await table.move())[1] for _ in range(3)]
    assert [step["action"] for step in (await table.state(include="history"))["history"]] == moves
    await table.post("/resignation", 0)
    await table.post("/rematch", 0)
    frames = [(await table.get(f"/frames/{n}", match=1)).json() for n in (1, 2, 3)]
    assert [frame["history"][0]["action"] for frame in frames] == moves
    assert len(replays) == 1
    assert (await table.get("/frames/0")).json()["code"] == "not-over"


async def test_a_move_reaches_a_browser_in_under_5_kb(tmp_path):
    with serving(tmp_path / "tables.sqlite") as server:
        async with Api(server.url) as api, AsyncExitStack() as stack:
            table, random = await api.table(seed=1), Random(1)
            socket = await follow(stack, api.url, table, 0, include=["history", "controls", "svg"])
            state, sizes, take = await socket.next(), [], socket.raw.protocol.receive_data
            socket.raw.protocol.receive_data = lambda data: sizes.append(len(data)) or take(data)
            for _ in range(10):
                (seat,) = state["active_seats"]
                action = random.choice((await table.state(seat))["legal_actions"])["text"]
                sizes.clear()
                await table.play(seat, action)
                state = patched(state, await socket.next())
                assert 0 < sum(sizes) < 5_000 < len(json.dumps(state)) / 10
