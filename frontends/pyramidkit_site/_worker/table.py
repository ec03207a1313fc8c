"""A table with no server: a match, its bots, and the people at one screen."""

from collections.abc import Mapping
from random import SystemRandom
from typing import Any

import pyramidkit as pk

from .journal import Step, opening, replaying, take

# A person's tap waits while a bot thinks, so in real time that has to be short.
_SECONDS, _REAL_TIME_SECONDS = 1.0, 0.1


class Table:
    """All that lasts is in ``saved``: who sits where, and the journal of each match.

    The page gives the time with each call, in seconds on a clock of its own.
    """

    def __init__(self, game: pk.Game, examples: Mapping[str, str], saved: dict[str, Any]) -> None:
        if saved["version"] != game.version:
            raise pk.BadInput("the rules have changed since it began")
        self.game, self.examples, self.saved = game, examples, saved
        seats = saved["seats"]
        self.names: list[str] = [seat["name"] for seat in seats]
        self.people = [number for number, seat in enumerate(seats) if not seat["bot"]]
        if len({name.casefold() for name in self.names}) < len(seats):
            raise pk.BadInput("give each player a name of their own")
        if not self.people or (game.timing.real_time and len(self.people) > 1):
            raise pk.BadInput("a match needs a person, and in real time a screen has room for one")
        *_, match = replaying(game, examples, saved["matches"][-1])
        self._begin(match)

    @classmethod
    def new(
        cls,
        game: pk.Game,
        examples: Mapping[str, str],
        seats: list[dict[str, Any]] | None = None,
        options: dict[str, Any] | None = None,
        example: str | None = None,
    ) -> "Table":
        """Without ``seats``, one person plays against bots."""
        players, person = len(seats) if seats else _fewest_with_a_bot(game), 0
        if example is not None:
            match = opening(game, examples, {"example": example})
            players, person = match.players, min(match.active_seats, default=0)
        seats = seats or [{"bot": None if n == person else "default"} for n in range(players)]
        for number, seat in enumerate(seats, 1):
            seat["name"] = seat.get("name") or f"{'Bot' if seat['bot'] else 'Player'} {number}"
        matches = [_journal(players, options or {}, example)]
        return cls(game, examples, {"version": game.version, "seats": seats, "matches": matches})

    def _begin(self, match: pk.Match) -> None:
        seconds = _REAL_TIME_SECONDS if self.game.timing.real_time else _SECONDS
        seats = enumerate(self.saved["seats"])
        bots = {n: pk.new_bot(seat["bot"], seconds=seconds) for n, seat in seats if seat["bot"]}
        self.match, self._driver = match, pk.Driver(match, bots)
        self._zero: float | None = None  # the page's time at which the match's was 0
        self.problem: str | None = None
        self.paused = False
        self._covers = len(self.people) > 1 and self.game.has_secrets
        self.viewer = None if self._covers else self.people[0]
        """Whose view is on the screen; nobody's while it changes hands."""
        self.awaited = self.people[0] if self._covers else None
        """Who is to take the screen."""
        self._follow_the_turn()
        self.pause()

    @property
    def real_time(self) -> bool:
        return bool(self.match.table.timing.real_time)

    def time(self, now: float) -> float:
        if self._zero is None or self.paused:
            self._zero = now - self.match.time
        return max(now - self._zero, self.match.time)

    def wait(self, now: float) -> float | None:
        """The seconds until :meth:`tick` has something to do."""
        if self.paused or self.problem:
            return None
        try:
            due = self._driver.due()
        except pk.PyramidKitError as error:
            self._give_up(error)
            return None
        return due and max(due.time - self.time(now), 0)

    def tick(self, now: float) -> None:
        """Do the next thing that is due, if its time has come."""
        if self.wait(now) != 0 or (due := self._driver.due()) is None:
            return None
        try:
            if due.seat is None:
                return self._take({"at": due.time})
            self.match.advance(due.time)
            action = str(self._driver.choose(due.seat))
            self._take({"at": self.match.time, "seat": due.seat, "action": action})
        except pk.PyramidKitError as error:
            self._give_up(error)

    def play(self, now: float, seat: int | None, action: str, careful: bool = False) -> None:
        seat = self.seat(seat)
        if self.paused:
            if action.strip().lower() != "ready":
                raise pk.BadInput("the match is paused until you are ready", "paused")
            self.time(now)
            self.paused = False
            return
        while self.real_time and self.wait(now) == 0:  # what was due before this goes first
            self.tick(now)
        if careful and not self.real_time and (warning := self.match.warning(seat, action)):
            raise pk.BadInput(warning, "are-you-sure")
        is_timed = self.game.timing.real_time or self.match.deadline is not None
        at = self.time(now) if is_timed else self.match.time
        self._take({"at": at, "seat": seat, "action": action})

    def resign(self, seat: int | None, play_on: bool) -> None:
        self._take({"at": self.match.time, "seat": self.seat(seat), "play_on": play_on})
        self.paused = False

    def hint(self, seat: int | None) -> str:
        if (seat := self.seat(seat)) not in self.match.active_seats:
            raise pk.BadInput("it is not your turn", "no-hint")
        return str(pk.Driver(self.match, {seat: pk.new_bot(seconds=_SECONDS)}).choose(seat))

    def pause(self) -> None:
        """Hold up a match in real time until its person is ready again."""
        is_playing = self.match.outcome is None and self.people[0] not in self.match.seats_out
        timing = self.match.table.timing.data()
        awaits_ready = isinstance(timing, dict) and timing.get("started") is False
        if self.real_time and is_playing and not awaits_ready:
            self.paused = True

    def hand_over(self) -> None:
        if self.awaited is not None:
            self.viewer, self.awaited = self.awaited, None

    def rematch(self, options: dict[str, Any]) -> None:
        if self.match.outcome is None:
            raise pk.BadInput("the match is not over", "not-over")
        last = self.saved["matches"][-1]
        example = None if options else last["example"]
        journal = _journal(last["players"], last["options"] | options, example)
        self._begin(opening(self.game, self.examples, journal))
        self.saved["matches"].append(journal)

    def seat(self, meant: int | None) -> int:
        """A tap that was meant for one person's turn must not count for the next one's."""
        if meant is None or meant != self.viewer:
            raise pk.BadInput("the screen has changed hands", "not-your-turn")
        return meant

    def _take(self, step: Step) -> None:
        match = self.match.copy()  # so that a refusal lets no time pass
        take(match, step)
        self.match = self._driver.match = match
        self.problem = None
        journal = self.saved["matches"][-1]
        journal["steps"].append(step)
        journal["winners"] = match.outcome and match.outcome.to_dict()["winners"]
        self._follow_the_turn()

    def _follow_the_turn(self) -> None:
        if outcome := self.match.outcome:
            winners = [seat for seat in self.people if outcome.results[seat] == "win"]
            self.viewer, self.awaited = (winners or self.people)[0], None
            return
        active = [seat for seat in self.match.active_seats if seat in self.people]
        if active and self.viewer not in active:
            self.viewer, self.awaited = (None, active[0]) if self._covers else (active[0], None)

    def _give_up(self, error: Exception) -> None:
        self.problem = f"The table cannot go on by itself: {error}."


def _fewest_with_a_bot(game: pk.Game) -> int:
    return min((count for count in game.players if count > 1), default=1)


def _journal(players: int, options: dict[str, Any], example: str | None) -> dict[str, Any]:
    seed = SystemRandom().getrandbits(52)  # all that JavaScript's numbers can hold
    start = {"players": players, "seed": seed, "options": options, "example": example}
    return {**start, "steps": [], "winners": None}
