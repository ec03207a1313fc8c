"""Once something is known to be wrong, finds the place in the game's code that is to blame."""

import ast
import inspect
import os
import random
import sys
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from .._actions.action import Action
from .._actions.conditions import Condition
from .._basics.mistakes import is_theirs, located
from .._engine.match import Match
from .._rules import endings
from .._rules.game import Game
from .._rules.listing import sources_of
from .._rules.table import Table
from ._comparing import contents
from ._trial import Start, Step, take

_MOST_CALLS = 3000
_VERDICTS = (endings.win, endings.draw, endings.all_win, endings.all_lose, endings.highest)
_OUTSIDE = (time.time, time.monotonic, time.perf_counter, os.urandom)


class Call(NamedTuple):
    """One call of a condition, on the way to listing the legal actions."""

    kind: type[Action]
    condition: Condition
    answer: Any
    holds: bool

    def __str__(self) -> str:
        return named(self.kind, self.condition)


def named(kind: type[Action], condition: Condition) -> str:
    where = located(condition._origin or kind).replace(f"{Path.cwd()}{os.sep}", "")
    return f"{where} (the rule {condition.rule!r} of {kind.__name__})" if condition.rule else where


def calls(table: Table, seat: int, action: Action | None = None) -> Iterator[Call]:
    """The calls that list a seat's actions, or that check this one, each just after it is made."""
    by_kind = table._game._referee.conditions
    for kind in by_kind if action is None else [type(action)]:
        waiting = [each for each in by_kind[kind] if each._kind != "last resort"]
        known = {"seat": seat, **(vars(action) if action else {})}
        yield from islice(_calls(table, kind, waiting, known), _MOST_CALLS)


def _calls(
    table: Table, kind: type[Action], waiting: list[Condition], known: dict[str, Any]
) -> Iterator[Call]:
    sources = [each for name, each in sources_of(waiting).items() if name not in known]
    for each in waiting:
        if known.keys() >= {*each._needs} and (each in sources or each._field in (None, *known)):
            break
    else:
        return
    rest = [other for other in waiting if other is not each]
    answer = each._given(table, known)
    if each in sources:
        yield Call(kind, each, answer, bool(values := list(answer)))
        for value in values:
            yield from _calls(table, kind, rest, known | {str(each._field): value})
        return
    is_among = each._field is not None and known[each._field] in answer
    holds = {"offers": is_among, "forbids": not is_among, "suggests": True}.get(each._kind, answer)
    yield Call(kind, each, answer, bool(holds))
    if holds:
        yield from _calls(table, kind, rest, known)


def _line(text: str, calls_found: Sequence[Call]) -> str:
    return "".join(f"\n  {name} {text}" for name in list(dict.fromkeys(map(str, calls_found)))[:4])


def who_changes(match: Match, seats: Sequence[int], action: Action | None = None) -> str:
    table = match.table.copy()
    before = contents(table)
    every = (call for seat in seats for call in calls(table, seat, action))
    return _line("changes the table", [*islice((c for c in every if contents(table) != before), 1)])


def who_blocks(match: Match, seat: int) -> str:
    """Why each kind of action is impossible: the last rule that failed for it."""
    last = {call.kind: call for call in calls(match.table.copy(), seat) if not call.holds}
    empty = [call for call in last.values() if call.answer is None]
    return _line("returned None; is a return missing?", empty) or _line(
        "allows none", [*last.values()]
    )


def who_offers_a_set(match: Match) -> str:
    every = [call for seat in match.active_seats for call in calls(match.table.copy(), seat)]
    offers = [call for call in every if call.condition._kind in ("offers", "suggests")]
    sets = [call for call in offers if isinstance(call.answer, set | frozenset)]
    return _line("offers a set", sets) or _line("may offer its values in a set's order", offers)


def who_refuses(action: Action, seat: int, *matches: Match) -> str:
    """The rule that refuses an action in one of two matches that look alike."""
    failed = [c for match in matches for c in calls(match.table, seat, action) if not c.holds]
    return _line("looks at a secret", failed[:1])


def who_reaches_outside(start: Start, steps: Sequence[Step]) -> str:
    """The first line of the game's that asks for a random number or the time, in these steps."""
    found: list[str] = []

    def watch(frame: FrameType, event: str, called: Any) -> None:
        if event == "call" and frame.f_code.co_filename == random.__file__ and frame.f_back:
            frame, what = frame.f_back, "the random module"
        elif event == "c_call" and isinstance(getattr(called, "__self__", None), random.Random):
            what = "the random module"
        elif event == "c_call" and called in _OUTSIDE:
            what = f"{called.__name__}()"
        else:
            return
        if is_theirs(file := frame.f_code.co_filename):
            found.append(f"\n  {Path(file).name}:{frame.f_lineno} uses {what}; use chance or a die")

    earlier = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception):  # it need not go the same way twice
            match = start.match()
            for step in steps[:200]:
                take(match, step)
    finally:
        sys.setprofile(earlier)
    return "".join(found[:1])


def forgotten_returns(game: Game) -> Iterator[tuple[str, str]]:
    """Endings and tests that work something out and drop it: the check's code, and why."""
    for ending in game.endings:
        function = getattr(ending, "_function", None) or ending.judge
        if _drops_its_answer(function, _VERDICTS):
            advice = "write return before the verdict, as in return pk.win(seat)"
            yield "ends", f"{located(function)} does not return its verdict; {advice}"
    for kind in game.actions:
        for each in game.conditions(kind):
            if each._origin and _drops_its_answer(each._origin, ()):
                yield "actions", f"{named(kind, each)} returns None; is a return missing?"


def _drops_its_answer(function: Any, makers: Sequence[Callable[..., Any]]) -> bool:
    """Whether a function never returns a value, or has a statement that only calls a maker."""
    try:
        (tree,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return False
    if not isinstance(tree, ast.FunctionDef) or function.__name__ != tree.name:
        return False
    nodes = list(ast.walk(tree))
    for node in nodes:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            first, *rest = ast.unparse(node.value.func).split(".")
            called = function.__globals__.get(first)
            for name in rest:
                called = getattr(called, name, None)
            if any(called is maker for maker in makers):
                return True
    answers = (ast.Yield, ast.YieldFrom, ast.Raise)
    return not any(isinstance(n, answers) or (isinstance(n, ast.Return) and n.value) for n in nodes)
