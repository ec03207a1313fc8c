"""Wins and losses that are one turn away, which a search of few iterations would miss."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from .._actions.action import Action
from .._engine.match import Match
from .budget import USUAL_ITERATIONS, Budget

Line = tuple[Action, ...]  # steps of one turn

_POSITIONS_PER_ITERATION = 3  # for the steps of a turn after its first


class Lookout:
    """Answers for one seat in one position. It counts only on what holds in every deal."""

    def __init__(self, deals: Iterable[Match], seat: int, budget: Budget) -> None:
        self._dealer, self._seat, self._budget = iter(deals), seat, budget
        self._dealt = [next(self._dealer)]
        self._reach = _POSITIONS_PER_ITERATION * min(budget.iterations, USUAL_ITERATIONS)
        self._threats: list[Line] = []  # what beats one action beats most, so it is tried first
        self._is_safe: dict[Action, bool] = {}

    def win(self, actions: Sequence[Action]) -> Action | None:
        """The first step of the shortest way to win in this turn."""
        for line in self._wins(self._dealt[0], self._seat, actions, share=0.5):
            if all(_wins_by(deal, self._seat, line) for deal in self._deals()):
                return line[0]
        return None

    def safest(self, actions: Sequence[Action]) -> Action:
        """The first action known not to lose by the end of the next turn, if there is one."""
        for action in actions:
            if action not in self._is_safe and not self._budget.late:
                loses = all(self._loses(deal, action) for deal in self._deals())
                if not self._budget.late:
                    self._is_safe[action] = not loses
            if self._is_safe.get(action):
                return action
        return next((each for each in actions if each not in self._is_safe), actions[0])

    def _deals(self) -> Iterable[Match]:
        """The others are dealt only when the first has something to show."""
        yield from self._dealt
        for deal in self._dealer:
            self._dealt.append(deal)
            yield deal

    def _loses(self, deal: Match, action: Action) -> bool:
        match, sides = after(deal, self._seat, action), deal.table._sides
        if match.outcome is not None:
            return match.outcome.results[self._seat] == "loss"
        rival = mover(match)
        if rival is None or match.game.cooperative or sides[rival] == sides[self._seat]:
            return False
        if any(_wins_by(match, rival, line) for line in self._threats):
            return True
        answers = match.legal_actions(rival)[: self._budget.breadth]
        for line in self._wins(match, rival, answers, share=1):
            self._threats.append(line)
            return True
        return False

    def _wins(
        self, start: Match, seat: int, actions: Sequence[Action], share: float
    ) -> Iterable[Line]:
        """The winning lines of a turn, shortest first, within a share of the time."""
        waiting: deque[tuple[Match, Line]] = deque([(start, ())])
        reach = self._reach + len(actions)
        while waiting and reach > 0:
            match, line = waiting.popleft()
            for action in match.legal_actions(seat) if line else actions:
                if self._budget.has_used(share):
                    return
                reach -= 1
                further = after(match, seat, action)
                if further.outcome is not None and seat in further.outcome.winners:
                    yield (*line, action)
                elif mover(further) == seat:
                    waiting.append((further, (*line, action)))


def after(match: Match, seat: int, action: Action) -> Match:
    match = match.copy()
    match.play(seat, action)
    return match


def mover(match: Match) -> int | None:
    """Whose turn it is; None at the end, before a roll, and where seats act at once."""
    return match.active_seats[0] if match.active_seats and in_turns(match.table) else None


def in_turns(table: Any) -> bool:
    """If not, a search goes no deeper: those who act at the same time would seem to know each
    other's choices."""
    return not (table.timing.sealed or table.timing.real_time)


def _wins_by(match: Match, seat: int, line: Line) -> bool:
    for action in line:
        if action not in match.legal_actions(seat):
            return False
        match = after(match, seat, action)
    return match.outcome is not None and seat in match.outcome.winners
