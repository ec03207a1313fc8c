"""How the kit chooses what to play."""

import math
from collections.abc import Collection, Hashable, Iterator, Sequence
from random import Random
from typing import Any

from .._actions.action import Action
from .._actions.words import Several, Word
from .._engine.match import Match
from .._pieces import Piece
from .._rules.table import Table
from ._blame import who_blocks
from ._trial import Broken, Play, Step, Trial, pick, some, take

STUCK = (
    "the match is not over, but nobody may act and no deadline is coming; "
    "add an ending, or a deadline for what the seats are waiting for"
)


def random_step(match: Match, random: Random, shunned: Collection[Hashable] = ()) -> Step:
    """Anything that could happen next."""
    deadline = match.deadline
    idle = not match.active_seats
    if deadline is not None and random.random() < (0.1 if idle else 0.02):
        return float(max(1, math.ceil(deadline - match.time)))
    if idle and deadline is None:
        raise Broken(STUCK)
    if idle or (match.game.timing.real_time and random.random() < 0.1):
        return pick(random, (0.25, 1.0, 3.0))
    seat = pick(random, match.active_seats)
    actions = listed(match, seat)
    if shunned:
        actions = tuple(a for a in actions if not any(h in shunned for h in _habits(a))) or actions
    if random.random() < 0.3:  # or a kind with few actions would hardly ever be played
        kind = pick(random, tuple(dict.fromkeys(map(type, actions))))
        actions = tuple(action for action in actions if type(action) is kind)
    return Play(seat, pick(random, actions))


def wander(match: Match, random: Random, length: int) -> Iterator[Step]:
    """Play on at random. Each step is given just before it is taken."""
    for _ in range(length):
        if match.outcome is not None:
            return
        yield (step := random_step(match, random))
        take(match, step)


def listed(match: Match, seat: int) -> tuple[Action, ...]:
    """The legal actions of a seat that may act."""
    if not (actions := tuple(match.legal_actions(seat))):
        advice = "add an ending for this, or a pass with game.passing(...)"
        why = who_blocks(match, seat)
        raise Broken(f"seat {seat} is to act but has no legal action; {advice}{why}")
    return actions


def long_opening(match: Match, random: Random) -> list[Step]:
    """Steps that put off the end, as random play loses some games before they get going.

    Each opening shuns some kinds of action, which leads to positions that a mix would not.
    """
    habits = [h for kind in match.game.actions for h in (kind, *kind._notation.words)]
    shunned = [habit for habit in habits if random.random() < 0.4]
    steps: list[Step] = []
    longest, matches, failures = steps[:], [match], 0
    for _ in range(600):
        following = matches[-1].copy()
        try:
            take(following, step := random_step(following, random, () if failures else shunned))
        except Exception:  # leave the fault for the checks to find
            return steps
        if following.outcome is None:
            steps, matches, failures = [*steps, step], [*matches, following], 0
        elif (failures := failures + 1) > min(40, 3 * _choices(matches[-1])):
            keep = max(0, len(steps) - pick(random, (2, 3, 6)))
            steps, matches, failures = steps[:keep], matches[: keep + 1], 0
        if len(steps) > len(longest) and len(longest := steps) == 80:
            break
    return longest


def _choices(match: Match) -> int:
    return sum(len(match.legal_actions(seat)) for seat in match.active_seats)


def _habits(action: Action) -> list[Hashable]:
    """An action's kind, and the names of the marks that it bears."""
    return [type(action), *(name for name, value in vars(action).items() if value is True)]


def near_misses(trial: Trial, random: Random, count: int) -> list[Action]:
    """Actions that a player might try, legal or not, of every kind."""
    table = trial.match.table
    known = [step.action for step in trial.steps[-20:] if isinstance(step, Play)]
    for seat in trial.match.active_seats:
        known += some(random, trial.match.legal_actions(seat), 10)
    found, pieces = [], {piece.boxed() for piece in table.pieces()}
    for kind in trial.start.game.actions:
        words = kind._notation.words
        examples = [vars(action) for action in known if type(action) is kind]
        ranges = {name: _range(word, table, pieces) for name, word in words.items()}
        for _ in range(count):
            fields = {}
            for name in words:
                used = [example[name] for example in examples]
                if pool := (used if random.random() < 0.5 else []) or ranges[name] or used:
                    fields[name] = pick(random, pool)
            if len(fields) == len(words):
                found.append(kind(**fields))
    return list(dict.fromkeys(found))


def _range(word: Word, table: Table, pieces: Collection[Piece]) -> Sequence[Any]:
    """A field's values, without the pieces that this match does not have."""
    values = word.values(table) or ()
    if isinstance(word, Several):  # its values are tuples, and may be many thousands
        return values
    return [each for each in values if not isinstance(each, Piece) or each in pieces]
