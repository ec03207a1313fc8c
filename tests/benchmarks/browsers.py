"""What browsers cost the server. ``server`` runs this; so does ``-m tests.benchmarks.browsers``.

The sockets ask for just what the page asks for, in static/table/table.js.
"""

import asyncio
import random
import tempfile
from contextlib import AsyncExitStack
from operator import truediv
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import msgspec
import psutil
import uvloop
import websockets

import pyramidkit as pk
from tests.frontends.api.hosting import Api
from tests.frontends.api.serving import serving

QUERY, INCLUDE = "scene_format=2&patches=true", ["history", "controls", "svg", "link"]
ROUNDS, MOVES, SPECTATORS = 5, 100, 1_000
PATIENT = ("--limit", "silence_seconds=60")  # the sockets answer pings only between moves
AUDIENCES = {"nobody": (), "two laptops": (720, 720), "a laptop and a phone": (720, 344)}
WIDTHS = (328, 344, 360, 384, 560, 680, 720, 760, 896, 1000)


def cpu(server):
    """Seconds used by all its threads. Linux can say so more finely than psutil does."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    exact = sum(int(each.read_text().split()[0]) for each in threads) / 1e9
    return exact or sum(psutil.Process(server.process.pid).cpu_times()[:2])


def script(seed, length):
    """Random moves of Pyramaze that do not end the match, each with its seat."""
    match, moves = pk.new_match("pyramaze", seed=seed), []
    while len(moves) < length:
        trial, (seat,) = match.copy(), match.active_seats
        action = trial.play(seat, random.choice(match.legal_actions(seat)))
        if trial.outcome is None:
            match, moves = trial, [*moves, (seat, str(action))]
    return moves


class Counting(websockets.ClientConnection):
    """Counts the bytes on the wire."""

    received = 0

    def data_received(self, data):
        self.received += len(data)
        super().data_received(data)


class Watched:
    """A table of Pyramaze whose moves come over HTTP, on one connection."""

    async def open(self, url, stack, seed, surname=""):
        """With other names, it cannot use what was drawn for another table."""
        self.url, self.stack, self.sockets, self.sizes = url, stack, [], []
        self.table = await (await stack.enter_async_context(Api(url))).table(seats=(), seed=seed)
        for name in (f"Ann {surname}", f"Bob {surname}"):
            self.table.tokens.append((await self.table.post("/seats", name=name)).json()["token"])
        return self

    async def watch(self, seat, width):
        address = f"ws{self.url[4:]}/api/tables/{self.table.id}/live?{QUERY}"
        socket = await self.stack.enter_async_context(
            websockets.connect(address, proxy=None, create_connection=Counting)
        )
        token = None if seat is None else self.table.tokens[seat]
        hello = {"type": "hello", "token": token, "include": INCLUDE, "width": width}
        await socket.send(msgspec.json.encode(hello), text=True)
        self.sockets.append(socket)
        for each in [socket] if seat is None else self.sockets:
            await next_state(each)
            each.received = 0

    async def move(self, seat, action):
        (await self.table.play(seat, action)).raise_for_status()
        for socket in self.sockets:
            size = len(await next_state(socket))
            self.sizes.append((socket.received, size))
            socket.received = 0


async def next_state(socket):
    while (message := await socket.recv(decode=False)).startswith(b'{"type":"ping"'):
        await socket.send(message.replace(b"ping", b"pong"), text=True)
    return message


async def two_browsers(server):
    """For each of the AUDIENCES, the CPU milliseconds for a move in each round; and the bytes."""
    costs, sizes = {name: [] for name in AUDIENCES}, []
    for seed in range(ROUNDS):  # by turns, so that the machine's load touches all alike
        for number, (name, widths) in enumerate(AUDIENCES.items()):
            moves = script(seed, MOVES)
            async with AsyncExitStack() as stack:
                table = await Watched().open(server.url, stack, seed, f"{seed}.{number}")
                for seat, width in enumerate(widths):
                    await table.watch(seat, width)
                used = cpu(server)
                for move in moves:
                    await table.move(*move)
                costs[name].append(1000 * (cpu(server) - used) / MOVES)
                sizes += table.sizes
    return costs, sizes


async def crowd(server):
    """For the worst of five moves: how long another request waited, and the server's CPU."""
    longest = dearest = 0
    async with AsyncExitStack() as stack:
        table = await Watched().open(server.url, stack, 1)
        for number in range(SPECTATORS):
            await table.watch(None, WIDTHS[number % len(WIDTHS)])
        for seat, action in script(1, 5):
            used = cpu(server)
            played = asyncio.create_task(table.table.play(seat, action))
            until = perf_counter() + 1
            while (asked := perf_counter()) < until:  # the spectators read only afterwards
                before = cpu(server)
                await table.table.state()
                # Time in which the server had no processor is not its fault.
                longest = max(longest, min(perf_counter() - asked, cpu(server) - before))
                await asyncio.sleep(0.01)
            await played
            await asyncio.gather(*map(next_state, table.sockets))
            dearest = max(dearest, cpu(server) - used)
    return longest, dearest


def report(server):
    costs, sizes = uvloop.run(two_browsers(server))
    for name, some in costs.items():
        ratio = median(map(truediv, some, costs["nobody"]))
        print(f"CPU for a move over HTTP before {name}: {median(some):.2f} ms, {ratio:.2f} times")
    for how, some in zip(("on the wire", "uncompressed"), zip(*sizes, strict=True), strict=True):
        print(f"Bytes for a move, {how}: {mean(some):.0f} on average, {max(some)} at most")
    longest, dearest = uvloop.run(crowd(server))
    print(f"A move before {SPECTATORS} spectators: {dearest:.3f} s of CPU,")
    print(f"  while another request waited for {longest:.3f} s at most")


def main():
    random.seed(1)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder, "tables.sqlite"), *PATIENT) as server,
    ):
        report(server)


if __name__ == "__main__":
    main()
