"""Plays an example on the real engine, checks what it states, and tells it in panels."""

import ast
import re
from typing import Any

import attrs

from .._actions.events import Acted, ActedInSecret
from .._basics.errors import IllegalAction, PluginError, either, quoted, unknown
from .._engine.log import Happening
from .._engine.match import Match
from .._engine.scenario import Scenario
from .._rules.game import Game
from ..scene import Scene
from ._script import Disagreement, Line, Panel, blaming, items, lines_of, namespace
from ._source import Block, capital, code, escaped
from ._words import action_in_words, event_in_words, name_of, with_named_places

_SETUP = ("players", "seed", "option", "rolls", "place", "arrange")
_STEPS = (
    "say",
    "show",
    "given",
    "play",
    "wait",
    "leave",
    "refuse",
    "legal",
    "check",
    "scores",
    "result",
)
_MOST_LISTED = 4


def play_example(game: Game, block: Block) -> list[Panel]:
    """The example's panels. Raises :class:`Disagreement` at the first line that does not hold."""
    return _played(game, block).panels()


def position(game: Game, script: str) -> Match:
    """A match to play on from an example. ``script`` is its block's content.

    It stands as in the example's first picture of a match that is not over. With no such
    picture, it stands where the telling begins: after the setup, and what is ``given`` at once.

    Raises:
        PluginError: if the game does not do what the example says.
    """
    telling = _played(game, Block("example", "", script, 0))
    match = telling.pictured or telling.opening
    match.auto_chance = True
    return match


def _played(game: Game, block: Block) -> "_Telling":
    lines = lines_of(block, _SETUP + _STEPS)
    names = namespace(game)
    setup = [line for line in lines if line.verb in _SETUP]
    with blaming(block.line):
        telling = _Telling(_scenario(game, setup, names), names)
    for line in lines:
        if line.verb in _STEPS:
            with blaming(line.number):
                getattr(telling, line.verb)(line.argument)
        elif line is not lines[setup.index(line)]:
            raise Disagreement(line.number, f"{line.verb} must come before the example's steps")
    return telling


def _scenario(game: Game, setup: list[Line], names: dict[str, Any]) -> Scenario:
    settings: dict[str, Any] = {"options": {}}
    for number, verb, argument in setup:
        with blaming(number):
            if verb == "option":
                name, text = _equation(argument, "NAME=VALUE")
                settings["options"][name] = game.options_class.read(name, text)
            elif verb == "place":
                where, pieces = _equation(argument, "ZONE = PIECES, or GRID SQUARES = PIECES")
                zone, *squares = where.split()
                position = settings.setdefault("position", {})
                stacks = dict.fromkeys(squares, pieces)
                position[zone] = position.get(zone, {}) | stacks if squares else pieces
            elif verb == "rolls":
                settings[verb] = items(argument)
            elif verb != "arrange":
                settings[verb] = int(argument)

    def arrange(table: Any) -> None:
        names["table"] = table
        for line in arranging:
            with blaming(line.number):
                exec(line.argument, names)

    arranging = [line for line in setup if line.verb == "arrange"]
    return Scenario(game, arrange=arrange if arranging else None, **settings)


class _Telling:
    """An example under way. Each of the steps' verbs is a method."""

    def __init__(self, scenario: Scenario, names: dict[str, Any]) -> None:
        self._scenario, self._match, self._names = scenario, scenario.match, names
        self._panels: list[Panel] = []
        self._words: list[str] = []
        self._told = 0
        self._players = [name_of(seat) for seat in range(self._match.players)]
        self.opening = self._match.copy()
        self.pictured: Match | None = None

    def panels(self) -> list[Panel]:
        return self._panels + ([Panel(" ".join(self._words))] if self._words else [])

    def say(self, text: str) -> None:
        self._words.append(" ".join(text.split()))

    def show(self, wishes: str) -> None:
        self._panels.append(Panel(" ".join(self._words), self._picture(items(wishes))))
        self._words = []
        if self.pictured is None and self._match.outcome is None:
            self.pictured = self._match.copy()

    def given(self, actions: str) -> None:
        is_opening = self._match.steps == self.opening.steps
        self._scenario.play(*items(actions, ";"))
        if is_opening and self._match.outcome is None:
            self.opening = self._match.copy()
        self._told = self._settled()

    def play(self, actions: str) -> None:
        self._scenario.play(*items(actions, ";"))
        self._narrate(self._settled())

    def wait(self, seconds: str) -> None:
        self.say(f"{float(seconds):g} {'second passes' if seconds == '1' else 'seconds pass'}.")
        self._scenario.wait(float(seconds))
        self._narrate(self._match.steps)

    def leave(self, seat: str) -> None:
        self._scenario.leave(int(seat))
        self._narrate(self._settled())

    def refuse(self, claim: str) -> None:
        action, rule = _with_rule(claim, "ACTION")
        if (found := self._scenario.refusal(action)) != rule:
            truth = f"refused by {found}" if found else "legal"
            raise PluginError(f"the text says that {rule} refuses {action}, but it is {truth}")
        seat, notation = self._addressed(action)
        self._narrate(self._match.steps)
        self.say(f"([Not allowed](#{rule}): {self._attempt(seat, notation)}.)")

    def legal(self, claim: str) -> None:
        seat, actions = self._addressed(claim)
        stated = items(actions, ";")
        _same("the legal actions", sorted(stated), sorted(self._scenario.legal(seat)))
        self._narrate(self._match.steps)
        name, legal = self._players[seat], {str(a): a for a in self._match.legal_actions(seat)}
        choices = [action_in_words(legal[each], seat, self._players) for each in stated]
        if 1 < len(choices) <= _MOST_LISTED and all(c.startswith(f"{name} ") for c in choices):
            self.say(f"{name} either {either(c.removeprefix(f'{name} ') for c in choices)}.")
        elif len(choices) == 1:
            self.say(f"There is one choice: {choices[0]}.")
        else:
            self.say(f"{name} has {len(choices) or 'no'} choices.")

    def check(self, expression: str) -> None:
        names = {**self._names, "table": self._match.table, "match": self._match}
        if eval(f"({expression})", names):
            return
        test, found = ast.parse(f"({expression})", mode="eval").body, ""
        if isinstance(test, ast.Compare):
            found = f"; the left side is {quoted(eval(ast.unparse(test.left), names), 300)}"
        raise PluginError(f"{expression} does not hold{found}")

    def scores(self, claim: str) -> None:
        scores = [str(score) for score in self._match.view(None).scores or ()]
        _same("the scores", items(claim), scores)
        each = (f"{name_of(seat)} has {score}" for seat, score in enumerate(scores))
        self.say(f"The score: {', '.join(each)}.")

    def result(self, claim: str) -> None:
        results, reason = _with_rule(claim, "RESULT, RESULT")
        if (outcome := self._match.outcome) is None:
            raise PluginError("the text gives a result, but the match is not over")
        _same("the result", [*items(results), reason], [*outcome.results, outcome.reason])
        self.say(f"**{escaped(self._match.view(None).scene(self._players).status)}**")

    def _attempt(self, seat: int, notation: str) -> str:
        try:
            return action_in_words(self._match.game.read_action(notation), seat, self._players)
        except (IllegalAction, LookupError):  # it is no action, or one that has no such words
            return f"{name_of(seat)} plays {code(notation)}"

    def _addressed(self, text: str) -> tuple[int, str]:
        if found := re.fullmatch(r"(\d+):(.*)", text, re.DOTALL):
            return int(found[1]), found[2].strip()
        return min(self._match.active_seats, default=0), text

    def _settled(self) -> int:
        """The steps so far, but for a roll that opens another's turn, which may not matter."""
        steps = self._match.history(None, self._told)
        actor = next((step.seat for step in reversed(steps) if not _is_luck(step)), None)
        while steps and _is_luck(last := steps[-1]) and last.seat != actor and not last.events[1:]:
            steps.pop()
        return self._told + len(steps)

    def _narrate(self, until: int) -> None:
        """Tells the steps not yet told, each as the seat that took it saw it."""
        actor = None  # whose actions the last sentence lists
        for number in range(self._told, until):
            seat = self._match.history(None, number)[0].seat
            step = self._match.history(seat, number)[0]
            if step.action is not None:
                name, words = (
                    name_of(seat or 0),
                    action_in_words(step.action, seat or 0, self._players),
                )
                if seat == actor and words.startswith(f"{name} "):
                    self._words[-1] = f"{self._words[-1][:-1]}, then{words.removeprefix(name)}."
                else:
                    self.say(f"{capital(words)}.")
            events = step.events[step.action is not None :]
            # Sealed choices have been told as they were made.
            revealing = ["the choices are revealed"] * any(isinstance(e, Acted) for e in events)
            told = (event_in_words(e, self._players) for e in events if not isinstance(e, Acted))
            for line in (*revealing, *told):
                self.say(capital(line) + "." * (line[-1:] not in ".!?"))
            actor = None if events else seat
        self._told = until

    def _picture(self, wishes: list[str]) -> Scene:
        seats = [int(wish.split()[1]) for wish in wishes if wish.startswith("seat ")]
        origins = [wish.partition(" ")[2] for wish in wishes if wish.startswith("from ")]
        names = [wish for wish in wishes if not wish.startswith(("seat ", "from "))]
        scene = self._scene(seats[0]) if seats else self._open_scene()
        marked = tuple(key for origin in origins for key in self._reach(origin)) or scene.marked
        known = {name for area in scene.areas for name in (area.name, area.name.partition(".")[0])}
        for name in names:
            if name not in known:
                raise unknown("area", name, known)
        areas = tuple(
            area
            for area in scene.areas
            if not names or area.name in names or area.name.partition(".")[0] in names
        )
        return attrs.evolve(scene, areas=areas, marked=marked, choices=())

    def _scene(self, seat: int | None) -> Scene:
        return with_named_places(self._match.view(seat).scene(self._players))

    def _open_scene(self) -> Scene:
        """A spectator's scene, but with each seat's own areas as that seat sees them."""
        scene = self._scene(None)
        own = {
            area.name: area
            for seat in range(self._match.players)
            for area in self._scene(seat).areas
            if area.owner == seat
        }
        return attrs.evolve(scene, areas=tuple(own.get(each.name, each) for each in scene.areas))

    def _reach(self, origin: str) -> list[str]:
        match = self._match
        scenes = (match.view(seat).scene() for seat in match.active_seats)
        paths = (choice.picks for scene in scenes for choice in scene.choices)
        if not (keys := [key for path in paths if path[0] == origin for key in path[1:]]):
            raise PluginError(f"no legal action leads from {origin}")
        return keys


def _is_luck(step: Happening) -> bool:
    secret = any(isinstance(event, ActedInSecret) for event in step.events)
    return step.seat is not None and step.action is None and not secret


def _equation(text: str, form: str) -> tuple[str, str]:
    left, equals, right = text.partition("=")
    if not (equals and left.strip()):
        raise PluginError(f"write {form}, not {quoted(text)}")
    return left.strip(), right.strip()


def _with_rule(claim: str, form: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"(.+) by ([\w-]+)", claim)):
        raise PluginError(f"write {form} by RULE-NAME, not {quoted(claim)}")
    return found[1], found[2]


def _same(what: str, stated: list[str], found: list[str]) -> None:
    if stated != found:
        text, game = (", ".join(each) or "none" for each in (stated, found))
        raise PluginError(f"{what}: the text says {text}, but the game says {game}")
