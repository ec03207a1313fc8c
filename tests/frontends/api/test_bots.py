"""Bots at a served table."""

import threading
import time
from importlib import import_module

import pytest

import pyramidkit as pk
from tests.frontends.api.games import GAMES
from tests.frontends.api.hosting import eventually, hosted

pytestmark = pytest.mark.anyio


def use_bot(monkeypatch, choose):
    class Ours(pk.Bot):
        def choose(self, view):
            return choose(view)

        def when(self, view):
            return view.time + 0.01

    monkeypatch.setattr(pk, "new_bot", lambda *_, **__: Ours())


@pytest.mark.parametrize("game", ["turns", "sealed", "race"])
async def test_bots_finish_a_match_and_the_next(game, monkeypatch):
    use_bot(monkeypatch, lambda view: view.legal_actions[0])
    async with hosted(games=GAMES) as api:
        table = await api.table(game, ["random", "random"])
        await table.until(lambda state: state["finished"] == 1)
        await table.post("/rematch", table.maker)
        await table.until(lambda state: state["finished"] == 2)


async def test_a_bot_takes_what_it_has_learned_into_a_rematch(api, monkeypatch):
    recalled = []
    monkeypatch.setattr(pk.Bot, "learned", lambda _, view: view.outcome.reason)
    monkeypatch.setattr(pk.Bot, "recall", lambda _, learned: recalled.append(learned))
    use_bot(monkeypatch, lambda view: view.legal_actions[0])
    table = await api.table(seats=["random", None])
    await table.until(lambda state: state["view"]["steps"])
    await table.post("/resignation", 1)
    reason = (await table.state())["view"]["outcome"]["reason"]
    await table.post("/rematch", 1)
    assert await eventually(lambda: recalled) == [reason]


async def test_a_bot_that_thinks_until_its_knock_has_lapsed_stops_nothing(api, monkeypatch):
    def choose(view):
        if view.table.timing.claimant is not None:
            time.sleep(0.2)
        return view.legal_actions[0]

    monkeypatch.setattr(import_module("pyramidkit_hivemind.game"), "KNOCK_SECONDS", 0.1)
    use_bot(monkeypatch, choose)
    table = await api.table("hivemind", ["random", None], options={"knock": True})
    await table.start()
    state = await table.until(lambda state: state["problem"] or state["view"]["steps"] > 4)
    assert state["problem"] is None


async def test_a_thinking_bot_holds_up_nothing_and_misses_a_match_that_has_ended(api, monkeypatch):
    thinking, done, chosen = threading.Event(), threading.Event(), []

    def choose(view):
        thinking.set()
        done.wait(60)
        chosen.append(view.legal_actions[0])
        return chosen[-1]

    use_bot(monkeypatch, choose)
    table = await api.table(seats=["random", None])
    await eventually(thinking.is_set)
    await (await api.table()).move()
    assert (await table.post("/resignation", 1)).is_success
    assert (await table.post("/rematch", 1)).is_success
    done.set()
    state = await table.until(lambda state: state["view"]["steps"])
    assert (len(chosen), state["view"]["steps"], state["problem"]) == (2, 1, None)


async def test_a_crowd_of_bots_shares_its_time(monkeypatch):
    done, budgets = threading.Event(), []

    class Slow(pk.Bot):
        def choose(self, view):
            done.wait(60)
            return view.legal_actions[0]

    monkeypatch.setattr(pk, "new_bot", lambda _, seconds: budgets.append(seconds) or Slow())
    async with hosted({"bot_seconds": None}) as api:
        for _ in range(7):
            await api.table(seats=["random", None])
        await eventually(lambda: len(budgets) == 7)
        assert budgets == [None, None, 1 / 2, 1 / 2, 1 / 3, 1 / 3, 1 / 4]
        done.set()


@pytest.mark.parametrize("mistake", [lambda view: 1 / 0, lambda view: "gibberish"])
async def test_a_failing_bot_is_reported_and_tried_again(api, monkeypatch, mistake):
    chooser = [mistake]
    use_bot(monkeypatch, lambda view: chooser[0](view))
    table = await api.table(seats=["random", None])
    state = await table.until(lambda state: state["problem"])
    assert state["view"]["steps"] == 0
    chooser[0] = lambda view: view.legal_actions[0]
    state = await table.until(lambda state: state["view"]["steps"])
    assert state["problem"] is None
