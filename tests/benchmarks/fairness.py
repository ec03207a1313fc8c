"""Whether plays count in the order they were made: ``python -m tests.benchmarks.fairness``.

Two players of Hivemind reach a real server through relays on loopback, with round trips of 100 ms
and 10 ms that each vary by 5 ms either way. They play the two lowest pyramids 20 ms apart.
"""

import asyncio
import gc
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from pyramidkit_api.client import Server, connect
from tests.benchmarks import boardgameio
from tests.frontends.api.relay import relay
from tests.frontends.api.serving import serving

TABLES, ROUNDS, GAP = 8, 50, 0.020
DEAL = {"hands": ["W1 K1", "W2 K2"]}


class Couple:
    """Two players at a new table, each with an address of its own for the server."""

    async def sit(self, server, urls, stack, game="hivemind", options=DEAL):
        made = await Server(server.url).create_table(game, options=options)
        self.table = Server(server.url).table(made["id"], made["maker_token"])
        self.players, self.connecting = [], 0
        for url in urls:
            token, start = (await self.table.take_seat())["token"], perf_counter()
            self.players.append(await stack.enter_async_context(connect(url, made["id"], token)))
            self.connecting = max(self.connecting, perf_counter() - start)
        return self

    async def start(self):
        await asyncio.gather(*(player.play("ready") for player in self.players))

    async def deal_again(self):
        if (await self.table.state())["status"] != "over":
            await self.table.abandon()
        await self.table.rematch(options=DEAL)

    async def race(self):
        """Whether the plays counted in order, and how far apart they really were."""
        await self.start()
        made = []

        async def play(seat, action, wait):
            await asyncio.sleep(wait)
            made.append(perf_counter())
            await self.players[seat].play(action)

        first, second = play(0, "play W1", 0), play(1, "play W2", GAP)
        refusals = await asyncio.gather(first, second, return_exceptions=True)
        in_order = refusals == [None, None] and (await self.table.state())["outcome"] is None
        await self.deal_again()
        return in_order, made[1] - made[0]


async def races(server, name, round_trips):
    async with AsyncExitStack() as stack:
        links = [await stack.enter_async_context(relay(server.port, r, 0.005)) for r in round_trips]
        urls = [link.url for link in links]
        couples = await asyncio.gather(*(Couple().sit(server, urls, stack) for _ in range(TABLES)))

        async def rounds(couple, wait):
            await asyncio.sleep(wait)
            return [await couple.race() for _ in range(ROUNDS)]

        done = await asyncio.gather(*(rounds(c, 0.037 * n) for n, c in enumerate(couples)))
    results, gaps = zip(*(race for each in done for race in each), strict=True)
    print(
        f"pyramidkit, {name}: {sum(results)} of {len(results)} in order",
        f"({sum(results) / len(results):.1%}; target: 99%), {1000 * median(gaps):.1f} ms apart,",
        f"connected within {max(couple.connecting for couple in couples):.2f} s (target: 2)",
        flush=True,
    )


async def answer_time(server, partners_round_trip, rounds, game="hivemind"):
    """The median milliseconds in which a nearby player's action is acknowledged."""
    async with AsyncExitStack() as stack:
        link = await stack.enter_async_context(relay(server.port, partners_round_trip))
        options = DEAL if game == "hivemind" else None
        couple = await Couple().sit(server, [server.url, link.url], stack, game, options)
        times = []
        for _ in range(rounds):
            action = (await couple.players[0].until(lambda s: s["legal_actions"]))["legal_actions"]
            start = perf_counter()
            await couple.players[0].play(action[0]["text"])
            times.append(1000 * (perf_counter() - start))
            await couple.table.abandon()
            await couple.table.rematch(options=options)
            await couple.players[0].until(lambda state: state["match"] > len(times))
    return median(times)


async def ours(server):
    await races(server, "slow player first", [0.100, 0.010])
    await races(server, "fast player first", [0.010, 0.100])
    unheld = await answer_time(server, 0.100, 30, "pyramaze")
    print(f"A turn, with a partner 100 ms away, is answered in {unheld:.1f} ms. Beyond that,")
    near = await answer_time(server, 0, 30) - unheld
    print(f"a real-time play waits {near:.1f} ms for a nearby partner (target: 10 or less),")
    far = await answer_time(server, 0.800, 10) - unheld
    print(f"and {far:.1f} ms for one whose round trip is 800 ms (it stops at 150).")


def main():
    gc.freeze()
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder, "tables.sqlite")) as server:
        asyncio.run(ours(server))
    if boardgameio.is_installed():
        for line in boardgameio.run("boardgameio_races.js"):
            print(f"boardgame.io, {line} in order")
    else:
        print(boardgameio.INSTALL)


if __name__ == "__main__":
    main()
