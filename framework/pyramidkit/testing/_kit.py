"""The conformance kit: plays a game at random, and checks what must hold for any game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from .. import rulebook
from .._basics.errors import BadInput, quoted
from .._plugins.registry import as_game
from .._rules.game import Game
from .._rules.passing import AllPassed
from ._blame import forgotten_returns, who_offers_a_set
from ._checks import CLAIMS
from ._fact_checks import wrong_facts
from ._faults import fault
from ._other_process import OutOfReach, first_difference
from ._playing import Examiner
from ._secret_checks import hides_anything
from ._starts import starts_of
from ._trial import Play, Trial, take

__tracebackhide__ = True  # pytest then shows the fault, and not the way to it


@attrs.frozen
class Report:
    """What :func:`check` found to hold. ``str(report)`` tells all."""

    game: str
    matches: int
    steps: int
    passed: tuple[str, ...]
    """The names of the checks."""
    notes: tuple[str, ...]
    """What could not be tried, such as an ending that random play never reached."""

    def __str__(self) -> str:
        lines = [f"ok    {CLAIMS[code].holds}" for code in self.passed]
        lines += [f"note  {note}" for note in self.notes]
        total = f"{self.game} passes: {self.matches} matches, {self.steps} steps."
        return "\n".join([*lines, total])


def check(
    game: str | Game,
    *,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int = 0,
    matches: int = 24,
    max_steps: int = 100_000,
) -> Report:
    """Run the conformance kit on a game, or on the installed game of that name.

    Args:
        players: check just this number; by default, every one that the game allows.
        options: check just these; by default, the defaults and each other value of every
            option that is a yes or no, or a choice.
        seed: the same seed plays the same matches.
        matches: how many to play; more if it takes more to try each of the above once.
        max_steps: a match of random play that takes more is taken never to end.

    Raises:
        Fault: for the first thing that does not hold, with a way to reproduce it.
    """
    game = as_game(game)
    game.validate()
    for name, number in (("matches", matches), ("max_steps", max_steps)):
        if type(number) is not int or number < 1:
            raise BadInput(f"{name} must be 1 or more, not {quoted(number)}")
    examiner = Examiner(max_steps)
    starts = starts_of(game, players, options, seed, matches)
    for code, message in forgotten_returns(game):
        raise fault(code, message, starts[0])
    trials = [
        examiner.play(start, careful=n % 2 == 1 or start.options != starts[0].options)
        for n, start in enumerate(starts)
    ]
    examiner.look_back()
    passed, notes = list(CLAIMS), [*examiner.doubts.values(), *_untried(game, trials)]
    if not any(hides_anything(trial.match) for trial in trials):
        passed.remove("secrets")
        notes.append("nothing is hidden, so nothing can leak")
    try:
        _same_elsewhere(game, trials)
    except OutOfReach as error:
        passed.remove("processes")
        notes.append(f"not tried in another process, as {error}")
    for message in wrong_facts(game):
        raise fault("facts", message)
    if not game.facts.pyramids():
        passed.remove("facts")
    if not _rules_agree(game):
        passed.remove("rules")
        notes.append("the game has no rules text")
    steps = sum(trial.match.steps for trial in trials)
    return Report(game.name, len(trials), steps, tuple(passed), tuple(notes))


def _untried(game: Game, trials: Sequence[Trial]) -> Iterator[str]:
    played = {type(s.action) for trial in trials for s in trial.steps if isinstance(s, Play)}
    reached = {trial.match.outcome.reason for trial in trials if trial.match.outcome}
    if actions := [kind.usage() for kind in game.actions if kind not in played]:
        yield f"random play never made these actions: {', '.join(actions)}"
    if endings := [each.reason for each in game.endings if each.reason not in reached]:
        yield f"random play never reached these endings: {', '.join(endings)}"


def _same_elsewhere(game: Game, trials: Sequence[Trial]) -> None:
    chosen, steps = [], 0
    for trial in trials:
        if steps < 300:
            chosen.append(trial)
            steps += 10 + len(trial.steps)
    if found := first_difference(game, chosen):
        trial, length, what = found
        advice = "sort a set before going through it, and use no id() or hash()"
        message = f"another process gets something else ({what}); {advice}"
        if what.startswith("legal"):
            match = trial.start.match()
            for step in trial.steps[:length]:
                take(match, step)
            message += who_offers_a_set(match)
        raise fault("processes", message, trial.start, trial.steps[:length])


def _rules_agree(game: Game) -> bool:
    """False if there is no text. One that names any rule must name all of the game's own."""
    try:
        text = game.rules
    except (OSError, UnicodeError) as error:
        raise fault("rules", f"the rules text cannot be read: {error}") from None
    found = rulebook.disagreements(game)
    if named := rulebook.rule_names(text):
        conditions = [each for kind in game._actions for each in kind._conditions]
        own = [each.rule for each in (*conditions, *game._pass_conditions) if each.rule]
        own += [
            each.reason
            for each in game.endings
            if hasattr(each, "_function") or isinstance(each, AllPassed)
        ]
        found += [
            f"the text lacks the rule {name}; put {{#{name}}} after the sentence that states it"
            for name in dict.fromkeys(own)
            if name not in named
        ]
    if found:
        raise fault("rules", "\n".join(found))
    return bool(text)
