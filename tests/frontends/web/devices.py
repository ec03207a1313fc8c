"""A person's browser, and the servers that it visits."""

import json
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import uvicorn
from playwright.sync_api import expect

# Chromium is told that these names mean 127.0.0.1. Unlike localhost they are insecure contexts,
# as a server on a home network is.
HOST, OTHER_HOST = "table.test", "club.test"
PATIENCE = 60  # seconds; only a failing test waits so long
# A new button lets taps pass for a moment, during which Playwright would scroll about.
READY_FOR_A_TAP = """async (each) => {
    const settling = [each, each.closest("dialog")].flatMap((part) => part?.getAnimations() ?? []);
    await Promise.allSettled(settling.map(({finished}) => finished));
    each.scrollIntoView({block: "nearest"});
    return "key" in each.dataset;
}"""


class Server:
    """``pyramidkit serve`` in a process of its own."""

    def __init__(self, store, *arguments, port=0):
        command = [sys.executable, "-m", "pyramidkit", "serve", "--port", str(port)]
        command += ["--store", str(store), "--limit", "bot_seconds=0.05"]
        command += ["--limit", "pace_seconds=0", *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.port = int(re.search(r"http://\S+:(\d+)", self.process.stdout.readline())[1])
        self.base = f"http://{HOST}:{self.port}"
        self.api = Api(f"http://127.0.0.1:{self.port}", self.base)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


@contextmanager
def serving(app):
    """Serves an ASGI app from a thread, and gives its port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


class Api:
    def __init__(self, url, base):
        self.url, self.base = url, base

    def ask(self, route, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api/{route}", data, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return json.load(answer)

    def table(self, game, **details):
        return Table(self, self.ask("tables", {"game": game, "seed": 3, **details})["id"])

    def existing(self, link):
        return Table(self, link.rpartition("/")[2])


class Table:
    """A table as a program sees it, to stand in for other players and to check the pages."""

    def __init__(self, api, id):
        self.api, self.id, self.link = api, id, f"{api.base}/t/{id}"

    def state(self, token=None):
        return self.api.ask(f"tables/{self.id}?include=scene,history", token=token)

    def choices(self, token):
        """What a seat may do, each with the words that the log will have for it."""
        state = self.api.ask(f"tables/{self.id}?include=scene&scene_format=2", token=token)
        return state["scene"]["choices"]

    def actions(self):
        return [step["action"] for step in self.state()["history"] if step["action"]]

    def seat(self, **details):
        return self.api.ask(f"tables/{self.id}/seats", details)["token"]

    def play(self, token, action):
        self.api.ask(f"tables/{self.id}/actions", {"action": action}, token)


class Device:
    """A browser with storage of its own. It finds things as a screen reader's user would."""

    def __init__(self, context):
        self.context, self.page = context, context.new_page()
        self.touch, self.faults = False, []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._heard)
        self.banner = self.page.locator(".banner")
        self.log = self.page.get_by_role("log")

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def sit(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Take a seat")
        expect(self.page.locator(".players li", has_text="you")).to_contain_text(name)
        return self

    @property
    def token(self):
        found = "Object.entries(localStorage).find(([key]) => /^pyramidkit http/.test(key))[1]"
        return self.page.evaluate(found)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self._tap(self.button(name))

    def spot(self, key):
        return self.page.locator(f'.board [data-key="{key}"]').first

    def pick(self, *picks):
        """Taps each pick: on the board if it is there, or else its button."""
        for pick in picks:
            on_board = self.page.locator(f'.board [data-key="{pick}"][role="button"]')
            word = self.page.locator(".bar").get_by_role(
                "button", name=re.compile(f"^{pick}$", re.I)
            )
            self._tap(on_board.or_(word).first)

    def pick_anyway(self, key):
        """Taps a place whether or not it is offered."""
        self._tap(self.spot(key))

    def _tap(self, target):
        # Another frame may lie over the middle of this one, as a ship does over its system.
        on_board = target.evaluate(READY_FOR_A_TAP)
        (target.tap if self.touch else target.click)(force=on_board)

    def keys(self, mark):
        frames = self.page.locator(f".board .{mark}")
        return set(frames.evaluate_all("frames => frames.map(each => each.dataset.key)"))

    def sees(self, text):
        expect(self.banner).to_contain_text(text)


def eventually(test):
    deadline = time.monotonic() + PATIENCE
    while not (result := test()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
