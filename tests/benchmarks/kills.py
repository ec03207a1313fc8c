"""Whether kills lose or double a move: ``python -m tests.benchmarks.kills [KILLS]``.

Two servers share a PostgreSQL. Players send each move to either of them, and again under its id
until it is acknowledged. Meanwhile a server is killed, or every third time the database.
"""

import asyncio
import random
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

import httpx

import pyramidkit as pk
from tests.frontends.api.serving import serving
from tests.frontends.api.stores import running_postgres

OPTIONS = {"move_limit": 200}


@dataclass
class Result:
    acknowledged: int = 0
    resent: int = 0
    lost: int = 0
    doubled: int = 0
    surprises: list = field(default_factory=list)


class Players:
    def __init__(self, client, servers):
        self.result, self.stopping, self.matches = Result(), False, {}
        self._client, self._servers = client, servers

    async def ask(self, method, path, token=None, **body):
        """Try any server until one gives an answer other than that its store is away."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        while True:
            url = f"{random.choice(self._servers).url}/api{path}"
            try:
                answer = await self._client.request(method, url, headers=headers, json=body or None)
                if answer.status_code != 503 or answer.json()["code"] != "store-failed":
                    return answer
            except httpx.TransportError:
                pass
            self.result.resent += 1
            await asyncio.sleep(0.1)

    async def play(self):
        while not self.stopping:
            seed = random.randrange(2**32)
            made = await self.ask("POST", "/tables", game="pyramaze", seed=seed, options=OPTIONS)
            path = f"/tables/{made.json()['id']}"
            seats = [await self.ask("POST", f"{path}/seats", seat=seat) for seat in (0, 1)]
            if all(seat.is_success for seat in seats):  # else a token was lost with its answer
                tokens = [seat.json()["token"] for seat in seats]
                await self._play_out(path, tokens, pk.new_match("pyramaze", 2, seed, OPTIONS))

    async def _play_out(self, path, tokens, match):
        moves = self.matches[path] = []
        while match.outcome is None and not self.stopping:
            seat = match.active_seats[0]
            action = str(match.play(seat, random.choice(match.legal_actions(seat))))
            id = str(match.steps)
            answer = await self.ask("POST", f"{path}/actions", tokens[seat], action=action, id=id)
            if not answer.is_success:
                self.result.surprises.append(answer.text)
                return
            moves.append(action)
            self.result.acknowledged += 1
            await asyncio.sleep(0.02)

    async def compare(self):
        for path, moves in self.matches.items():
            history = (await self.ask("GET", f"{path}?include=history")).json()["history"]
            stored = [step["action"] for step in history if step["action"]]
            self.result.lost += len(moves) - sum(map(str.__eq__, moves, stored))
            self.result.doubled += max(0, len(stored) - len(moves))


async def run(postgres, folder, kills, tables):
    store = postgres.new_database()
    with ExitStack() as stack:
        servers = [
            stack.enter_context(serving(store, "pyramaze", log=Path(folder, f"{number}.log")))
            for number in range(2)
        ]
        async with httpx.AsyncClient(timeout=60, trust_env=False, verify=False) as client:
            players = Players(client, servers)
            playing = asyncio.gather(*(players.play() for _ in range(tables)))
            for number in range(kills):
                enough = players.result.acknowledged + random.randint(tables, 6 * tables)
                give_up = monotonic() + 120
                while players.result.acknowledged < enough and not playing.done():
                    assert monotonic() < give_up, "play has not resumed"
                    await asyncio.sleep(0.01)
                victim = [*servers, postgres][number % 3]
                await asyncio.to_thread(victim.kill)
                await asyncio.to_thread(victim.start)
            players.stopping = True
            await playing
            for server in servers:  # so that what is compared comes from the database
                server.kill()
            del servers[1:]
            servers[0].start()
            await players.compare()
    return players.result


def main(kills=200):
    with tempfile.TemporaryDirectory() as folder, running_postgres(durable=True) as postgres:
        result = asyncio.run(run(postgres, folder, int(kills), tables=12))
    print(f"{kills} kills, a third of them of the database: {result}")


if __name__ == "__main__":
    main(*sys.argv[1:])
