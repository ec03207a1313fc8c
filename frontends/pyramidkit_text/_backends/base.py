"""What every backend gives a player: a scene, a story, and somewhere to send a line."""

import asyncio
import difflib
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import pyramidkit as pk
from pyramidkit.scene import Choice, Scene

from .._looking import looked_at
from .._names import Names
from .._story import told

UNSURE = "are-you-sure"


class Reply(NamedTuple):
    """What a command answers."""

    text: str = ""
    page: bool = False
    """Whether the text is a page of Markdown, and not a sentence."""
    action: str = ""
    """An action that it suggests."""


class Command(NamedTuple):
    """Something that a player can type that is not an action."""

    usage: str
    help: str
    run: Callable[..., Awaitable[Reply]]
    """Takes the rest of the line, if the usage has a word for that."""


class Leave(Exception):
    """The player gets up."""


class Backend(ABC):
    """One person's place at a match. Screens and scripts know nothing else of it."""

    curtain = ""
    """While this is set, it is shown instead of the table, until :meth:`lift_curtain`."""
    screen_help = ""
    """What the screen adds to the help, in Markdown."""
    saved_as: Path | None = None
    """Where a plain ``save`` writes."""
    saved_steps: list[Any] | None = None

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._changed = asyncio.Event()

    @property
    @abstractmethod
    def scene(self) -> Scene:
        """What this person sees now."""

    @property
    @abstractmethod
    def steps(self) -> int:
        """How many steps the match has had."""

    @property
    def notice(self) -> str:
        """Something that holds for now and is not in the scene."""
        return ""

    @property
    def is_playing(self) -> bool:
        """Whether this person has a seat, and is not out of the match."""
        scene = self.scene
        return scene.seat is not None and not scene.players[scene.seat].out

    @abstractmethod
    def history(self, since: int) -> list[dict[str, Any]]:
        """The steps from that one on, as data."""

    def story(self, since: int) -> list[str]:
        """What has happened from that step on, in words."""
        return [line for lines in told(self.history(since), self.scene) for line in lines]

    @abstractmethod
    async def act(self, text: str, careful: bool = False) -> None:
        """Make an action, in notation. Raises :class:`pyramidkit.PyramidKitError` if refused."""

    @abstractmethod
    async def why_not(self, picks: Sequence[str]) -> pk.IllegalAction | None:
        """The rule against the last of some picks."""

    @abstractmethod
    async def run(self) -> None:
        """Keep up with whatever happens by itself, for as long as the person stays."""

    @abstractmethod
    async def rules(self, *, brief: bool) -> str:
        """How to play, or the whole rules, in Markdown."""

    @abstractmethod
    async def record(self) -> dict[str, Any]:
        """The match's record."""

    async def settle(self) -> None:
        """Return once there is something for this person to do, or the match is over."""
        while not (self.scene.choices or self.scene.over):
            await self.change()

    def lift_curtain(self) -> None:
        self.curtain = ""
        self.changed()

    def look_away(self, away: bool) -> None:  # noqa: B027
        """The person starts or stops reading a page that covers the table."""

    def changed(self) -> None:
        waiting, self._changed = self._changed, asyncio.Event()
        waiting.set()
        self.on_change()

    async def change(self) -> None:
        """Wait for the next change."""
        await self._changed.wait()

    def commands(self) -> list[Command]:
        return [
            Command("help", "show this page", self._help),
            Command("rules", "show the whole rules", self._rules),
            Command("moves", "list all that you may do now", self._moves),
            Command("log", "list what has happened", self._log),
            Command("look PLACE", "tell all that is on a place", self._look),
            *self.own_commands(),
            Command("save [FILE]", "write the match to a file", self._save),
            Command("quit", "leave the table", self._quit),
        ]

    @abstractmethod
    def own_commands(self) -> list[Command]:
        """The commands that only this kind of table has."""

    async def enter(self, line: str, careful: bool = False) -> Reply | None:
        """Obey a line as a person typed it. The answer is None if it was an action.

        Where a game has an action that reads like a command, ``/`` picks the command. If
        ``careful``, what can hardly be meant is refused with the code ``are-you-sure``.
        """
        word, rest, *_ = (*line.strip().split(maxsplit=1), "", "")
        name = word.lower().removeprefix("/")
        commands = {command.usage.split()[0]: command for command in self.commands()}
        command = commands.get(_ALIASES.get(name, name))
        verbs = {text.split()[0].lower() for text in self._offered()}
        if command and word.lower() not in verbs and (not rest or " " in command.usage):
            if careful and name == "resign" and not self.scene.over:
                end = "the others play on" if self.scene.others_play_on else "it ends for everyone"
                raise pk.IllegalAction(f"You lose this match, and {end}.", UNSURE)
            return await (command.run(rest) if " " in command.usage else command.run())
        try:
            await self._act_by_name(line, careful)
        except pk.IllegalAction as error:
            if name in _ELSEWHERE and not command and error.code in _NOT_JUDGED:
                raise pk.BadInput(f"there is no {name} {_ELSEWHERE[name]}") from None
            if error.code != "unreadable":
                raise
            if near := difflib.get_close_matches(name, commands, n=1, cutoff=0.7):
                advice = f"{error}; or did you mean {commands[near[0]].usage}?"
                raise pk.IllegalAction(advice, error.code) from None
            raise
        return None

    def hinted(self, action: str) -> Reply:
        words = choice_of(self.scene, action).words
        return Reply(f"Hint: {Names(self.scene).caption(words, action)}", action=action)

    def _offered(self) -> list[str]:
        names = Names(self.scene)
        return [names.written(choice.text) for choice in self.scene.choices]

    async def _act_by_name(self, line: str, careful: bool) -> None:
        """Make an action that may have players' names in it, and refuse it by name too."""
        names = Names(self.scene)
        readings = dict.fromkeys([line, meant := names.read(line)])
        # A name may be a word of the notation that no choice shows, so the line itself is first.
        if any(choice.text.casefold() == meant.casefold() for choice in self.scene.choices):
            readings = {meant: None}
        for reading in readings:
            try:
                return await self.act(reading, careful)
            except pk.IllegalAction as error:
                if error.code != "unreadable":
                    raise pk.IllegalAction(names.told(str(error)), error.code) from None
                fault = names.doubt(line) or names.told(str(error), but_not=line)
        raise pk.IllegalAction(fault, "unreadable")

    async def _help(self) -> Reply:
        commands = (f"- `{command.usage}`: {command.help}" for command in self.commands())
        parts = (await self.rules(brief=True), "## Commands", "\n".join(commands), self.screen_help)
        return Reply("\n\n".join(parts), page=True)

    async def _rules(self) -> Reply:
        return Reply(await self.rules(brief=False), page=True)

    async def _moves(self) -> Reply:
        if not self.scene.choices:
            return Reply("There is nothing for you to do now.")
        return Reply(", ".join(map(_escaped, self._offered())), page=True)

    async def _log(self) -> Reply:
        steps, numbers = self.history(0), count(1)
        story = [
            f"{next(numbers)}. {line}" if step["action"] and not index else line
            for step, lines in zip(steps, told(steps, self.scene), strict=True)
            for index, line in enumerate(lines)
        ]
        if not story:
            return Reply("Nothing has happened yet.")
        return Reply("\\\n".join(map(_escaped, story)), page=True)

    async def _look(self, name: str) -> Reply:
        return Reply(looked_at(self.scene, name))

    async def _save(self, name: str) -> Reply:
        record = await self.record()
        if name:
            if not name.isprintable():
                raise pk.BadInput("a file's name cannot have control characters in it")
            path = Path(os.path.expanduser(name.strip("\"'")))
        else:
            path = self.saved_as or _unused(record["game"])
        _refuse_to_overwrite(path)
        pk.write_record(record, path)
        self.saved_as, self.saved_steps = path, record["steps"]
        return Reply(f"Saved in {path}.")

    async def _quit(self) -> Reply:
        raise Leave


_ALIASES = {"?": "help", "exit": "quit", "q": "quit"}
_ELSEWHERE = {
    "undo": "in real time, or at a serious table",
    "hint": "in real time, or at a serious table",
    "wait": "at a live table, where time passes by itself",
    "abandon": "except for the maker of a served table that is not serious",
    "free": "except for the players at a served table that is not serious",
}
_NOT_JUDGED = ("unreadable", "paused", "waiting")  # refusals that do not show it to be an action


def is_plain(choice: Choice) -> bool:
    """Whether an action is one word with nothing to choose, such as ``ready``."""
    return choice.picks == (choice.text,)


def is_formality(scene: Scene) -> bool:
    """Whether one word, such as ``end``, is all that the seat can say, and no clock is running.

    A longer action may be just one suggestion of several that could be typed.
    """
    if scene.real_time or len(scene.choices) != 1:
        return False
    return is_plain(scene.choices[0]) and scene.choices[0].text.isalpha()


def choice_of(scene: Scene, action: str) -> Choice:
    """The scene's choice with this notation; or a bare one, if the scene does not list it."""
    return next((each for each in scene.choices if each.text == action), Choice(action, ()))


def refusal(error: pk.PyramidKitError) -> str:
    """Why a line was refused, with the name of the rule."""
    is_rule = isinstance(error, pk.IllegalAction) and error.code != "unreadable"
    return f"{error} [{error.code}]" if is_rule else str(error)


def seconds_in(text: str) -> float:
    """The argument of ``wait``."""
    found = re.fullmatch(r"(\d{1,6}(?:\.\d*)?|\.\d+) ?(?:s|seconds?)?", text.strip().lower())
    if not found:
        raise pk.BadInput(f"wait takes a number of seconds, such as 2.5, not {text[:40]!r}")
    return float(found[1])


def _escaped(text: str) -> str:
    """Text that stays text in Markdown."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))


def _unused(stem: str) -> Path:
    paths = (Path(f"{stem}-{number}.json" if number > 1 else f"{stem}.json") for number in count(1))
    return next(path for path in paths if not path.exists())


def _refuse_to_overwrite(path: Path) -> None:
    """A slip at the prompt must not cost someone a file that is no record."""
    try:
        if not path.is_file() or not path.stat().st_size or "steps" in pk.read_record(path):
            return
    except OSError:
        return  # writing will fail too, and say why
    except pk.BadRecord:
        pass
    raise pk.BadInput(f"{path} exists and is not a record; choose another name")
