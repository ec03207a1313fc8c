"""A table in this process: a match, the people at this keyboard, and their bots."""

import hashlib
import re
from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

import pyramidkit as pk
from pyramidkit.scene import Scene

from .._background import in_background
from .._names import Names
from .base import UNSURE, Backend, Command, Reply, choice_of, is_formality

HUMAN = "human"


class LocalBackend(Backend):
    """All but the clock, which is a real one or a simulated one."""

    thinking: ClassVar[dict[str, Any]]
    """How long a bot may search."""

    def __init__(self, match: pk.Match, seats: Sequence[str]) -> None:
        super().__init__()
        self.seats = seats
        self.humans = [seat for seat, who in enumerate(seats) if who == HUMAN]
        self.names = _names(seats)
        self.game = match.game
        self._start(match)

    def name_people(self, names: Sequence[str]) -> None:
        names = [" ".join(name.split()) for name in names]
        if len(names) != len(self.humans) or not all(0 < len(name) <= 40 for name in names):
            count = len(self.humans)
            raise pk.BadInput(f"give {count} names of up to 40 characters, one for each human seat")
        for seat, name in zip(self.humans, names, strict=True):
            self.names[seat] = name
        self._start(self.match)

    def _start(self, match: pk.Match) -> None:
        self.seed: int = match.to_record(match.steps)["seed"]
        bots = {
            seat: pk.new_bot(name, self._seed_for(seat), **self.thinking)
            for seat, name in enumerate(self.seats)
            if name != HUMAN
        }
        self.driver = pk.Driver(match, bots)
        self.viewer = self.humans[0] if self.humans else None
        self._scene: Scene | None = None
        self._spare_lines: list[str] = []
        self._follow_the_turn()

    @property
    def match(self) -> pk.Match:
        return self.driver.match

    @property
    def scene(self) -> Scene:
        self._scene = self._scene or self.match.view(self.viewer).scene(self.names)
        return self._scene

    @property
    def steps(self) -> int:
        return self.match.steps

    @property
    def real_time(self) -> bool:
        """Whether the match is in real time now. A game of phases may be so only in some."""
        return bool(self.match.table.timing.real_time)

    def history(self, since: int) -> list[dict[str, Any]]:
        return [step.to_dict(self.names) for step in self.match.history(self.viewer, since)]

    def changed(self) -> None:
        self._scene = None
        self._follow_the_turn()
        super().changed()

    async def enter(self, line: str, careful: bool = False) -> Reply | None:
        spare, self._spare_lines = self._spare_lines, []
        if line.strip().lower() not in spare:
            return await super().enter(line, careful)
        self._spare_lines = spare[1:]
        own_word = self.game.read_action(line)
        return Reply(f"That {spare[0]} goes with the last one. For a new one, write {own_word}.")

    async def act(self, text: str, careful: bool = False) -> None:
        seats, text = self._speakers(text)
        refusals, before = [], self.match.table.copy()
        for seat in seats:
            try:
                if careful and not self.real_time and (warning := self.match.warning(seat, text)):
                    raise pk.IllegalAction(warning, UNSURE)
                action = self.match.play(seat, text)
            except pk.IllegalAction as error:
                refusals.append(error)
            else:
                if (typed := text.strip().lower()) != str(action).lower():
                    self._spare_lines = [typed] * action.spare_repeats(before)
                return self.changed()
        raise refusals[0]

    async def why_not(self, picks: Sequence[str]) -> pk.IllegalAction | None:
        return None if self.viewer is None else self.match.why_not(self.viewer, picks, self.names)

    async def rules(self, *, brief: bool) -> str:
        from pyramidkit import rulebook

        if not brief:
            return rulebook.markdown(self.game)
        actions = (f"- `{kind.usage()}`: {kind.describe()}" for kind in self.game.actions)
        parts = [rulebook.how_to_play(self.game), "## Actions", "\n".join(actions)]
        if self.game.timing.real_time and len(self.humans) > 1:
            parts.append("To say whose action it is, put the player first: `p2: ready`.")
        return "\n\n".join(parts)

    async def record(self) -> dict[str, Any]:
        return self.match.to_record()

    def own_commands(self) -> list[Command]:
        hint = Command("hint", "ask what a bot would do in your place", self._hint)
        undo = Command("undo", "take back your last action, and the replies to it", self._undo)
        whose = " [PLAYER]" * (self.real_time and len(self.humans) > 1)
        resign = Command(f"resign{whose}", "give up", self._resign)
        playing, in_turns = self.is_playing, not self.real_time
        return [hint] * (playing and in_turns) + [undo] * in_turns + [resign] * playing

    def _seed_for(self, purpose: object) -> int:
        """A seed of its own for each bot, from which the match's cannot be worked out."""
        return int.from_bytes(hashlib.sha256(f"{self.seed}/{purpose}".encode()).digest()[:6])

    def _follow_the_turn(self) -> None:
        """People who share a keyboard see the table from the seat that is to act."""
        active = [seat for seat in self.match.active_seats if seat in self.humans]
        if active and (self.viewer not in active or self.real_time):
            self.viewer = active[0]
        elif len(self.humans) > 1 and self.match.outcome:
            self.viewer = None
        elif len(self.humans) > 1 and self.viewer not in (still_in := self._humans_in()):
            self.viewer = still_in[0] if still_in else self.viewer

    def _humans_in(self) -> list[int]:
        out = self.match.seats_out
        return [seat for seat in self.humans if seat not in out]

    def _speakers(self, text: str) -> tuple[list[int], str]:
        """The seats that a line may be meant for. In real time, that is any at this keyboard."""
        if self.match.outcome or self.viewer is None:
            raise pk.IllegalAction("the match is over", "match-over")
        if not self.real_time:
            return [self.viewer], text
        speaker, colon, action = text.partition(":")
        if not (colon and re.fullmatch(r"(?i)\s*(seat|player|p) *[0-9]{1,3}\s*", speaker)):
            return sorted(self.humans, key=lambda seat: seat != self.viewer), text
        # Seats count from 0, and players' names from 1.
        seat = int(re.sub(r"\D", "", speaker)) - ("p" in speaker.lower())
        if seat not in self.humans:
            raise pk.BadInput(f"{speaker.strip()} is not at this keyboard")
        return [seat], action

    async def _resign(self, player: str = "") -> Reply:
        (seat, *_), rest = self._speakers(player and f"{player}:")
        if rest:
            raise pk.BadInput("say who resigns, as in: resign p2")
        others_play_on = self.match.view(seat).scene().others_play_on
        (self.match.leave if others_play_on else self.match.resign)(seat)
        self.changed()
        return Reply()

    async def _hint(self) -> Reply:
        await self.settle()
        (seat, *_), _ = self._speakers("")
        if seat not in self.match.active_seats:
            raise pk.BadInput("there is nothing for you to do now")
        bot = pk.new_bot("default", self._seed_for(f"hint {self.steps}"), **self.thinking)
        action = await in_background(
            partial(pk.Driver(self.match.copy(), {seat: bot}).choose, seat)
        )
        return self.hinted(str(action))

    async def _undo(self) -> Reply:
        earlier = self.match.copy()  # so that a refusal halfway back changes nothing
        step = earlier.undo()
        while step.seat not in self.humans or _was_forced(step, earlier):
            step = earlier.undo()
        self.driver = pk.Driver(earlier, self.driver.bots)
        self.changed()
        if step.action is None:
            return Reply("Took back the resignation.")
        scene = earlier.view(step.seat).scene(self.names)
        choice = choice_of(scene, str(step.action))
        notation = Names(scene).written(choice.text)
        return Reply(f"Took back {notation}{choice.words and ': '}{choice.words}.")


def _was_forced(step: pk.Happening, before: pk.Match) -> bool:
    """Whether the seat had no choice, so that going back only to here would be of no use."""
    return bool(step.action and before.steps) and is_formality(before.view(step.seat).scene())


def _names(seats: Sequence[str]) -> list[str]:
    """Player and Bot, numbered from 1 as at a served table where there are several."""
    kinds = ["Player" if who == HUMAN else "Bot" for who in seats]
    return [f"{kind} {n}" if kinds.count(kind) > 1 else kind for n, kind in enumerate(kinds, 1)]
