"""What a second server on one PostgreSQL adds and costs: ``python -m tests.benchmarks.processes``.

The load is that of server.py, and the races are those of fairness.py.
"""

import asyncio
import gc
import random
import signal
import tempfile
from contextlib import AsyncExitStack, ExitStack
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil
import uvloop

from pyramidkit_api.client import Server, connect
from tests.benchmarks.fairness import ROUNDS, Couple
from tests.benchmarks.server import TABLES, WINDOW, Pair
from tests.frontends.api.relay import relay
from tests.frontends.api.serving import serving
from tests.frontends.api.stores import running_postgres


async def load(name, servers):
    """The tables are dealt out to the servers, each with both of its players."""
    latencies, urls = [], cycle(server.url for server in servers)

    async def keep_playing(url):
        while True:
            async with AsyncExitStack() as stack:
                pair = await Pair().sit(url, stack)
                while pair.states[0].status == "playing":
                    latencies.append(await pair.move())

    def cpu():
        return sum(sum(psutil.Process(each.process.pid).cpu_times()[:2]) for each in servers)

    playing = asyncio.gather(*(keep_playing(next(urls)) for _ in range(TABLES)))
    await asyncio.sleep(WINDOW)
    latencies.clear()
    used, start = cpu(), perf_counter()
    await asyncio.sleep(3 * WINDOW)
    moves = len(latencies)
    assert not playing.done(), playing.exception()
    print(
        f"{name:24} {moves / (perf_counter() - start):6.0f} moves/s,",
        f"p50 {1000 * median(latencies):5.1f} ms,",
        f"{1000 * (cpu() - used) / moves:.2f} ms of the servers' CPU for each",
        flush=True,
    )
    playing.cancel()
    await asyncio.wait([playing])
    playing.exception()


async def races(name, servers, round_trips, tables=4):
    """The first player is at one server, and the second at the other. Either may own the table."""
    async with AsyncExitStack() as stack:
        links = [
            await stack.enter_async_context(relay(server.port, round_trip, 0.005))
            for server, round_trip in zip(servers, round_trips, strict=True)
        ]
        urls = [link.url for link in links]
        couples = [await Couple().sit(servers[0], urls, stack) for _ in range(tables)]

        async def rounds(number, couple):
            await asyncio.sleep(0.037 * number)
            await couple.players[number % 2].play("ready")  # whose server becomes the owner
            await couple.deal_again()
            return [(await couple.race())[0] for _ in range(2 * ROUNDS)]

        done = await asyncio.gather(*map(rounds, range(tables), couples))
    in_order = [result for each in done for result in each]
    trips = " and ".join(f"{1000 * each:.0f}" for each in round_trips)
    print(
        f"{name}, round trips of {trips} ms: {sum(in_order)} of {len(in_order)} in order",
        flush=True,
    )


async def take_over(owner, other, how):
    """Seconds from a signal to the server that moves two bots, until they move again."""
    made = await Server(owner.url).create_table("pyramaze")
    for _ in range(2):
        await Server(owner.url).table(made["id"]).take_seat(bot="random")
    async with connect(other.url, made["id"]) as watcher:
        await asyncio.sleep(1 + random.random())
        owner.process.send_signal(how)
        start = perf_counter()
        steps = (await watcher.table.state())["view"]["steps"]
        await watcher.until(lambda state: state["view"]["steps"] > steps + 1 or state["outcome"])
        return perf_counter() - start


def main():
    gc.freeze()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(running_postgres(durable=True))
        with serving(folder / "tables.sqlite") as server:
            uvloop.run(load("SQLite", [server]))
        store = postgres.new_database()
        one = stack.enter_context(serving(store, log=folder / "one.log"))
        uvloop.run(load("PostgreSQL, one server", [one]))
        other = stack.enter_context(serving(store, log=folder / "other.log"))
        uvloop.run(load("PostgreSQL, two servers", [one, other]))
        for round_trips in (0.100, 0.010), (0.010, 0.100):
            asyncio.run(races("One server", [one, one], round_trips))
            asyncio.run(races("Two servers", [one, other], round_trips))
        for how in signal.SIGKILL, signal.SIGSTOP:
            times = []
            for _ in range(5):
                times.append(asyncio.run(take_over(one, other, how)))
                one.kill()
                one.start()
            print(f"After {how.name}, bots move again within {max(times):.1f} s", flush=True)


if __name__ == "__main__":
    main()
