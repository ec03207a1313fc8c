"""Getting to a table, keeping a seat, and hearing plainly when that fails."""

import os
import sys
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

import pexpect
import pyte
from playwright.sync_api import expect

from tests.frontends.web.devices import Server, eventually


def first_move(table, device):
    device.sees("Your turn")
    choice = table.choices(device.token)[0]
    device.pick(*choice["picks"])
    expect(device.log).to_contain_text(choice["words"])
    return choice["text"]


def test_a_link_invites_a_friend_and_the_maker_can_replace_one_who_left(server, device):
    ann = device()
    ann.page.goto(server.base)
    ann.press("Pyramaze")
    ann.page.get_by_role("combobox", name="Players").select_option("3")
    ann.press("Create the table")
    ann.sees("Waiting for 2 more players")
    link = ann.page.get_by_label("Invitation link").input_value()
    assert link == ann.page.url
    assert ann.token not in link
    code = ann.page.get_by_role("img", name="QR code")
    assert parse_qs(urlsplit(code.get_attribute("src")).query) == {"link": [link]}
    assert code.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    ann.press("Copy link")
    expect(ann.page.locator(".invitation")).to_contain_text("Copied.")

    bob = device(phone=True).sit(link, "Bob")
    ann.sees("Waiting for 1 more player")
    ann.press("Give a seat to a bot")
    ann.sees("Your turn")

    bob.page.goto("about:blank")
    ann.page.get_by_text("Bob is not connected").click()
    ann.press("Give the seat to a bot")
    expect(ann.page.locator(".players .bot")).to_have_count(2)
    bob.page.goto(link)
    expect(bob.page.get_by_text("This table is full, so you are watching.")).to_be_visible()


def test_a_reload_and_a_restart_of_the_server_keep_the_seat(device, tmp_path):
    with Server(tmp_path / "tables.db") as server:
        table = server.api.table("pyramaze")
        table.seat(seat=1, bot="random")
        ann = device(phone=True).sit(table.link, "Ann")
        first_move(table, ann)
        ann.page.reload()
        first_move(table, ann)
        ann.sees("Your turn")
    ann.sees("The server cannot be reached")
    assert ann.keys("open") == set()
    with Server(tmp_path / "tables.db", port=server.port):
        first_move(table, ann)
        eventually(lambda: len(table.actions()) == 6)
        expect(ann.log.locator(".action")).to_have_count(6)


def test_an_unknown_table_is_explained(server, device):
    ann = device()
    ann.page.goto(f"{server.base}/t/nowhere")
    ann.sees("There is no such table")
    ann.page.get_by_role("link", name="All games").click()
    expect(ann.button("Hivemind")).to_be_visible()


def test_names_stay_text(server, device):
    name = "<img src=x onerror=f()>"
    table = server.api.table("hivemind")
    token = table.seat(name=name)
    ann = device().sit(table.link, "</text><a>&amp;")
    table.play(token, "ready")
    expect(ann.log).to_contain_text(f"{name} is ready")
    ann.sees("</text><a>&amp;")
    expect(ann.page.locator(".board")).to_contain_text(name[:12])
    expect(ann.page.locator(".players .name").first).to_have_text(name)
    assert ann.page.locator(".table :is(img, a)").count() == 0


def test_a_browser_and_a_terminal_share_a_table(server, device, tmp_path):
    table = server.api.table("pyramaze")
    ann = device().sit(table.link, "Ann")
    command = ["-m", "pyramidkit", "join", f"{server.api.url}/t/{table.id}", "--name", "Bob"]
    home = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "TERM": "xterm"}
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)

    def shows(text):
        with suppress(pexpect.TIMEOUT):
            stream.feed(terminal.read_nonblocking(100_000, timeout=0.1))
        return text in "".join(screen.display)

    with pexpect.spawn(sys.executable, command, env=home, dimensions=(24, 80)) as terminal:
        move = first_move(table, ann)
        words = "runs from {} to {}".format(*move.split("-"))
        eventually(lambda: shows(f"Ann {words}"))
        terminal.send(f"{move}\r")  # both start from the same corners
        expect(ann.log).to_contain_text(f"Bob {words}")
    ann.sees("Your turn")
