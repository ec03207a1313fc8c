"""Plays one match at random, and checks it on the way."""

from collections import Counter
from collections.abc import Hashable
from functools import partial
from random import Random

from .._basics.errors import IllegalAction, PluginError
from .._basics.mistakes import crash
from .._engine.log import entries
from ._checks import CHECKS, Check
from ._faults import fault, shortest
from ._play_checks import accepts
from ._random_steps import long_opening, random_step
from ._trial import Broken, Play, Start, Step, Trial, pick

__tracebackhide__ = True

ENDLESS = 10_000
"""A match that takes more steps than this is taken never to end."""


class Examiner:
    """Plays matches. Its slow checks go to early positions, and to whatever is new."""

    def __init__(self) -> None:
        self._seen: Counter[Hashable] = Counter()
        self._played: set[type] = set()
        self._kept: list[Trial] = []

    def play(self, start: Start, *, careful: bool) -> Trial:
        """Play to the end; if ``careful``, by way of a long opening."""
        random = Random(start.seed)
        try:
            trial = Trial.begin(start)
        except Exception as error:
            raise fault("state", str(crash("the game", error)), start) from error
        opening: list[Step] = []
        while True:
            over, length = trial.match.outcome is not None, len(trial.steps)
            closely = self._is_new(trial) or over or random.random() * (length + 1) < 1.5
            for each in CHECKS:
                if each.when == "always" or (closely and each.when == "sometimes"):
                    _examine(each, trial)
            if closely:
                self._kept.append(trial)
            if over:
                return trial
            if length == ENDLESS:
                advice = "add an ending, or a limit with game.ends(pk.MoveLimit())"
                last = ", ".join(str(s.action) for s in trial.steps[-4:] if isinstance(s, Play))
                message = f"random play goes on after {ENDLESS} steps, lately with: {last}"
                raise fault("ends", f"{message}\n{advice}", start, trial.steps[:10])
            if careful and not length:
                opening = long_opening(trial.match, random)
            if (step := self._unplayed(trial, random) if careful else None) is not None:
                opening = []
            else:
                step = opening.pop(0) if opening else random_step(trial.match, random)
            if isinstance(step, Play):
                self._played.add(type(step.action))
            trial = _then(trial, step)

    def look_back(self) -> None:
        """Run the checks that wait until all matches are played."""
        for each in CHECKS:
            for trial in self._kept:
                if each.when == "later" or (each.when == "last" and trial.match.outcome):
                    _examine(each, trial)

    def _unplayed(self, trial: Trial, random: Random) -> Step | None:
        """A legal action of a kind that no match has had yet, lest a rare one be passed by."""
        match = trial.match
        plays = [
            Play(seat, action)
            for seat in match.active_seats
            for action in match.legal_actions(seat)
            if type(action) not in self._played
        ]
        return pick(random, plays) if plays else None

    def _is_new(self, trial: Trial) -> bool:
        """Whether this kind of action with these kinds of event has hardly been looked at."""
        log = entries(trial.match._log, trial.match.steps - trial.before.steps)
        parts = [each.what for each in log] + [event for each in log for event, _ in each.told]
        key = frozenset(map(type, parts))
        self._seen[key] += 1
        return self._seen[key] <= 6


def _examine(check: Check, trial: Trial) -> None:
    if broken := check.run(trial):
        raise shortest(check, trial, broken)


def _then(trial: Trial, step: Step) -> Trial:
    try:
        return trial.then(step)
    except (IllegalAction, PluginError) as error:
        accepting = Check("actions", "sometimes", partial(accepts, step))
        broken = accepting.run(trial) or Broken(str(error), step)
        raise shortest(accepting, trial, broken) from error
