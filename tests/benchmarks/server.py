"""The server's speed beside boardgame.io's: ``python -m tests.benchmarks.server``.

Both get the load of peers/bench_server.js: 50 tables of Pyramaze with two sockets each, random
moves, and a new table after each match. Latency runs from sending a move until the opponent has
it. After three seconds of warming up come three windows of three seconds, and the median counts.
"""

import asyncio
import gc
import random
import re
import sqlite3
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import msgspec
import psutil
import uvloop
import websockets

import pyramidkit as pk
from pyramidkit_api.client import Server
from tests.benchmarks import boardgameio, browsers
from tests.frontends.api.serving import serving

TABLES, WINDOW, PACE, STORED = 50, 3.0, 0.1, 10_000
COLUMNS = ("moves/s", "p50 ms", "p99 ms", "CPU ms/move", "MB")


class Message(msgspec.Struct):
    """Only what the load needs of a message, so that it leaves the processor to the server."""

    type: str
    n: int = 0
    status: str | int = ""
    active_seats: list[int] = []
    legal_actions: list[dict[str, str]] = []


decode = msgspec.json.Decoder(Message).decode


async def send(socket, **message):
    await socket.send(msgspec.json.encode(message), text=True)


async def expect(socket, kind):
    while (message := decode(await socket.recv(decode=False))).type == "ping":
        await send(socket, type="pong", n=message.n)
    assert message.type == kind, message
    return message


class Pair:
    """Two players at a new table."""

    async def sit(self, url, stack, seed=None):
        server = Server(url)
        made = await server.create_table("pyramaze", seed=seed)
        seats = [await server.table(made["id"]).take_seat() for _ in range(2)]
        self.sockets, self.states, self.moves = [], [], 0
        for seat in seats:
            address = f"ws{url[4:]}/api/tables/{made['id']}/live"
            socket = await stack.enter_async_context(websockets.connect(address, proxy=None))
            await send(socket, type="hello", token=seat["token"], include=["history"])
            self.sockets.append(socket)
            self.states.append(await expect(socket, "state"))
        self.states[0] = await expect(self.sockets[0], "state")  # the other has connected
        return self

    async def move(self, action=None):
        """Make a move, and give the seconds until the opponent had it."""
        (seat,) = self.states[0].active_seats
        action = action or random.choice(self.states[seat].legal_actions)["text"]
        self.moves += 1
        sent = perf_counter()
        await send(self.sockets[seat], type="play", action=action, id=str(self.moves))
        self.states[1 - seat] = await expect(self.sockets[1 - seat], "state")
        latency = perf_counter() - sent
        self.states[seat] = await expect(self.sockets[seat], "state")
        await expect(self.sockets[seat], "done")
        return latency


def cpu(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


async def load(server, pace):
    latencies, windows = [], []

    async def keep_playing():
        while len(windows) < 3:
            async with AsyncExitStack() as stack:
                pair = await Pair().sit(server.url, stack)
                while len(windows) < 3 and pair.states[0].status == "playing":
                    if pace:
                        await asyncio.sleep(pace * (0.5 + random.random()))
                    latencies.append(await pair.move())

    async with asyncio.TaskGroup() as group:
        for _ in range(TABLES):
            group.create_task(keep_playing())
        while len(latencies) < TABLES:  # on a busy machine, sitting down takes a while
            await asyncio.sleep(0.1)
        await asyncio.sleep(WINDOW)
        for _ in range(3):
            latencies.clear()
            used, start = cpu(server), perf_counter()
            await asyncio.sleep(WINDOW)
            moves, ordered = len(latencies), sorted(latencies)
            windows.append((
                moves / (perf_counter() - start),
                1000 * ordered[moves // 2],
                1000 * ordered[int(moves * 0.99)],
                1000 * (cpu(server) - used) / moves,
                psutil.Process(server.process.pid).memory_info().rss / 1e6,
            ))  # fmt: skip
    return middle(windows)


async def early_and_late(server):
    """CPU milliseconds for each of the first and the last 150 moves of 900, at 15 tables."""
    match, script = pk.new_match("pyramaze", seed=1), []
    while len(script) < 900:
        trial, (seat,) = match.copy(), match.active_seats
        action = trial.play(seat, random.choice(match.legal_actions(seat)))
        if trial.outcome is None:
            match, script = trial, [*script, str(action)]

    async def play(pair, count):
        for action in script[pair.moves : pair.moves + count]:
            await pair.move(action)

    async def cost(pairs, count):
        used = cpu(server)
        await asyncio.gather(*(play(pair, count) for pair in pairs))
        return 1000 * (cpu(server) - used) / count / len(pairs)

    async with AsyncExitStack() as stack:
        old = [await Pair().sit(server.url, stack, seed=1) for _ in range(15)]
        await cost(old, 750)
        new = [await Pair().sit(server.url, stack, seed=1) for _ in range(15)]
        # By turns, so that a change in the machine's load touches both alike.
        costs = [(await cost(new, 25), await cost(old, 25)) for _ in range(6)]
    return map(mean, zip(*costs, strict=True))


def fill(store):
    """Copy the first 60 entries of one played table to many more."""
    with closing(sqlite3.connect(store)) as db:
        (model,) = db.execute("SELECT table_id FROM entries WHERE number = 60").fetchone()
        rows = db.execute(
            "SELECT number, data FROM entries WHERE table_id = ? AND number < 60", [model]
        ).fetchall()
        ids = sorted(random.randbytes(12).hex() for _ in range(STORED))
        copies = ((id, number, data) for id in ids for number, data in rows)
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, NULL)", copies)
        db.executemany("INSERT INTO tables (id, entries, changed) VALUES (?, 60, 0)", zip(ids))
        db.commit()
        # A server's log stays short. Left here, this one huge commit would be read at every start.
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def start_up(server):
    """Seconds from starting the process until it has made a table: the median of five starts."""
    times = []
    for _ in range(5):
        server.kill()
        start = perf_counter()
        server.start()
        uvloop.run(Server(server.url).create_table("pyramaze"))
        times.append(perf_counter() - start)
    return median(times)


def peer(store, mode, *arguments):
    pattern = r"moves/s (\S+) p50 (\S+) p99 (\S+) ms cpu_s/1000 (\S+) rss_MB (\S+)"
    windows = {}
    for line in boardgameio.run("bench_server.js", store, *arguments):
        name = "saturated" if "saturated" in line else "paced"
        windows.setdefault(name, []).append(tuple(map(float, re.search(pattern, line).groups())))
    return {name: show(f"boardgame.io, {mode}, {name}", middle(w)) for name, w in windows.items()}


def middle(windows):
    return dict(zip(COLUMNS, map(median, zip(*windows, strict=True)), strict=True))


def show(name, figures):
    print(f"{name:44}", *(f"{figures[column]:12.2f}" for column in COLUMNS), flush=True)
    return figures


def main():
    random.seed(1)
    gc.freeze()
    print(" " * 44, *(f"{column:>12}" for column in COLUMNS))
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder, "tables.sqlite")) as server:
        empty = start_up(server)
        ours = show("pyramidkit, saturated", uvloop.run(load(server, 0)))
        paced = show("pyramidkit, paced", uvloop.run(load(server, PACE)))
        early, late = uvloop.run(early_and_late(server))
        fill(server.store)
        full = start_up(server)
        show(f"pyramidkit, {STORED} stored tables, saturated", uvloop.run(load(server, 0)))
    browsers.main()
    if compared := boardgameio.is_installed():
        theirs = peer("flatfile", "flat file")["saturated"]
        peer("memory", "memory", "saturated")
    print(f"\nPaced: p99 {paced['p99 ms']:.1f} ms, {paced['MB']:.0f} MB")
    print(f"CPU for a move: {early:.2f} ms early in a match, {late:.2f} ms late")
    print(f"Start-up: {empty:.2f} s with an empty store, {full:.2f} s with {STORED} tables")
    if compared:
        speed, cost = (ours[column] / theirs[column] for column in ("moves/s", "CPU ms/move"))
        print(f"Against the flat file: {speed:.2f} times the moves a second,")
        print(f"at {cost:.2f} times the CPU for a move")
    else:
        print(boardgameio.INSTALL)


if __name__ == "__main__":
    main()
