"""A real server on loopback, in the test's own event loop; and callers that hide nothing."""

import asyncio
import copy
import json
import socket
from contextlib import asynccontextmanager

import httpx
import uvicorn
import websockets

from pyramidkit_api import Limits, User, create_app
from pyramidkit_api.client import connect

PATIENCE = 60
# However loaded the machine, nobody is taken for silent or late unless a test asks for it.
LENIENT = {"silence_seconds": 600, "late_seconds": 600, "store_seconds": 600, "absent_seconds": 600}
LENIENT |= {"bot_seconds": 0.01, "pace_seconds": 0}
DEAL = {"hands": ["W1 K1", "W2 K2"]}
ANN, BO, CY = USERS = [User(f"id-of-{name.lower()}", name) for name in ("Annika", "Boris", "Cyril")]


async def identify(connection):
    return next((user for user in USERS if user.name == connection.headers.get("x-user")), None)


@asynccontextmanager
async def running(app):
    with socket.create_server(("127.0.0.1", 0), backlog=512) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            app,
            log_config=None,
            ws="websockets-sansio",
            ws_per_message_deflate=False,
            timeout_keep_alive=PATIENCE,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        serving = asyncio.create_task(server.serve([listener]))
        try:
            async with asyncio.timeout(2 * PATIENCE):
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            await eventually(lambda: server.started or serving.done())
            server.should_exit = True
            await serving


def lenient_app(limits=None, **settings):
    return create_app(limits=Limits(**LENIENT | (limits or {})), **settings)


@asynccontextmanager
async def hosted(limits=None, *, app=None, **settings):
    app = app or lenient_app(limits, **settings)
    async with running(app) as url, Api(url) as api:
        api.app = app
        yield api


async def eventually(test):
    async with asyncio.timeout(PATIENCE):
        while not (found := await result if asyncio.iscoroutine(result := test()) else result):
            await asyncio.sleep(0.01)
    return found


def refusal(response):
    """The status and code of an answer that must be a problem document."""
    problem = response.json()
    assert response.headers["content-type"] == "application/problem+json", problem
    assert problem["status"] == response.status_code
    assert problem["title"]
    assert problem["detail"]
    return problem["status"], problem["code"]


class Api(httpx.AsyncClient):
    def __init__(self, url):
        super().__init__(base_url=f"{url}/api", timeout=PATIENCE, verify=False, trust_env=False)
        self.url, self.port = url, httpx.URL(url).port

    async def table(self, game="pyramaze", seats=(None, None), **settings):
        """A table, with a person for each None in ``seats`` and a bot for each name."""
        made = await self.post("/tables", json={"game": game, **settings})
        assert made.status_code == 201, made.text
        table = Table(self, made.json())
        for bot in seats:
            table.tokens.append((await table.post("/seats", bot=bot)).json()["token"])
        return table

    def find(self, id, tokens=()):
        table = Table(self, {"id": id, "link": "", "maker_token": None})
        table.tokens = list(tokens)
        return table


class Table:
    def __init__(self, api, made):
        self.api, self.id, self.link, self.maker = (
            api,
            made["id"],
            made["link"],
            made["maker_token"],
        )
        self.tokens = []

    def via(self, api):
        """The same table, by way of another server."""
        table = copy.copy(self)
        table.api = api
        return table

    async def request(self, method, path, by=None, **settings):
        """``by`` is a seat, a token or a user."""
        token = self.tokens[by] if isinstance(by, int) else by
        headers = {} if token is None else {"Authorization": f"Bearer {token}"}
        if isinstance(token, User):
            headers = {"X-User": token.name}
        url = f"/tables/{self.id}{path}"
        return await self.api.request(method, url, headers=headers, **settings)

    async def get(self, path="", by=None, **query):
        return await self.request("GET", path, by, params=query)

    async def post(self, path, by=None, **body):
        return await self.request("POST", path, by, json=body)

    async def state(self, by=None, **query):
        return (await self.get("", by, **query)).raise_for_status().json()

    async def until(self, test):
        async def passing():
            return test(state := await self.state()) and state

        return await eventually(passing)

    async def play(self, seat, action, id=None):
        return await self.post("/actions", seat, action=action, id=id)

    async def move(self, id=None):
        """Make the first legal action of the first active seat, and give both."""
        seat = (await self.state())["active_seats"][0]
        action = (await self.state(seat))["legal_actions"][0]["text"]
        (await self.play(seat, action, id)).raise_for_status()
        return seat, action

    async def start(self):
        for seat, token in enumerate(self.tokens):
            if token:
                (await self.play(seat, "ready")).raise_for_status()

    def player(self, seat=None, url=None, **settings):
        token = None if seat is None else self.tokens[seat]
        return connect(url or self.api.url, self.id, token, **settings)

    @asynccontextmanager
    async def socket(self, hello=None, **settings):
        address = f"ws{self.api.url[4:]}/api/tables/{self.id}/live"
        async with websockets.connect(address, proxy=None, close_timeout=0.1, **settings) as raw:
            made = Socket(raw)
            if hello is not None:
                await made.send(type="hello", **hello)
            yield made


class Socket:
    def __init__(self, raw):
        self.raw = raw

    async def send(self, **message):
        await self.raw.send(json.dumps(message))

    async def next(self):
        """The next message that is not a ping."""
        while (message := json.loads(await self.raw.recv()))["type"] == "ping":
            await self.send(type="pong", n=message["n"])
        return message

    async def closed(self):
        """The code and reason of the close, and the types of the messages before it."""
        kinds = []
        try:
            while True:
                kinds.append(json.loads(await self.raw.recv())["type"])
        except websockets.ConnectionClosed as closed:
            return closed.rcvd.code, closed.rcvd.reason, kinds
