"""The inside of a match: taking steps without checking them, and going back by replaying."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

import attrs

from .._actions.action import Action
from .._actions.events import Left, Resigned, TimedOut
from .._basics.errors import BadInput, PluginError, quoted
from .._basics.mistakes import crash, located
from .._equipment.chance import Chance
from .._rules.endings import Ending, Outcome
from .._rules.game import Game
from .._rules.judging import Judges, last_side, resignation
from .._rules.passing import Pass
from .._rules.referee import Referee
from .._rules.table import Table
from .._rules.waiting import Later, Luck, Question
from .._timing.turns import Turns
from .log import DEADLINE, LEFT, OPENING, RESIGNED, TIMED_OUT, Chanced, Entry, Link, entries
from .luck import happen, sampled, waiting_luck

Start = Callable[[], tuple[Table, Chance]]

# Rules that ask for this many rolls or deadlines in a row are taken to be stuck.
ENDLESS = 1000
UNLISTED = object()


class Stepper:
    """A table, and the log that led to it from its start. Nothing is kept for each step."""

    __slots__ = (
        *("game", "active_seats", "outcome", "steps", "auto_chance", "_table", "_referee"),
        *("_judges", "_start", "_seed", "_dice", "_log", "_listed", "_listed_for", "_plain"),
    )

    game: Game
    active_seats: tuple[int, ...]
    outcome: Outcome | None
    steps: int
    auto_chance: bool

    _table: Table
    _referee: Referee
    _judges: Judges
    _log: Link | None
    _dice: tuple[int, int]  # the seed, and how often it has been used
    _listed: tuple[Action, ...]
    # In ordinary turns, with no answers and no memory: each kind of action that needs no more
    # than the turn's passing, with the endings to try after it. Otherwise empty.
    _plain: Mapping[type | None, Sequence[Ending]]
    _listed_for: object  # the seat whose legal actions those are, until the next step

    def __init__(self, start: Start, seed: int | None) -> None:
        self._start, self._seed, self.auto_chance = start, seed, True
        self._restart()

    # The kinds of step.

    def _act(self, seat: int, action: Action) -> None:
        table = self._table
        is_answer = bool(table._waiting)
        sealed = table.timing.sealed and not is_answer
        if not sealed:
            table._passes = table._passes + 1 if type(action) is Pass else 0
            if table._tracker is not None:
                table._look_away(seat, action)
        if is_answer:
            table._waiting = table._waiting[1:]
            action.apply(table, seat)
        else:
            table.timing.submit(table, seat, action)
        self._go_on(seat, type(action))
        self._close(seat, action, sealed)

    def _settle(self, fixed: Chanced | None) -> None:
        table, (seed, uses) = self._table, self._dice
        luck, chance = table._waiting[0], Chance(seed, uses)
        assert isinstance(luck, Luck)
        source = table._part(luck.source)
        outcome = fixed.outcome if fixed else sampled(luck, source, table, chance)
        table._waiting, self._dice = table._waiting[1:], (seed, uses + 1)
        happen(luck, source, outcome, table, chance)
        seat = self._last_seat() if luck.seat is None else luck.seat
        self._go_on(seat, None)
        self._close(seat, Chanced(outcome, luck.seat is None))

    def _expire(self, deadline: float) -> None:
        table, seat = self._table, self._last_seat()
        table.time = max(table.time, deadline)
        if (due := table.timing.deadline()) is not None and due <= table.time:
            table.timing.expire(table)
        self._go_on(seat, None)
        self._close(seat, DEADLINE)

    def _resign(self, seat: int) -> None:
        self._table.announce(Resigned(seat))
        self.outcome = resignation(self._table, seat)
        self._close(seat, RESIGNED)

    def _leave(self, seat: int, timeout: bool) -> None:
        table = self._table
        table._seats_gone += (seat,)
        table._take_out(seat, TimedOut(seat) if timeout else Left(seat))
        if table._game.cooperative or last_side(table):
            self.outcome = resignation(table, None)
        else:
            self._go_on(self._last_seat(), None)
        self._close(seat, TIMED_OUT if timeout else LEFT)
        if timeout and self.outcome is not None:
            text = "A player ran out of time."
            self.outcome = attrs.evolve(self.outcome, reason="timeout", text=text)

    # What follows every step.

    def _go_on(self, seat: int, kind: type | None) -> None:
        """Do what was waiting for this step, and see whether the match is over."""
        table = self._table
        while table._waiting and type(later := table._waiting[0]) is Later:
            # What it asks for comes next, as if it had not been held up.
            others, table._waiting = table._waiting[1:], ()
            later.then(table)
            table._waiting += others
        is_behind = not table._waiting and table.timing._is_behind(table)
        has_judged = is_behind and self._catch_up(seat, kind)
        if table._waiting and self._is_passing_the_turn():
            self._judge_ahead(seat, kind)
        elif not has_judged:
            self.outcome = self._judges.outcome(table, seat, kind)
        if table._seats_out and self.outcome is None:
            self.outcome = last_side(table)

    def _catch_up(self, seat: int, kind: type | None) -> bool:
        """Let the arbiter go on. Gives whether it had the endings tried on the way."""
        table, has_judged = self._table, False

        def is_over() -> bool:
            nonlocal has_judged
            has_judged = True
            self.outcome = self._judges.outcome(table, seat, kind)
            return self.outcome is not None

        table.timing._catch_up(table, is_over)
        return has_judged

    def _is_passing_the_turn(self) -> bool:
        """Whether a turn whose endings come after it is over, but for some luck."""
        timing = self._table.timing
        if not isinstance(timing, Turns) or timing.steps_left != 0 or timing._judge_first:
            return False
        return Question not in map(type, self._table._waiting)

    def _judge_ahead(self, seat: int, kind: type | None) -> None:
        """Such endings count on the turn's having passed, so they get a table where it has."""
        table, timing, waiting = self._table, self._table.timing, self._table._waiting
        ahead = table.copy() if table._starts_turns() else table
        ahead.timing, ahead._waiting = timing.copy(), ()
        ahead.timing._pass_turns(ahead)
        self.outcome = self._judges.outcome(ahead, seat, kind)
        if self.outcome is None:
            table.timing, table._waiting = timing, waiting
        else:
            self._table = ahead

    def _close(self, seat: int, what: Any, sealed: bool = False) -> None:
        """Log a step, and see who may act."""
        table = self._table
        self._log = (self._log, seat, what, table.time, table._told, sealed)
        table._told = ()
        self.steps += 1
        self._open()

    def _open(self) -> None:
        """See who may act."""
        table = self._table
        self._listed_for = UNLISTED
        if table._tracker is not None:
            table._tracker.look()
        if self.outcome is not None:
            self.active_seats = table._waiting = ()
        elif table._waiting:
            first = table._waiting[0]
            self.active_seats = (first.seat,) if type(first) is Question else ()
        elif table._seats_out:
            self._open_without_those_out()
        else:
            self.active_seats = table.timing.active(table)

    def _open_without_those_out(self) -> None:
        table = self._table
        active = [seat for seat in table.timing.active(table) if seat not in table._seats_out]
        self.active_seats = tuple(active)
        # A game that was not written for it may be unable to go on without someone who has left.
        if table._seats_gone and not (any(map(table.can, active)) or self._next_deadline()):
            self.outcome, self.active_seats = resignation(table, None), ()

    def _roll_on(self) -> None:
        rolls = 0
        while self._table._waiting and self.auto_chance and (luck := waiting_luck(self._table)):
            if (rolls := rolls + 1) > ENDLESS:
                where = f"; see {located(luck.then)}" if luck.then else ""
                raise PluginError(f"{self.game.name}: the rolling never stops{where}")
            self._settle(None)

    def _last_seat(self) -> int:
        return self._log[1] if self._log else 0

    def _next_deadline(self) -> float | None:
        if self.outcome is not None:
            return None
        table = self._table
        soonest: float | None = table.timing.deadline()
        for ending in self._judges.timed:
            if (time := ending.deadline(table)) is not None and (soonest is None or time < soonest):
                soonest = time
        return soonest

    # Going back.

    def _restart(self) -> None:
        self._table, chance = self._start()
        self.game = self._table._game
        self._referee = self.game._referee
        self._judges = self._referee.judges(self._table.options)
        self._dice, timing = (chance._seed, chance._uses), self._table.timing
        is_ordinary = type(timing) is Turns and not timing._judge_first
        is_plain = is_ordinary and not (self.game._answers or self._table._tracker)
        self._plain = self._judges.unless_passing if is_plain else {}
        self._log, self.steps, self.outcome, self._listed = None, 0, None, ()
        if self._table._told:
            self._go_on(0, None)
            self._close(0, OPENING)
        else:
            self._open()

    def _replay(self, log: Link | None, steps: int) -> None:
        self._restart()
        for _, seat, what, time, _, _ in entries(log, steps - self.steps):
            self._table.time = time
            if isinstance(what, Action):
                self._act(seat, what)
            elif isinstance(what, Chanced):
                self._settle(what)
            elif what in (LEFT, TIMED_OUT):
                self._leave(seat, what is TIMED_OUT)
            else:
                self._expire(time)

    def _recover(self, log: Link | None, steps: int, error: Exception) -> NoReturn:
        """Go back to before a step in which the game's code raised."""
        time = self._table.time
        self._replay(log, steps)
        if (deadline := self._next_deadline()) is None or time < deadline:
            self._table.time = time
        raise crash(f"the game {self.game.name}", error) from error

    def _entries(self, since: int) -> list[Entry]:
        if type(since) is not int:
            raise BadInput(f"since is the number of a step, not {quoted(since)}")
        return entries(self._log, self.steps - since)

    def _become(self, other: "Stepper") -> None:
        self.game, self.active_seats, self.outcome = other.game, other.active_seats, other.outcome
        self.steps, self.auto_chance, self._table = other.steps, other.auto_chance, other._table
        self._referee, self._start, self._seed = other._referee, other._start, other._seed
        self._dice, self._log, self._judges = other._dice, other._log, other._judges
        self._listed, self._listed_for = other._listed, other._listed_for
        self._plain = other._plain
