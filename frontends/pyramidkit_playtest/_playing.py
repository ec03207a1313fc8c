"""Plays matches and counts what happens. This is what the workers run."""

import time
from collections import Counter
from typing import Any, NamedTuple

import pyramidkit as pk

from ._crashes import FAILURES, check_not_stuck, message_of, place_of, record_of
from ._plan import Plan
from ._tally import Crash, Tally


class Batch(NamedTuple):
    tallies: list[Tally]
    """One for each setting."""
    seconds: float


def play_batch(plan: Plan, numbers: range) -> Batch:
    """Play the matches with these numbers under each setting, with the same seeds for all."""
    (game, registry), start = plan.loaded(), time.perf_counter()
    tallies = [
        sum(
            (_play(plan, game, registry, plan.options | setting, number) for number in numbers),
            Tally(),
        )
        for setting in plan.settings
    ]
    return Batch(tallies, time.perf_counter() - start)


class _Watched(pk.Bot):
    """Plays as another bot does, and counts what it had to choose from."""

    def __init__(self, bot: pk.Bot, tally: Tally, kinds: dict[type, int]) -> None:
        super().__init__(bot.seed)
        self._bot, self._tally, self._kinds = bot, tally, kinds
        self.last: tuple[pk.View, pk.Action] | None = None

    def when(self, view: pk.View) -> float | None:
        return self._bot.when(view)

    def choose(self, view: pk.View) -> pk.Action:
        check_not_stuck(view)
        action, tally, kinds = self._bot.choose(view), self._tally, self._kinds
        tally.branching[len(view.legal_actions)] += 1
        tally.legal.update(kinds[kind] for kind in set(map(type, view.legal_actions)))
        if type(action) in kinds:  # or else the driver is about to refuse it
            tally.played[kinds[type(action)]] += 1
            self.last = view, action
        return action


def _play(
    plan: Plan, game: pk.Game, registry: pk.Registry, options: dict[str, Any], number: int
) -> Tally:
    tally, seed, players = Tally(matches=1), plan.seed_for(number), len(plan.seats)
    kinds: dict[type, int] = {kind: place for place, kind in enumerate(game.actions)}
    bots = {
        seat: _Watched(
            pk.new_bot(
                name, plan.seed_for(number, seat), iterations=plan.iterations, registry=registry
            ),
            tally,
            kinds,
        )
        for seat, name in enumerate(plan.seats)
    }
    match = None
    try:
        match = pk.new_match(game, players, seed, options)
        driver = pk.Driver(match, bots)
        while match.steps < plan.max_steps and driver.step():
            pass
    except FAILURES as error:
        # An illegal choice is the bot's fault, and would only make the record unreadable.
        refused = isinstance(error.__cause__, pk.IllegalAction)
        choices = [bot.last for bot in bots.values() if bot.last and not refused]
        record = record_of(match, choices) if match else _unstarted(game, players, seed, options)
        tally.crashes[place_of(error)] = Crash(number, message_of(error), record)
    else:
        _count_ending(tally, match)
    return tally


def _count_ending(tally: Tally, match: pk.Match) -> None:
    if (outcome := match.outcome) is None:
        tally.unfinished = 1
        return
    tally.wins = Counter(outcome.winners)
    tally.draws = int("draw" in outcome.results)
    tally.all_lost = int(set(outcome.results) == {"loss"})
    tally.endings[outcome.reason] = 1
    tally.scores = Counter(enumerate(outcome.scores or ()))
    tally.lengths[tally.played.total()] = 1
    if match.game.timing.real_time:
        tally.seconds[round(match.time)] = 1


def _unstarted(game: pk.Game, players: int, seed: int, options: dict[str, Any]) -> dict[str, Any]:
    """The record of a match whose setup failed, so that there is no match to write it."""
    return {
        "format": 1,
        "game": game.name,
        "rules_version": game.version,
        "players": players,
        "seed": seed,
        "options": options,
        "steps": [],
    }
