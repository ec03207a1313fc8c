"""A bot that walks the caps about in search of the best eruption."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf
from time import perf_counter

import pyramidkit as pk
from pyramidkit import Pyramid
from pyramidkit.pyramids import trio_points

from .game import NESTS, CapStep, Island, PowerPlay

Ending = tuple[pk.Action, pk.Match]  # the first step of a turn, and the match after its last

PATIENCE = 5  # steps in a turn, after which it looks no further than the nearest eruption
USUAL_ITERATIONS = 200
WIN = 1000


class Prospector(pk.Bot):
    """Finds the turn that does the most for its trios, by the fewest steps.

    One iteration tries every step from one arrangement of the caps.
    """

    def choose(self, view: pk.View) -> pk.Action:
        assert view.seat is not None
        deadline = perf_counter() + (self.seconds or inf)
        iterations = self.iterations or (inf if self.seconds else USUAL_ITERATIONS)
        best, most = None, -inf
        for tried, (steps, endings) in enumerate(self.walk(view.imagine(self.seed), view.seat), 1):
            if best and steps >= PATIENCE:
                break
            for first, match in endings:
                if (worth := standing(match, view.seat)) > most:
                    best, most = first, worth
            if best and (most == WIN or tried >= iterations or perf_counter() > deadline):
                break
        return best or self.pick(view.legal_actions)

    def walk(self, start: pk.Match, seat: int) -> Iterator[tuple[int, list[Ending]]]:
        """For each arrangement, nearest first: the turn's steps so far, and its ways to end."""
        waiting: deque[tuple[pk.Action | None, pk.Match]] = deque([(None, start)])
        seen = {tuple(start.table.caps())}
        while waiting:
            first, match = waiting.popleft()
            island, endings = match.table, []
            # What the match itself has listed, it does not check again.
            steps = [each for each in match.legal_actions(seat) if isinstance(each, CapStep)]
            for step in sorted(steps, key=self.luck):
                further = after(match, seat, step)
                if further.outcome or further.table.timing.seat != seat:
                    endings.append((first or step, further))
                    plays = [] if first else baits(island, seat, step)
                    endings += [(play, after(match, seat, play, step)) for play in plays]
                elif (caps := tuple(further.table.caps())) not in seen:
                    seen.add(caps)
                    waiting.append((first or step, further))
            yield island.steps, endings

    def luck(self, _: object) -> float:
        return self.random.random()


def after(match: pk.Match, seat: int, *actions: pk.Action) -> pk.Match:
    match = match.copy()
    for action in actions:
        match.play(seat, action)
    return match


def baits(island: Island, seat: int, step: CapStep) -> list[PowerPlay]:
    """The power plays that would trade a piece for one of its size that this step throws."""
    lava = reversed(island.board.stack(step.origin)[:-1])
    landing = dict(zip(island.board.flow(step.origin, step.target), lava, strict=False))
    return [
        play
        for play in island.legal_actions(seat, PowerPlay)
        if isinstance(play, PowerPlay)
        and play.square in landing
        and play.pyramid.size == landing[play.square].size
    ]


def standing(match: pk.Match, seat: int) -> float:
    if match.outcome is not None:
        return {"win": WIN, "draw": 0, "loss": -WIN}[match.outcome.results[seat]]
    held, variant = tuple(match.table.captured[seat]), match.table.options.variant
    if variant == "classic":
        return toward_three(held) + trio_points(held)
    return toward_three(held) + (toward_five(held) if variant == "arcade" else 0) + len(held) / 10


@lru_cache(maxsize=4096)
def toward_three(held: tuple[Pyramid, ...]) -> float:
    """The pieces in the three fullest one-color trios, where a fuller trio counts for more."""
    counts = Counter(held)
    filled = [sum(counts[p] > nth for p in nest) for nest in NESTS.values() for nth in range(3)]
    return sum(each + each**2 / 10 for each in sorted(filled)[-3:])


def toward_five(held: Sequence[Pyramid]) -> int:
    return sum(min(count, 5) for count in Counter(pyramid.size for pyramid in held).values())
