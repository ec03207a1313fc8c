"""The questions for someone who has named no game."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

import pyramidkit as pk
from pyramidkit.cli import find_game

from ._input import read_line
from ._listing import game_lines
from ._terminal import Terminal

T = TypeVar("T")

LEVELS = ("easy", "normal", "hard")


def ask_game(terminal: Terminal) -> pk.Game:
    games = sorted(pk.games().values(), key=lambda game: not game.facts.featured)
    if not games:
        raise pk.BadInput("no game is installed; see 'pyramidkit games'")
    terminal.say(*game_lines(games, terminal.width, numbered=True), "")
    numbered = {str(number): game for number, game in enumerate(games, 1)}

    def read(text: str) -> pk.Game:
        if text.isdecimal() and text not in numbered:
            raise pk.BadInput(f"choose a number from 1 to {len(games)}")
        started = [game for game in games if game.name.startswith(text.lower())]
        return numbered.get(text) or (started[0] if len(started) == 1 else find_game(text))

    return _ask(terminal, f"Which game (1 to {len(games)}, or its name)?", read)


def ask_players(terminal: Terminal, game: pk.Game) -> int:
    counts = sorted(game.players)
    if len(counts) == 1:
        return counts[0]
    return int(_choose(terminal, "How many players", list(map(str, counts)), str(game.players[0])))


def ask_others(terminal: Terminal, game: pk.Game) -> str:
    """Who takes the other seats: a bot's name, or ``human``."""
    if game.cooperative:
        own = [kind for kind in pk.installed().bots if kind.game == game.name and kind.about]
        if len(own) < 2:
            return "default"
        terminal.say(*(f"  {kind.name}: {kind.about}" for kind in own))
        return _choose(terminal, "With which bot", [kind.name for kind in own], "default")
    people = [] if game.timing.real_time else ["human"]
    return _choose(terminal, "Against whom", [*LEVELS, *people], "normal")


def _choose(terminal: Terminal, question: str, answers: list[str], usual: str) -> str:
    def read(text: str) -> str:
        fitting = [answer for answer in answers if answer.startswith(text.lower())]
        if not fitting:
            raise pk.BadInput(f"choose one of {', '.join(answers)}")
        return fitting[0]

    return _ask(terminal, f"{question} ({', '.join(answers)})? [{usual}]", read, usual)


def _ask(terminal: Terminal, question: str, read: Callable[[str], T], usual: str = "") -> T:
    while True:
        print(question, end=" " if terminal.attended else "\n", flush=True)
        if (line := read_line()) is None:
            if terminal.attended:
                raise click.Abort
            raise click.UsageError("name a game, as in: pyramidkit play GAME")
        if line.lower() in ("q", "quit", "exit"):
            sys.exit()
        try:
            if line or usual:
                return read(line or usual)
        except pk.BadInput as error:
            if not terminal.attended:
                raise
            terminal.complain(str(error))
