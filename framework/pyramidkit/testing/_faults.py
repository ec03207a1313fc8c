"""A fault, and the shortest way to it that can be found quickly."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice

from .._basics.errors import PyramidKitError
from ._blame import who_reaches_outside
from ._checks import CLAIMS, Check
from ._trial import Broken, Play, Start, Step, Trial

_ATTEMPTS = 150
_TOO_LONG = 5000  # steps, to be played again for each attempt
_WIDTH = 96
_WRAPPER = textwrap.TextWrapper(
    _WIDTH, " " * 4, " " * 10, break_long_words=False, break_on_hyphens=False
)


class Fault(AssertionError):
    """What :func:`check` found wrong with a game. ``str(fault)`` tells all."""

    code: str
    """The name of the check that failed, such as ``secrets``."""
    seed: int | None
    """The seed of the match that shows it, if it takes a match."""
    scenario: str
    """Python that plays up to the fault, given the names ``Scenario`` and ``game``; or empty."""


def fault(code: str, message: str, start: Start | None = None, steps: Sequence[Step] = ()) -> Fault:
    lines = [f"{CLAIMS[code].fails} [{code}]", "", message]
    if start and code in ("copies", "records", "processes"):
        lines[-1] += who_reaches_outside(start, steps)
    scenario = _scenario(start, steps) if start else ""
    if start:
        lines += ["", f"To see it, with seed {start.seed}:", "", textwrap.indent(scenario, "    ")]
    found = Fault("\n".join(lines))
    found.code, found.seed, found.scenario = code, start.seed if start else None, scenario
    return found


def shortest(check: Check, trial: Trial, broken: Broken) -> Fault:
    """The fault, with as many as possible of the steps before it left out."""
    for earlier in _positions(trial.start, trial.steps[:-1][:_ATTEMPTS]):
        if found := check.run(earlier):
            trial, broken = earlier, found
            break
    attempts, players = 0, trial.start.players
    # Whole rounds go first, so that the later actions still fall to the same seats.
    sizes = [players * 2**power for power in range(8, -1, -1)]
    for size in (*sizes, 1) if len(trial.steps) < _TOO_LONG else ():
        index = len(trial.steps) - size
        while index >= 0 and (attempts := attempts + 1) < _ATTEMPTS:
            steps = trial.steps[:index] + trial.steps[index + size :]
            shorter = next(islice(_positions(trial.start, steps), len(steps), None), None)
            if shorter and (found := check.run(shorter)):
                trial, broken = shorter, found
            index = min(index - max(1, size // 2), len(trial.steps) - size)
    result = fault(check.code, str(broken), trial.start, (*trial.steps, *broken.then))
    result.__cause__ = broken.__cause__
    return result


def _positions(start: Start, steps: tuple[Step, ...]) -> Iterator[Trial]:
    """Every position from the start on, as far as the steps can be played."""
    with suppress(PyramidKitError):
        yield (trial := Trial.begin(start))
        for step in steps:
            yield (trial := trial.then(step))


def _scenario(start: Start, steps: Sequence[Step]) -> str:
    settings: dict[str, object] = {"players": start.players, "seed": start.seed}
    if start.options:
        settings["options"] = start.options
    calls = [f"Scenario(game, {', '.join(f'{key}={each!r}' for key, each in settings.items())})"]
    for playing, run in groupby(steps, key=lambda step: isinstance(step, Play)):
        told = [
            json.dumps(f"{each.seat}: {each.action}") if isinstance(each, Play) else str(each)
            for each in run
        ]
        calls += [f".play({', '.join(told)})"] if playing else [f".wait({each})" for each in told]
    if len(text := "".join(calls)) <= _WIDTH:
        return text
    # A line may break only between two actions, so no other space may look like one.
    calls = [call.replace(" ", "\0").replace('",\0"', '", "') for call in calls]
    lines = (line for call in calls for line in _WRAPPER.wrap(call))
    return "(\n{}\n)".format("\n".join(lines).replace("\0", " "))
