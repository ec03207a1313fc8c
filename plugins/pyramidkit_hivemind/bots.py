"""Partners, who go by their own hand and by how long everyone takes, as a person does."""

from math import comb, erfc, exp, fsum, log, prod, sqrt
from statistics import median
from typing import Any

import pyramidkit as pk

from .game import Hive, Play

PACE = 3.0  # seconds for each place in the order, so that a round takes a little over a minute
REACTION = 0.7  # seconds, which is time enough for a person to see what happened
# How far off things usually are, as fractions.
STRANGENESS = 0.39  # a new partner's pace, from ours
UNSTEADINESS = 0.18  # any one wait, from that partner's pace
MEMORY = 8  # plays for each seat, so that it follows a partner who changes pace
IMPATIENCE = 0.001  # the risk that it will run to save one place's wait


class Counter(pk.Bot):
    """Counts steadily from the top of the stack up to its lowest pyramid, and then plays it."""

    before: Hive | None = None  # the table as it was after the last play
    due = 0.0

    def choose(self, view: pk.View) -> pk.Action:
        plays = [each for each in view.legal_actions if isinstance(each, Play)]
        if not plays:
            return self.pick(view.legal_actions)  # ready, knock or flip: there is only one
        return min(plays, key=lambda play: view.table.strip.rank(play.pyramid))

    def when(self, view: pk.View) -> float | None:
        hive: Hive = view.table
        seat = view.seat
        if seat is None:
            return None
        if hive.timing.started_at is None:
            self.before = None
        if hive.timing.started_at is None or not hive.hands[seat] or hive.timing.claimant == seat:
            return hive.time + REACTION
        if self.before is None or len(hive.stack) != len(self.before.stack):
            self.due = hive.time + max(REACTION, self.wait(hive, seat))
            self.before = hive
        return self.due

    def wait(self, hive: Hive, seat: int) -> float:
        """How many seconds after the last play to make its own."""
        return PACE * (hive.strip.rank(hive.hands[seat][0]) - top(hive))


class Partner(Counter):
    """Learns each partner's pace, and plays at the moment when a clash is least likely."""

    first_pace = 2.5  # a little brisk, as a quick partner leaves it the least time to learn
    timings: tuple[tuple[int, float], ...] = ()  # who played, and at how many seconds a place
    seen: Hive | None = None  # the table at the last play

    def when(self, view: pk.View) -> float | None:
        self.learn(view.table)
        return super().when(view)

    def learned(self, view: pk.View) -> list[list[float]]:
        self.learn(view.table)  # the play that lost a round has the most to teach
        return [list(timing) for timing in self.timings]

    def recall(self, learned: Any) -> None:
        self.timings = tuple((player, pace) for player, pace in learned or ())

    def wait(self, hive: Hive, seat: int) -> float:
        held = [hive.strip.rank(pyramid) - top(hive) for pyramid in hive.hands[seat]]
        unseen = [gap for gap in range(1, len(hive.box()) - top(hive)) if gap not in held]
        others = [each for each in hive.seats if each != seat and hive.hands[each]]
        if held[0] == 1 or not others:
            return 0
        guesses = [Guess(unseen, len(hive.hands[each]), *self.pace(each)) for each in others]
        pace = fsum(guess.pace for guess in guesses) / len(guesses)
        nobody_lower = prod(guess.silent(0, above=held[0]) for guess in guesses)

        def risk(wait: float) -> float:
            all_silent = prod(guess.silent(wait, above=0) for guess in guesses)
            rightly_silent = prod(guess.silent(wait, above=held[0]) for guess in guesses)
            too_early, too_late = all_silent - rightly_silent, nobody_lower - rightly_silent
            return too_early + too_late + IMPATIENCE * wait / pace

        return min((held[0] * pace * percent / 100 for percent in range(50, 200, 4)), key=risk)

    def learn(self, hive: Hive) -> None:
        """Note how long the last play took, unless there was nothing or nobody to wait for."""
        before, self.seen = self.seen, hive
        if before is None or None in (before.timing.started_at, hive.timing.started_at):
            return
        if len(hive.stack) == len(before.stack):
            self.seen = before
        gap, holders = top(hive) - top(before), sum(map(bool, before.hands))
        seconds = max(hive.time - before.time, REACTION)
        was_counted = gap > 1 or (gap == 1 and seconds > PACE)  # many play the next at once
        if len(hive.stack) == len(before.stack) + 1 and was_counted and holders > 1:
            timing = hive.played_by[-1], seconds / gap
            self.timings = (*self.timings, timing)[-MEMORY * len(hive.seats) :]

    def pace(self, partner: int) -> tuple[float, float]:
        """A partner's likely seconds for a place, and how far from that its next wait may be."""
        seen = [log(pace) for player, pace in self.timings if player == partner]
        if not seen:
            return self.first_pace, STRANGENESS
        # The median, as one long pause should not count for much.
        return exp(median(seen)), UNSTEADINESS * sqrt(1 + 1 / len(seen))


class Fast(Partner):
    first_pace = 1.0


class Medium(Partner):
    first_pace = 2.0


class Slow(Partner):
    first_pace = 3.0


class Guess:
    """What a partner's lowest pyramid may be, and so when that partner will play."""

    def __init__(self, unseen: list[int], holds: int, pace: float, spread: float) -> None:
        self.pace, self.spread = pace, spread
        self.chances = {
            gap: comb(len(unseen) - passed, holds - 1) / comb(len(unseen), holds)
            for passed, gap in enumerate(unseen, 1)
        }

    def silent(self, wait: float, above: int) -> float:
        """The chance that it is more than so many places up, and still unplayed after a wait."""
        gaps = (gap for gap in self.chances if gap > above)
        return fsum(self.chances[gap] * self.takes_longer(gap, wait) for gap in gaps)

    def takes_longer(self, gap: int, wait: float) -> float:
        """The chance that the partner counts more slowly than this; by a log-normal curve."""
        return erfc(log(wait / gap / self.pace) / self.spread / sqrt(2)) / 2 if wait else 1


def top(hive: Hive) -> int:
    """The place in the order of the last pyramid played."""
    return -1 if hive.stack.top is None else hive.strip.rank(hive.stack.top)
