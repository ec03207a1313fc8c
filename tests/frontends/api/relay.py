"""A bad network between a client and a server, both on loopback."""

import asyncio
import random
from contextlib import asynccontextmanager, suppress
from time import monotonic


class Relay:
    """Each way takes half of the round trip, and half of the jitter either side of that."""

    def __init__(self, port, round_trip, jitter):
        self._port, self._round_trip, self._jitter = port, round_trip, jitter
        self._random = random.Random(1)
        self._links = set()
        self.up, self.down = asyncio.Event(), asyncio.Event()
        self.thaw()

    def freeze(self):
        """Keep everything back, as a dead radio link does."""
        self.up.clear()
        self.down.clear()

    def thaw(self):
        self.up.set()
        self.down.set()

    def cut(self):
        """Break every connection, and lose what was on its way."""
        for link in self._links:
            link.cancel()

    async def _link(self, near_reader, near_writer):
        self._links.add(asyncio.current_task())
        writers = [near_writer]
        with suppress(asyncio.CancelledError, OSError, ExceptionGroup):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            writers.append(far_writer)
            async with asyncio.TaskGroup() as group:
                for reader, writer, way in (
                    (near_reader, far_writer, self.up),
                    (far_reader, near_writer, self.down),
                ):
                    flying = asyncio.Queue()
                    group.create_task(self._take(reader, flying))
                    group.create_task(self._deliver(flying, writer, way))
        for writer in writers:
            writer.transport.abort()
        self._links.discard(asyncio.current_task())

    async def _take(self, reader, flying):
        data = True
        while data:
            data = await reader.read(65536)
            trip = self._round_trip + self._random.uniform(-self._jitter, self._jitter)
            flying.put_nowait((monotonic() + trip / 2, data))

    async def _deliver(self, flying, writer, way):
        while True:
            due, data = await flying.get()
            await asyncio.sleep(due - monotonic())
            await way.wait()
            if not data:
                return writer.close()
            if not writer.is_closing():
                writer.write(data)


@asynccontextmanager
async def relay(port, round_trip=0.0, jitter=0.0):
    made = Relay(port, round_trip, jitter)
    server = await asyncio.start_server(made._link, "127.0.0.1", 0)
    made.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield made
    finally:
        server.close()
        made.cut()
        await asyncio.gather(*made._links, return_exceptions=True)
