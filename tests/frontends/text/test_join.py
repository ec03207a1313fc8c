"""``pyramidkit join``, against a real server on this machine."""

import asyncio
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit_api.client import Server, read_link

DRAFTS = sorted(Path(__file__).with_name("drafts").glob("*.py"))


class Serving:
    def __init__(self, store):
        self.store, self.port = store, "0"
        self.start()

    def start(self):
        line = [sys.executable, "-m", "pyramidkit", "serve", "--port", self.port]
        line += ["--limit", "pace_seconds=0"]
        line += ["--store", self.store, "hivemind", "martian-chess", "pyramaze", *DRAFTS]
        self.process = subprocess.Popen(line, stdout=subprocess.PIPE)
        self.url = self.process.stdout.readline().decode().split()[-1]
        self.port = self.url.rpartition(":")[2]

    def stop(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    serving = Serving(tmp_path_factory.mktemp("server") / "tables.db")
    yield serving
    serving.stop()


def link_in(text):
    return re.search(r"http://\S+/t/[\w-]+", text)[0]


def open_table(console, server, game):
    """The maker's terminal, once it shows the link and takes commands."""
    maker = console(f"join {server.url} --new {game}")
    maker.sees("Pass on this link", "/t/", "Tab completes")
    return maker


def play_together(players, pyramid, until):
    """Everyone says ready whenever asked, as a busy machine can pause the table at any time."""
    deadline = time.monotonic() + 120
    while not all(until in player.text for player in players):
        assert time.monotonic() < deadline, "\n".join(player.text for player in players)
        for player in players:
            while player.read(time.monotonic() + 0.03):
                pass
            if "[space] ready" in player.text:
                player.press(" ")
            elif f"[1] play {pyramid}" in player.text:
                player.press("1")


def test_four_terminals_of_one_user_play_hivemind_across_a_restart(server, console):
    deal = "-o hands=W1,R1,G1,K1"
    maker = console(f"join {server.url} --new hivemind --players 4 --name [b]Ann {deal}")
    maker.sees("Waiting for 3", "[b]Ann (you)", "Tab completes")
    players = [maker, *(console(f"join {link_in(maker.text)}") for _ in range(3))]
    play_together(players, "W1", until="plays small white")
    server.stop()
    for player in players:
        player.sees("The connection is lost")
    server.start()
    maker.sees("Paused")
    for pyramid, color in ("R1", "red"), ("G1", "green"), ("K1", "black"):
        play_together(players, pyramid, until=f"plays small {color}")
    for player in players:
        player.sees("Everybody wins!")
    maker.enter("save match.json")
    maker.sees("Saved in")
    assert pk.load_match(pk.read_record("match.json")).outcome.winners == (0, 1, 2, 3)
    maker.enter()
    assert maker.ends() == 0


def test_a_seat_is_remembered_and_a_script_can_play_it(server, command):
    first = command(f"join {server.url} --new martian-chess --seats human,random", "d3-d8", "d3-d5")
    assert "Refused" in first.stderr
    second = command(f"join {link_in(first.stdout)}", "hint", "save", "resign")
    assert "Player 1 moves from d3 to d5 [d3-d5]" in second.stdout
    assert "Hint: Player 1 " in second.stdout
    assert "not over" in second.stderr
    assert "(you) 0 LOSS" in second.stdout


def test_another_name_does_not_get_a_remembered_seat(server, command):
    made = command(f"join {server.url} --new pyramaze --seats human,random --name Ann")
    assert "add --watch" in command(f"join {link_in(made.stdout)} --name Bob").stderr
    assert "Ann (you)" in command(f"join {link_in(made.stdout)} --name Ann").stdout


def test_a_seat_comes_back_from_a_bot_and_moves_by_its_private_link(server, command):
    made = command(f"join {server.url} --new pyramaze --seats human,random --name Ann", "private")
    private = re.search(r"http://\S+#seat=(\w+)", made.stdout)
    assert "Ann (you)" in command(f"join {private[0]} --name Bob").stdout
    assert "damaged" in command(f"join {private[0]}é").stderr

    async def give_it_to_a_bot():
        url, table = read_link(private[0])
        await Server(url).table(table, private[1]).open_seat(0)
        await Server(url).table(table).take_seat(bot="random")

    asyncio.run(give_it_to_a_bot())
    assert "Ann (you)" in command(f"join {link_in(made.stdout)}").stdout


def test_a_move_is_taken_back_if_the_other_agrees(server, console):
    maker = open_table(console, server, "martian-chess --name Ann")
    guest = console(f"join {link_in(maker.text)}")
    maker.sees("Your move>")
    maker.enter("d3-d5")
    guest.sees("Ann moves from d3 to d5")
    maker.enter("undo")
    guest.sees("Ann asks to take a move back")
    guest.enter("agree")
    maker.sees("A move was taken back", "Your move>", but_not=["d3 to d5"])


def test_a_guest_is_told_that_only_the_maker_may_abandon(server, console):
    maker = open_table(console, server, "pyramaze --players 3")
    guest = console(f"join {link_in(maker.text)}")
    guest.sees("Tab completes")
    guest.enter("abandon")
    guest.sees("except for the maker")


def test_the_maker_fills_a_seat_with_a_bot_and_someone_watches(server, console):
    maker = open_table(console, server, "martian-chess")
    watcher = console(f"join {link_in(maker.text)} --watch")
    maker.enter("bot random")
    maker.sees("Your move>")
    maker.enter("d3-d5")
    watcher.sees("Player 1 moves from d3 to d5")
    watcher.enter("c6-d7")
    watcher.sees("only watching")
    maker.enter("abandon")
    watcher.sees("Enter leaves")


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("", "not a table's link"),
        ("/t/nothing", "no such table"),
        (" --new nothing", "unknown game"),
        (" --new pyramaze -o crad=random", "did you mean 'card'"),
    ],
)
def test_mistakes_get_a_short_message(server, command, rest, message):
    result = command(f"join {server.url}{rest}")
    assert result.exit_code == 1
    assert message in result.stderr


def test_players_are_named_at_a_served_table_and_the_others_play_on(server, console):
    maker = open_table(console, server, "triathlon --players 3 --name Ann")
    guest = console(["join", link_in(maker.text), "--name", "Mary Lou"])
    guest.sees("Mary Lou (you)")
    maker.enter("bot random")
    for player in maker, guest:
        player.sees("How many points?")
        player.enter("bid 0")
    maker.sees("offer Mary Lou", "offer Bot 3")
    maker.enter("offer ann")
    maker.sees("Ann is no opponent")
    maker.enter("OFFER mary  lou")
    guest.sees("To answer: Mary Lou", "Ann offers Mary Lou a point [offer Mary Lou]")
    guest.resign()
    guest.sees("Mary Lou resigns", "Tab completes", but_not=["resign  save"])
    guest.enter("accept")
    guest.sees("you are out of the match")
    maker.sees("Mary Lou resigns", "You may:  go")
    maker.resign()
    guest.sees("Winner: Bot 3")


def test_clocks_run_and_a_seat_that_changed_hands_is_told(server, console):
    async def prepare():
        remote = Server(server.url)
        made = await remote.create_table("pyramaze", clock={"move_seconds": 7200}, serious=True)
        gone = await remote.table(made["id"]).take_seat("Bob", seat=1)
        await remote.table(made["id"], gone["token"]).open_seat(1)
        await remote.table(made["id"]).take_seat("Cy", seat=1)
        return made["link"]

    ann = console(f"join {asyncio.run(prepare())} --name Ann")
    ann.sees("Time left: Ann 1:5", "Cy 2:00:00. Bob gave up seat 1.", but_not=["hint"])
    ann.enter("hint")
    ann.sees("at a serious table", "Time left")
