"""What a game's scores are good for, as found by playing on at random."""

from collections.abc import Callable
from typing import NamedTuple

from .._engine.match import Match

STRETCH = 8
"""Random steps between two looks at the scores."""

_TRIALS, _STRETCHES = 4, 25


class Scoring(NamedTuple):
    tells_early: bool = False
    """Whether the scores change during play, and not only at the end."""
    sign: int = 1
    """-1 where the lowest score wins."""


def scoring_of(imagine: Callable[[], Match], play_on: Callable[[Match, int], None]) -> Scoring:
    """One trial will do, unless it ends level or with a winner who has less."""
    tells_early, votes = False, 0
    for _ in range(_TRIALS):
        match = imagine()
        first = match._scores()
        for _ in range(_STRETCHES):
            play_on(match, STRETCH)
            if match.outcome is not None:
                break
            tells_early |= match._scores() != first
        votes += _vote(match)
        if votes > 0 or match.outcome is None:
            break
    return Scoring(tells_early, -1 if votes < -1 else 1)


def _vote(match: Match) -> int:
    """1 if the winner has the highest score, and -1 if the lowest."""
    if not (match.outcome and match.outcome.winners and (scores := match._scores())):
        return 0
    score = scores[match.outcome.winners[0]]
    return int(score == max(scores)) - int(score == min(scores))
