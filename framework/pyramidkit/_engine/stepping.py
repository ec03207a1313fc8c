"""The inside of a match: taking steps without checking them, and going back by replaying."""

from collections.abc import Callable
from typing import Any, NoReturn

from .._actions.action import Action
from .._actions.events import CameUp, Drew, Event, Rolled
from .._basics.errors import BadInput, PluginError, quoted
from .._basics.mistakes import crash
from .._equipment.chance import Chance, Odds, Randomizer
from .._equipment.component import EVERYONE
from .._pieces import Piece
from .._rules.endings import Ending, Outcome, Verdict
from .._rules.game import Game
from .._rules.judging import Judges
from .._rules.referee import Referee
from .._rules.table import Table
from .log import DEADLINE, OPENING, Chanced, Entry, Link, entries

Start = Callable[[], tuple[Table, Chance]]

# Rules that ask for this many rolls or deadlines in a row are taken to be stuck.
ENDLESS = 1000
UNLISTED = object()


class Stepper:
    """A table, and the log that led to it from its start. Nothing is kept for each step."""

    __slots__ = (
        *("game", "active_seats", "outcome", "steps", "auto_chance", "_table", "_referee"),
        *("_judges", "_start", "_seed", "_dice", "_log", "_listed", "_listed_for"),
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
    _listed_for: object  # the seat whose legal actions those are, until the next step

    def __init__(self, start: Start, seed: int | None) -> None:
        self._start, self._seed, self.auto_chance = start, seed, True
        self._restart()

    def _close(self, seat: int, what: Any, kind: type | None) -> None:
        """Finish a step: see whether the match is over, log it, and see who may act."""
        table, judges = self._table, self._judges
        panel = judges.usual[kind]
        if told := table._told:
            table._told = ()
            for event, _ in told:
                if type(event) in judges.watched:
                    panel = judges.after(kind, told)
        if table.timing.moves >= judges.last_move:
            panel = judges.after(kind, told)
        self._log = (self._log, seat, what, table.time, told)
        self.steps += 1
        self._listed_for = UNLISTED
        for judge, ending in panel:
            if (verdict := judge(table, seat)) is not None:
                self._end(verdict, ending)
                return
        self.active_seats = () if table._luck else table.timing.active(table)

    def _open(self) -> None:
        """See who may act, after a change that is not a step."""
        table = self._table
        self._listed_for = UNLISTED
        self.active_seats = () if table._luck else table.timing.active(table)

    def _end(self, verdict: Verdict, ending: Ending) -> None:
        if not isinstance(verdict, Verdict):
            advice = "return pk.win(seat), pk.draw() or the like, or None"
            message = f"the ending {ending.reason!r} gave {verdict!r}; {advice}"
            raise PluginError(f"{self.game.name}: {message}")
        seats = self._table.seats
        chosen = seats if verdict.seats is None else verdict.seats
        if any(seat not in seats for seat in chosen):
            message = f"the ending {ending.reason!r} names {chosen}, which are not all seats"
            raise PluginError(f"{self.game.name}: {message}")
        results = tuple(verdict.result if seat in chosen else "loss" for seat in seats)
        scores = verdict.scores or self._scores()
        self.outcome = Outcome(results, ending.reason, scores, ending.describe())
        self.active_seats = self._table._luck = ()

    def _scores(self) -> tuple[int, ...] | None:
        scores = self._table.scores()
        return None if scores is None else tuple(scores)

    def _roll_on(self) -> None:
        for _ in range(ENDLESS):
            if not (self.auto_chance and self._table._luck):
                return
            self._settle(None)
        raise PluginError(f"{self.game.name}: the rolling never stops")

    def _waiting(self) -> tuple[Randomizer, Odds]:
        """The die or bag whose turn it is to give luck, and what it may give."""
        source = self._table._randomizers()[self._table._luck[0].source]
        if not (odds := source.odds()):
            advice = "draws wait until the rule returns, so ask for no more than it holds"
            raise PluginError(f"{self.game.name}: the {source.label} is empty; {advice}")
        return source, odds

    def _settle(self, fixed: Chanced | None) -> None:
        table = self._table
        source, odds = self._waiting()
        luck, table._luck = table._luck[0], table._luck[1:]
        seed, uses = self._dice
        self._dice = (seed, uses + 1)
        outcome = fixed.outcome if fixed else Chance(seed, uses).weighted(odds)
        source.settle(outcome)
        if luck.seat is None:
            event: Event = CameUp(source.label, outcome)
        else:
            event = (Drew if isinstance(outcome, Piece) else Rolled)(luck.seat, outcome)
        if luck.is_seen_by(luck.seat):
            table._told += ((event, None if luck.seen_by is EVERYONE else luck.seat),)
        if luck.then is not None:
            luck.then(table, luck.seat, outcome)
        seat = self._last_seat() if luck.seat is None else luck.seat
        self._close(seat, Chanced(outcome, for_nobody=luck.seat is None), None)

    def _last_seat(self) -> int:
        return self._log[1] if self._log else 0

    def _next_deadline(self) -> float | None:
        if self.outcome is not None:
            return None
        table = self._table
        times = [table.timing.deadline()]
        times += [ending.deadline(table) for ending in self._judges.endings]
        return min((time for time in times if time is not None), default=None)

    def _expire(self, deadline: float) -> None:
        table = self._table
        table.time = max(table.time, deadline)
        if (due := table.timing.deadline()) is not None and due <= table.time:
            table.timing.expire(table)
        self._close(self._last_seat(), DEADLINE, None)

    def _restart(self) -> None:
        self._table, chance = self._start()
        self.game = self._table._game
        self._referee = self.game._referee
        self._judges = self._referee.judges(self._table.options)
        self._dice = (chance._seed, chance._uses)
        self._log, self.steps, self.outcome, self._listed = None, 0, None, ()
        if self._table._told:
            self._close(0, OPENING, None)
        else:
            self._open()

    def _replay(self, log: Link | None, steps: int) -> None:
        self._restart()
        table = self._table
        for _, seat, what, time, _ in entries(log, steps - self.steps):
            table.time = time
            if isinstance(what, Action):
                table.timing.submit(table, seat, what)
                self._close(seat, what, type(what))
            elif isinstance(what, Chanced):
                self._settle(what)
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
