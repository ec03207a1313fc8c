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
from ._trial import Broken, Doubt, Play, Start, Step, Trial, pick, take

__tracebackhide__ = True

# Past this many steps a match is only played to its end, and checked there.
_MOST_CHECKED = 1500


class Examiner:
    """Plays matches. Its slow checks go to early positions, and to whatever is new."""

    def __init__(self, max_steps: int) -> None:
        self._max_steps = max_steps
        self.doubts: dict[Check, str] = {}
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
                    self._examine(each, trial)
            if closely:
                self._kept.append(trial)
            if over:
                return trial
            if length >= min(_MOST_CHECKED, self._max_steps):
                trial = self._played_out(trial, random)
                continue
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
                    self._examine(each, trial)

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

    def _examine(self, check: Check, trial: Trial) -> None:
        if isinstance(broken := check.run(trial), Doubt):
            self.doubts.setdefault(check, str(broken))
        elif broken:
            raise shortest(check, trial, broken)

    def _played_out(self, trial: Trial, random: Random) -> Trial:
        """The end of a long match."""
        steps, match = list(trial.steps), trial.match
        while len(steps) < self._max_steps:
            before, match = match, match.copy()
            try:
                steps.append(step := random_step(match, random))
                take(match, step)
            except (Broken, IllegalAction, PluginError) as error:
                raise fault("actions", str(error), trial.start, steps) from error
            if match.outcome is not None:
                return Trial(trial.start, tuple(steps), match, before)
        last = ", ".join(str(step.action) for step in steps[-4:] if isinstance(step, Play))
        message = f"random play goes on after {self._max_steps} steps, lately with: {last}"
        advice = "add an ending, or game.move_limit(...); if it is only long, raise --max-steps"
        raise fault("ends", f"{message}\n{advice}", trial.start, steps[:10])


def _then(trial: Trial, step: Step) -> Trial:
    try:
        return trial.then(step)
    except (IllegalAction, PluginError) as error:
        accepting = Check("actions", "sometimes", partial(accepts, step))
        broken = accepting.run(trial) or Broken(str(error), step)
        raise shortest(accepting, trial, broken) from error
