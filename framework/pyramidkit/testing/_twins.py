"""How leaks are found.

A match gets a twin that differs only in what one reader cannot see, and the two are played side
by side. All that the reader receives must be the same in both, until the rules reveal something
on purpose: by bringing a piece into view, by an event that says it ``reveals``, by making it
impossible for a zone to hold a piece (``could_hold``), or by ending the match.
"""

from random import Random
from textwrap import shorten
from typing import Any

from .._actions.action import Action
from .._actions.events import Event
from .._basics.errors import IllegalAction, PluginError
from .._engine.match import Match
from .._engine.secrets import seen_from
from ._blame import who_refuses
from ._comparing import called, contents, difference, insides, story
from ._deals import ruled_out, sight
from ._trial import Broken, Play, Step, pick, take


class Twins:
    """Two matches that one reader should not be able to tell apart."""

    def __init__(self, real: Match, twin: Match, reader: int | None, random: Random) -> None:
        self._real, self._twin, self._reader, self._random = real, twin, reader, random
        self._since = real.steps

    def counterparts(self, step: Step) -> list[Step]:
        """The steps in the twin that look to the reader like this one in the real match."""
        if not isinstance(step, Play):
            return [step]
        legal = self._twin.legal_actions(step.seat)
        if not self._is_secret(step):
            return [step] if step.action in legal else []
        plays = (Play(step.seat, each) for each in legal)
        return [
            p for p in plays if self._is_secret(p) and self._looks_of(p) == self._looks_of(step)
        ]

    def follow(self, step: Step | None) -> bool:
        """Take a step (None at the start) and its rolls. False once they may rightly differ."""
        try:
            return self._follow(step) and not self._revealed()
        except PluginError:  # the twin's deal is one that the game cannot play: another check's job
            return False

    def _follow(self, step: Step | None) -> bool:
        real, twin = self._real, self._twin
        real.auto_chance = twin.auto_chance = False
        self._since = 0 if step is None else real.steps
        if step is not None:
            if not (steps := self.counterparts(step)):
                return False
            same = step in steps and self._random.random() < 0.5
            take(real, step)
            take(twin, step if same else pick(self._random, steps))
        while real.odds and twin.odds:
            if not self._roll():
                return False
        for match in (real, twin):
            while match.odds:
                match.resolve()
        return True

    def compare(self, attempts: list[Action]) -> None:
        real, twin = self._received(self._real, attempts), self._received(self._twin, attempts)
        if found := difference(real, twin):
            ours, theirs = contents(self._real.table), contents(self._twin.table)
            changed = [name for name in ours if ours[name] != theirs[name]]
            lines = [
                f"{called(self._reader)} can tell apart two matches that differ only in secrets:",
                f"it receives {found}",
                *(
                    f"where {n} is {_brief(ours[n])} against {_brief(theirs[n])}"
                    for n in changed[:2]
                ),
            ]
            raise Broken("\n  ".join(lines) + f"\n{self._advice(found, attempts)}")

    def _advice(self, found: str, attempts: list[Action]) -> str:
        if found.startswith("history"):
            return (
                "to tell one seat, use table.whisper; "
                "and if those told may learn that, set reveals = True on the event"
            )
        advice = "if they may learn that, tell them: table.show, or an event with reveals = True"
        if (seat := self._reader) is not None:
            pair = self._real, self._twin
            for action in (
                *self._real.legal_actions(seat),
                *self._twin.legal_actions(seat),
                *attempts,
            ):
                if len({_answer(match, seat, action) for match in pair}) > 1:
                    return advice + who_refuses(action, seat, *pair)
        return advice

    def _is_secret(self, play: Play) -> bool:
        if play.seat == self._reader:
            return False
        table = self._real.table
        is_sealed = table.timing.sealed and not table._waiting
        return is_sealed or not table._sees(self._reader, play.seat, play.action)

    def _looks_of(self, play: Play) -> str:
        """What the reader is told of a secret action."""
        is_sealed = self._real.table.timing.sealed
        return "" if is_sealed else play.action._in_words(play.action._others_see, play.seat, None)

    def _roll(self) -> bool:
        """An outcome that the reader sees is the same in both, and any other is free."""
        real, twin = self._real, self._twin
        luck, possible = real.table._waiting[0], [outcome for outcome, _ in twin.odds]
        real.resolve()
        outcome = real._log[2].outcome  # type: ignore[index]
        if self._reader not in real.table._readers(luck.seen_by, luck.seat):
            if outcome not in possible or self._random.random() < 0.5:
                outcome = pick(self._random, possible)
        elif outcome not in possible:
            return False
        twin.resolve(outcome)
        return True

    def _revealed(self) -> bool:
        real, twin = self._real, self._twin
        if real.outcome is not None or twin.outcome is not None:
            return True
        seen = seen_from(real.table, self._reader)
        return (
            sight(seen) != sight(seen_from(twin.table, self._reader))
            or self._revelations(real) != self._revelations(twin)
            or ruled_out(seen, twin.table) is not None
        )

    def _revelations(self, match: Match) -> list[Event]:
        events = [each for step in match.history(self._reader, self._since) for each in step.events]
        return [event for event in events if event.reveals]

    def _received(self, match: Match, attempts: list[Action]) -> dict[str, Any]:
        reader = self._reader
        view = match.view(reader)
        table = view.table
        return {
            "history": story(match, reader, self._since),
            "view": view.to_dict() | {"time": view.time, "deadline": match.deadline},
            "refusal": {str(each): _answer(match, reader, each) for each in attempts},
            "scene": view.scene(),
            "view.table": {name: insides(getattr(table, name)) for name in table._declared},
        }


def _answer(match: Match, seat: int | None, action: Action) -> str:
    if seat is not None:
        try:
            match._checked(seat, action)
        except IllegalAction as error:
            return f"{error} [{error.code}]"
    return "accepted"


def _brief(data: Any) -> str:
    return shorten(str(data).replace("'", ""), 70, placeholder=" ...")
