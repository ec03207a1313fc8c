"""A match: one playing of a game."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .._actions.action import Action
from .._basics.errors import BadInput, IllegalAction, PluginError, either, quoted
from .._basics.mistakes import crash
from .._equipment.chance import Chance, Odds
from .._rules.endings import Outcome
from .._rules.game import Game
from .._rules.referee import ASKING
from .._rules.table import Table
from .log import OPENING, Chanced, Entry, Happening
from .luck import odds_of, waiting_luck
from .recording import record_of
from .secrets import as_seen, last_actions, seen_from, tells_anything
from .stepping import ENDLESS, UNLISTED, Stepper
from .stray_picks import refusal
from .view import View
from .warning import warning


class Match(Stepper):
    """One playing of a game. Get one from :func:`new_match` or :func:`load_match`.

    A match holds every secret, so give players and bots a :meth:`view` instead. It has no
    clock: its time stands still until you give a later one. Use it from one thread at a time.
    """

    __slots__ = ()

    game: Game
    active_seats: tuple[int, ...]
    """The seats that may act now, ascending; empty once the match is over."""
    outcome: Outcome | None
    """None until the end."""
    steps: int
    """How many steps there have been: actions, rolls, draws and deadlines."""
    auto_chance: bool
    """If set to False, a roll or a draw waits for :meth:`resolve`."""

    @classmethod
    def _from_position(
        cls, table: Table, chance: Chance, outcome: Outcome | None = None
    ) -> "Match":
        match = cls(partial(_position, table, chance._seed, chance._uses), None)
        if outcome is not None:
            match.outcome, match.active_seats = outcome, ()
        return match

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self._table.seats)

    @property
    def seats_out(self) -> tuple[int, ...]:
        """The seats that have left, or that a rule has put out, ascending."""
        return tuple(sorted(self._table._seats_out))

    @property
    def table(self) -> Any:
        """The game's table as it is now, with every secret. Ask anew after each step."""
        return self._table

    @property
    def time(self) -> float:
        """The latest time that the match has been given, in seconds from 0."""
        return self._table.time

    @property
    def deadline(self) -> float | None:
        """The next time at which something happens even if nobody acts."""
        return self._next_deadline()

    def legal_actions(self, seat: int) -> Sequence[Action]:
        """What a seat may do now, in a reproducible order; nothing if it may not act."""
        if seat is self._listed_for:
            return self._listed
        if seat.__class__ is not int or seat not in self.active_seats:
            seat = self._seat(seat, BadInput)
            if seat not in self.active_seats:
                return ()
        legal = self._referee.legal
        try:
            self._listed = listed = legal(self._table, seat)
        except Exception as error:
            raise crash(f"listing the actions of {self.game.name}", error) from error
        self._listed_for = seat
        return listed

    def play(self, seat: int, action: Action | str, at: float | None = None) -> Action:
        """Make an action, given as a value or in notation, and return it.

        ``at`` is the time of the action. One earlier than :attr:`time` counts as now.

        Raises:
            IllegalAction: if it is refused. Nothing has changed, not even the time.
            PluginError: if the game's code fails. Nothing has changed then, either.
        """
        if at is not None:
            return self._play_at(seat, action, at)
        # What the conditions have just listed, they need not check again.
        if seat is not self._listed_for or action not in self._listed:
            seat, action = self._checked(seat, action)
        table, log, steps = self._table, self._log, self.steps
        try:
            if table._passes or (kind := action.__class__) not in self._plain:
                self._act(seat, action)
            else:  # what that comes to, for most steps of most games
                timing = table.timing
                timing.submit(table, seat, action)
                if table._waiting or table._seats_out:
                    self._go_on(seat, kind)
                    self._close(seat, action)
                elif (
                    table._told or self._plain[kind] or timing.moves >= self._judges.last_move
                ) and (outcome := self._judges.outcome(table, seat, kind)):
                    self.outcome = outcome
                    self._close(seat, action)
                else:
                    self._log = log, seat, action, table.time, table._told, False
                    table._told, self._listed_for = (), UNLISTED
                    self.steps, self.active_seats = steps + 1, (timing.seat,)
                    return action
            self._roll_on()
        except Exception as error:
            self._recover(log, steps, error)
        return action

    def why_not(
        self, seat: int, picks: Sequence[str], names: Sequence[str] | None = None
    ) -> IllegalAction | None:
        """The rule against the last of some picks in a seat's scene, in words; None if none is.

        The picks before it must begin a legal action. ``names`` are those of that scene.
        """
        try:
            seat = self._acting(seat)
            return refusal(self, seat, self.view(seat).scene(names), picks, names)
        except IllegalAction as error:
            return error
        except Exception as error:
            raise crash(f"checking a pick in {self.game.name}", error) from error

    def warning(self, seat: int, action: Action | str) -> str:
        """A sentence if a legal action loses at once, or throws a turn away; else nothing.

        It tells no secret, and is never given in real time. Raises as :meth:`play` would.
        """
        return warning(self, *self._checked(seat, action))

    def advance(self, to: float) -> None:
        """Let time pass, with whatever is due on the way. An earlier time changes nothing."""
        to = checked_time(to)
        log, steps = self._log, self.steps
        try:
            while (deadline := self.deadline) is not None and deadline <= to:
                if self.steps - steps > ENDLESS and deadline <= self.time:
                    raise PluginError(f"{self.game.name}: a deadline never passes")
                self._expire(deadline)
                self._roll_on()
            if self.outcome is None and to > self._table.time:
                self._table.time = to
                self._open()
        except Exception as error:
            self._recover(log, steps, error)

    def resign(self, seat: int) -> None:
        """End the match: this seat's side loses, and the others that are still in win.

        In a cooperative game, all lose.
        """
        self._give_up(self._resign, seat)

    def leave(self, seat: int, *, timeout: bool = False) -> None:
        """Let a seat give up, and the others play on. It loses, and the last side left wins.

        Where the others cannot go on, as in a cooperative game, this is :meth:`resign`.
        With ``timeout`` its clock has run out, which is the reason if the match then ends.
        """
        self._give_up(partial(self._leave, timeout=timeout), seat)

    def undo(self) -> Happening:
        """Take back the last action, and return that step as its player saw it.

        Raises:
            IllegalAction: if there is none, or if that would let someone act on what they
                learned since: across a roll, a draw or a reveal, and in real time.
        """
        if self._log is None or self._log[2] is OPENING:
            raise IllegalAction("there is nothing to undo", "cannot-undo")
        last = Entry(*self._log)
        if isinstance(last.what, Chanced):
            raise IllegalAction("a roll or a draw cannot be undone", "cannot-undo")
        earlier = self.copy()
        earlier._replay(last.before, self.steps - 1)
        earlier._table.time = last.time
        if earlier._table.timing.real_time or earlier._table.timing.sealed:
            raise IllegalAction("only games played in turns allow undo", "cannot-undo")
        if tells_anything(last, earlier._table, self._table):
            raise IllegalAction("that action may have revealed a secret", "cannot-undo")
        self._become(earlier)
        return as_seen(last, self.steps, last.seat, self._table)

    @property
    def odds(self) -> Odds:
        """The outcomes, with weights, of the roll or draw that waits; see :attr:`auto_chance`."""
        luck = waiting_luck(self._table)
        return odds_of(luck, self._table) if luck else ()

    def resolve(self, outcome: Any = None) -> None:
        """Settle the roll or draw that waits: with this outcome or its text, or by chance."""
        if not waiting_luck(self._table):
            raise IllegalAction("no roll or draw is waiting", "no-chance")
        by_text = {} if outcome is None else {str(each): each for each, _ in self.odds}
        if outcome is not None and str(outcome) not in by_text:
            message = f"{quoted(outcome)} is not a possible outcome: {either(by_text)}"
            raise IllegalAction(message, "impossible-outcome")
        log, steps = self._log, self.steps
        try:
            self._settle(None if outcome is None else Chanced(by_text[str(outcome)]))
            self._roll_on()
        except Exception as error:
            self._recover(log, steps, error)

    def view(self, seat: int | None) -> View:
        """What a seat knows now. ``None`` is a spectator."""
        seat = None if seat is None else self._seat(seat, BadInput)
        return View(
            self.game,
            seat,
            seen_from(self._table, seat),
            self.active_seats,
            () if seat is None else self.legal_actions(seat),
            self.outcome,
            self.outcome.scores if self.outcome else self._scores(),
            self.steps,
            last_actions(self._log, seat, self._table),
            Match._from_position,
        )

    def history(self, seat: int | None, since: int = 0) -> list[Happening]:
        """The steps from number ``since`` on, as a seat or a spectator saw them."""
        seat = None if seat is None else self._seat(seat, BadInput)
        found = self._entries(since)
        first = self.steps - len(found)
        return [as_seen(each, first + n, seat, self._table) for n, each in enumerate(found)]

    def copy(self) -> "Match":
        """An independent match that is in the same state, and will roll the same dice."""
        twin = object.__new__(Match)
        twin._become(self)
        twin._table = self._table.copy()
        return twin

    def to_record(self, since: int = 0) -> dict[str, Any]:
        """The match as JSON-ready data, with every secret, for :func:`load_match`.

        With ``since``, its ``steps`` are only those from that number on, for appending.
        """
        return record_of(self, since)

    def __copy__(self) -> "Match":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Match":
        return self.copy()

    def _repr_svg_(self) -> str:
        """Jupyter shows a match as a spectator sees it."""
        return self.view(None)._repr_svg_()

    def __repr__(self) -> str:
        state = self.outcome.reason if self.outcome else f"active seats {list(self.active_seats)}"
        return f"<Match of {self.game.name} after {self.steps} steps: {state}>"

    # Checking.

    def _seat(self, seat: Any, error: type[BadInput | IllegalAction]) -> int:
        if seat.__class__ is int and seat in self._table.seats:
            return seat
        is_number = hasattr(seat, "__index__") and not isinstance(seat, bool)
        if not is_number or operator.index(seat) not in self._table.seats:
            message = f"there is no seat {quoted(seat)}; they are 0 to {self.players - 1}"
            raise error(message, "no-such-seat")
        return operator.index(seat)

    def _refuse_if_over(self) -> None:
        if self.outcome is not None:
            raise IllegalAction("the match is over", "match-over")

    def _refuse_if_out(self, seat: int) -> None:
        if seat in self._table._seats_out:
            raise IllegalAction("you are out of the match", "seat-out")

    def _give_up(self, step: Callable[[int], None], seat: int) -> None:
        seat = self._seat(seat, IllegalAction)
        self._refuse_if_over()
        self._refuse_if_out(seat)
        log, steps = self._log, self.steps
        try:
            step(seat)
            self._roll_on()
        except Exception as error:
            self._recover(log, steps, error)

    def _acting(self, seat: int) -> int:
        seat, table = self._seat(seat, IllegalAction), self._table
        self._refuse_if_over()
        self._refuse_if_out(seat)
        if waiting_luck(table):
            raise IllegalAction("a roll or a draw comes first", "chance-first")
        active = seat in self.active_seats
        if table._waiting and not active:
            raise IllegalAction("another player has to answer first", "not-your-turn")
        # In real time it is the conditions that keep a seat out, so they can best say why.
        if not active and not table.timing.real_time:
            raise table.timing.refusal(seat)
        return seat

    def _checked(self, seat: int, action: Action | str) -> tuple[int, Action]:
        seat, table = self._acting(seat), self._table
        active, refusals = seat in self.active_seats, []
        try:
            if isinstance(action, str):
                self._refuse_several(seat, action)
            readings = self._referee.readings(action) if isinstance(action, str) else [action]
            if seat is self._listed_for and readings[0] in self._listed:
                return seat, readings[0]
            for each in readings:
                if isinstance(checked := self._referee.checked(table, seat, each), IllegalAction):
                    refusals.append(checked)
                elif active:
                    return seat, checked
                else:
                    refusals.append(table.timing.refusal(seat))
        except IllegalAction:
            raise
        except Exception as error:
            raise crash(f"checking an action of {self.game.name}", error) from error
        # Of actions that read alike, the one that is meant is the one whose time it is.
        raise min(refusals, key=lambda each: each.code in ("phase", *ASKING))

    def _refuse_several(self, seat: int, text: str) -> None:
        first = self._referee.first_of_several(text)
        # What is on offer is one action, whatever the names in it.
        if first is not None and text not in map(str, self.legal_actions(seat)):
            message = f"give one action at a time, beginning with {quoted(str(first))}"
            raise IllegalAction(message, "unreadable")

    def _play_at(self, seat: int, action: Action | str, at: float) -> Action:
        # Deadlines on the way must not pass if the action is then refused.
        trial = self.copy()
        trial.advance(at)
        action = trial.play(seat, action)
        self._become(trial)
        return action

    def _scores(self) -> tuple[int, ...] | None:
        scores = self._table.scores()
        return None if scores is None else tuple(scores)


def checked_time(time: object) -> float:
    if isinstance(time, bool) or not isinstance(time, int | float) or not abs(time) < 2**54:
        raise BadInput(f"a time is a number of seconds, not {quoted(time)}", "bad-time")
    return float(time)


def _position(table: Table, seed: int, uses: int) -> tuple[Table, Chance]:
    return table.copy(), Chance(seed, uses)
