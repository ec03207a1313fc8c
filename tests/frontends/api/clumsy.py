"""A game in one file, whose rules and bots make every mistake that could stop a server."""

import os
import sys
import time
from pathlib import Path

import pyramidkit as pk

game = pk.Game("clumsy", players=2)


@game.table
class Nothing(pk.Table):
    timing = pk.Turns()


def spin():
    Path(os.environ.get("CLUMSY_NOTE", os.devnull)).write_text(str(os.getpid()))
    while True:
        pass


MISTAKES = {
    "hang": lambda: time.sleep(3600),
    "spin": spin,
    "exit": sys.exit,
    "die": lambda: os._exit(7),
    "nothing": lambda: None,
}


@game.action("do {what}")
class Do(pk.Action):
    """Make a mistake."""

    what: str = pk.among(lambda table: list(MISTAKES), "known", "that is no mistake")

    def apply(self, table, seat):
        MISTAKES[self.what]()


game.move_limit(50)


class Clumsy(pk.Bot):
    mistake = "nothing"

    def choose(self, view):
        MISTAKES[self.mistake]()
        return Do("nothing")


class Teller(pk.Bot):
    """Says where it thinks, and how often it has."""

    turns = 0

    def choose(self, view):
        self.turns += 1
        print(f"turn {self.turns} under process {os.getppid()}", flush=True)
        return Do("nothing")


def making(mistake):
    def make(*settings):
        bot = Clumsy(*settings)
        bot.mistake = mistake
        return bot

    return make


@pk.hookimpl
def pyramidkit_bots():
    bots = {name: making(name) for name in MISTAKES} | {"teller": Teller}
    return [pk.BotKind(name, make, "clumsy") for name, make in bots.items()]
