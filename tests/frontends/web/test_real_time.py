"""Hivemind and IceTowers, over plain HTTP."""

import json
import time

import pytest
from playwright.sync_api import expect

import pyramidkit as pk
from tests.frontends.web.devices import Server, eventually


class Wire:
    """Stands between a page and its live socket, to listen, hold messages back, or cut it."""

    def __init__(self, device):
        self.sent, self.held, self.holding = [], [], False
        device.page.route_web_socket("**/live?*", self._connect)

    def _connect(self, page_side):
        self.page_side, self.server_side = page_side, page_side.connect_to_server()
        page_side.on_message(self._pass_on)

    def _pass_on(self, text):
        self.sent.append(json.loads(text))
        if self.holding and self.sent[-1]["type"] == "play":
            self.held.append(text)
        else:
            self.server_side.send(text)

    def release(self):
        self.holding = False
        while self.held:
            self.server_side.send(self.held.pop(0))

    def cut(self):
        self.holding, self.held = False, []
        self.server_side.close()
        self.page_side.close()


def start(*devices):
    for each in devices:
        each.press("I\u2019m ready")
    for each in devices:
        each.sees("Go!")


def against_a_program(server, ann, game="hivemind", **options):
    table = server.api.table(game, options=options)
    bob = table.seat(name="Bob", seat=1)
    ann.sit(table.link, "Ann")
    table.play(bob, "ready")
    start(ann)
    return table, bob


def test_two_browsers_win_hivemind_then_play_again_and_lose(server, device):
    table = server.api.table("hivemind", options={"hands": ["W1 G2", "R3 K1"]})
    ann = device(phone=True).sit(table.link, "Ann")
    withheld = "[isSecureContext, navigator.clipboard, navigator.wakeLock, crypto.randomUUID]"
    assert ann.page.evaluate(withheld) == [False, None, None, None]
    bob = device().sit(table.link, "Bob")
    expect(ann.page.locator(".guide")).to_contain_text("How to play")
    expect(bob.page.locator(".facts")).to_contain_text("maker chose: seed, hands")
    assert "large red" not in ann.page.locator(".board").inner_html()

    ann.page.locator(".go-sign").evaluate("""sign => {
        const watcher = new MutationObserver(() => { window.sawGo ||= sign.checkVisibility(); });
        watcher.observe(sign, {attributes: true});
    }""")
    start(ann, bob)
    assert ann.page.evaluate("sawGo")
    for player, pyramid in ((ann, "W1"), (bob, "R3"), (ann, "G2"), (bob, "K1")):
        player.pick(pyramid)
        expect(player.log).to_contain_text(f"plays {pk.Pyramid.parse(pyramid).name}")
    for each in (ann, bob):
        each.sees("You all win!")
        expect(each.spot("stack")).to_have_accessible_name(
            "small white, under large red, under medium green, under small black"
        )

    bob.press("Change options")
    bob.page.get_by_role("textbox", name="Hands", exact=True).fill("B1\nW2 Y3 K3")
    bob.page.get_by_role("dialog").get_by_role("button", name="Play again").click()
    start(ann, bob)
    ann.pick("B1")
    for each in (ann, bob):
        each.sees("You all lose")
        missed = each.page.get_by_role("group", name="Should have gone first").get_by_role("img")
        names = missed.evaluate_all("all => all.map(each => each.getAttribute('aria-label'))")
        assert names == ["medium white", "large yellow"]
        expect(each.page.locator(".facts")).to_contain_text("Won 1 of 2")
        assert each.page.url == table.link


def test_a_tap_shows_at_once_and_nothing_but_the_play_is_sent(server, device):
    ann = device()
    wire = Wire(ann)
    table, _ = against_a_program(server, ann, hands=["W1 W2 G2", "K1"])
    wire.sent.clear()
    wire.holding = True
    ann.spot("G2").hover()
    ann.spot("G2").focus()
    ann.pick("W1", "W2")  # the second need not wait for the first
    assert ann.keys("sent") == {"W1", "W2"}
    assert table.actions() == ["ready", "ready"]
    eventually(lambda: ann.page.evaluate("true") and len(wire.held) == 2)
    plays = [each for each in wire.sent if each["type"] != "pong"]
    assert [(each["type"], each["action"]) for each in plays] == [
        ("play", "play W1"),
        ("play", "play W2"),
    ]
    assert 0 < plays[0]["at"] < plays[1]["at"]  # by which the server orders plays fairly
    wire.release()
    expect(ann.page.locator(".board .sent")).to_have_count(0)


def test_a_play_that_was_not_delivered_is_dropped(server, device):
    ann = device()
    wire = Wire(ann)
    table, _ = against_a_program(server, ann, hands=["W1", "K1"])
    wire.holding = True
    ann.pick("W1")
    eventually(lambda: ann.page.evaluate("true") and wire.held)
    wire.cut()
    ann.sees("Paused")
    assert [each.get("action") for each in wire.sent].count("play W1") == 1
    assert "play W1" not in table.actions()


def test_a_tap_counts_though_the_picture_changes_under_the_finger(server, device):
    ann = device()
    table, bob = against_a_program(server, ann, hands=["G1 K1", "W1 K2"])
    ann.spot("G1").hover()
    ann.page.mouse.down()
    table.play(bob, "play W1")
    expect(ann.log).to_contain_text("Bob plays small white")
    ann.page.mouse.up()
    expect(ann.log).to_contain_text("Ann plays small green")


def test_a_double_tap_plays_one_pyramid(server, device):
    ann = device()
    table, _ = against_a_program(server, ann, hands=["W1 W2 W3", "K1"])
    box, now = ann.spot("W1").bounding_box(), time.time()
    place = {"x": box["x"] + box["width"] * 0.9, "y": box["y"] + 20, "button": "left"}
    tools = ann.context.new_cdp_session(ann.page)

    def tap(seconds):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "timestamp": now + seconds, "clickCount": 1, **place}
            tools.send("Input.dispatchMouseEvent", event)

    tap(0)
    expect(ann.log).to_contain_text("plays small white")
    tap(0.2)
    assert (ann.keys("sent"), table.actions()[-1]) == (set(), "play W1")
    tap(1)  # its place stays empty
    ann.pick("W2")
    expect(ann.log).to_contain_text("plays medium white")
    assert table.actions()[-2:] == ["play W1", "play W2"]


def test_of_two_reaching_for_one_tower_the_later_is_told_why_not(server, device):
    ann = device(phone=True)
    wire = Wire(ann)
    table, bob = against_a_program(server, ann, "icetowers")
    ann.pick("1", "16")
    expect(ann.log).to_contain_text("Ann caps tower 16 with 1")
    wire.holding = True
    ann.pick("2", "17")
    table.play(bob, "cap 17 onto 3")
    eventually(lambda: ann.page.evaluate("true") and wire.held)
    wire.release()
    expect(ann.page.locator(".notices")).to_contain_text("17")
    ann.press("See the rule")
    expect(ann.page.locator(".rules .sought")).to_be_in_viewport()


@pytest.fixture
def strict_server(tmp_path):
    with Server(
        tmp_path / "tables.db", *("--limit", "silence_seconds=6", "--limit", "late_seconds=60")
    ) as running:
        yield running


def test_a_frozen_page_pauses_the_table_and_then_resumes(strict_server, device):
    table = strict_server.api.table("hivemind", options={"hands": ["W1 G2", "R3"]})
    ann = device(phone=True).sit(table.link, "Ann")
    bob = device().sit(table.link, "Bob")
    start(ann, bob)
    ann.pick("W1")
    expect(bob.log).to_contain_text("plays small white")

    # Its scripts stop while its socket stays open, as when a phone's screen locks.
    tools = ann.context.new_cdp_session(ann.page)
    tools.send("Debugger.enable")
    tools.send("Debugger.pause")
    bob.sees("Paused")
    expect(bob.page.locator(".players li", has_text="Ann")).to_contain_text("away")
    assert bob.keys("open") == set()
    tools.send("Debugger.disable")

    ann.sees("Paused")
    start(ann, bob)
    bob.pick("R3")
    expect(ann.log).to_contain_text("plays large red")
    ann.pick("G2")
    bob.sees("You all win!")
