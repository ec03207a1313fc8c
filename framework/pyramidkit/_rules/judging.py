"""Which endings to try after a step, and what a verdict means for each seat."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from .._actions.events import Event
from .._basics.errors import PluginError
from .endings import Ending, MoveLimit, Outcome, Result, Verdict, all_lose, best_of, draw, win
from .passing import Pass
from .table import Table


class Judges:
    """A game's endings, as they apply with some options. After most steps, none is tried."""

    def __init__(self, endings: Sequence[Ending], actions: Iterable[type], options: Any) -> None:
        kinds = list(actions)
        self.endings = [
            each for each in endings if not each.option or getattr(options, each.option)
        ]
        limits = [each for each in self.endings if type(each) is MoveLimit]
        self.last_move = min(
            (getattr(options, each.option) for each in limits), default=sys.maxsize
        )
        self.timed = [each for each in self.endings if type(each).deadline is not Ending.deadline]
        self._watched = {
            kind for each in self.endings for kind in each.after if issubclass(kind, Event)
        }
        self._causes = [causes_of(each, kinds) for each in self.endings]
        self._after: Callable[..., list[Ending]] = cache(self._that_follow)
        self.usual = {kind: self._after(kind) for kind in (*kinds, None)}
        self.unless_passing = {kind: own for kind, own in self.usual.items() if kind is not Pass}

    def outcome(self, table: Table, seat: int, action: type | None) -> Outcome | None:
        """How the match ends after a step with this kind of action, and the events just told."""
        endings = self.usual[action]
        for event, _ in table._told:
            if event.__class__ in self._watched:
                endings = self._after(action, *[type(each) for each, _ in table._told])
        if table.timing.moves >= self.last_move:
            endings = self._after(action, *[type(each) for each, _ in table._told], at_limit=True)
        for ending in endings:
            if (verdict := ending.judge(table, seat)) is not None:
                return outcome_of(verdict, ending.reason, ending.describe(), table)
        return None

    def _that_follow(self, *causes: type | None, at_limit: bool = False) -> list[Ending]:
        return [
            ending
            for ending, own in zip(self.endings, self._causes, strict=True)
            if (not own or own.intersection(causes)) and (at_limit or type(ending) is not MoveLimit)
        ]


def causes_of(ending: Ending, actions: Sequence[type]) -> set[type]:
    """What an ending comes after. A mere base class of actions stands for those actions."""
    bases = tuple(kind for kind in ending.after if kind not in actions)
    return {*ending.after, *(kind for kind in actions if issubclass(kind, bases))}


def resignation(table: Table, seat: int | None) -> Outcome:
    """The end, with a loss for this seat's side and a win for the others that are still in."""
    sides = table._sides
    others = [s for s in table._seats_in() if seat is None or sides[s] != sides[seat]]
    verdict = win(*others) if others and not table._game.cooperative else all_lose()
    return outcome_of(verdict, "resigned", "A player resigned.", table)


def last_side(table: Table) -> Outcome | None:
    """The end, if seats have gone out until there is nobody left to play against."""
    left = table._seats_in()
    has_rivals = not table._game.cooperative and len(set(table._sides)) > 1
    if len({table._sides[seat] for seat in left}) > has_rivals:
        return None
    if not left:
        return outcome_of(all_lose(), "last-left", "Everyone is out.", table)
    return outcome_of(win(*left), "last-left", "Everyone else is out.", table)


def outcome_of(verdict: Verdict, reason: str, text: str, table: Table) -> Outcome:
    game = table._game.name
    if not isinstance(verdict, Verdict):
        advice = "return pk.win(seat), pk.draw() or the like, or None"
        raise PluginError(f"{game}: the ending {reason!r} gave {verdict!r}; {advice}")
    if verdict.seats and not all(map(table.seats.__contains__, verdict.seats)):
        message = f"the ending {reason!r} names {verdict.seats}, which are not all seats"
        raise PluginError(f"{game}: {message}")
    scores = verdict.scores or table.scores()
    return Outcome(
        _results(verdict, table), reason, None if scores is None else tuple(scores), text
    )


def _results(verdict: Verdict, table: Table) -> tuple[Result, ...]:
    """A side shares its result, but a seat that has left loses whatever happens."""
    if table._sides is table.seats and not table._seats_out:  # each for itself, and all still in
        named = table.seats if verdict.seats is None else verdict.seats
        return tuple([verdict.result if seat in named else "loss" for seat in table.seats])
    sides, gone, still_in = table._sides, table._seats_gone, table._seats_in()
    if verdict._tie and len(verdict.scores or ()) == len(sides) and still_in:
        verdict = best_of(still_in, verdict.scores or (), sides, verdict._tie)
    if gone and verdict.seats and all(seat in gone for seat in verdict.seats):
        partners = [seat for seat in still_in if sides[seat] == sides[verdict.seats[0]]]
        verdict = verdict if partners else draw()  # a game that does not know of leaving
    everyone = table.seats if table._game.cooperative else still_in or table.seats
    chosen = {sides[seat] for seat in (everyone if verdict.seats is None else verdict.seats)}
    result = verdict.result
    return tuple([result if sides[s] in chosen and s not in gone else "loss" for s in table.seats])
