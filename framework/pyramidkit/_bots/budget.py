"""How much a bot may think about one action."""

from math import inf
from time import perf_counter

USUAL_ITERATIONS = 200
"""The budget of a bot that is given none. It is a count, so that a seed alone repeats a match."""


class Budget:
    """What may still be spent on one decision: whichever runs out first."""

    def __init__(self, seconds: float | None, iterations: int | None) -> None:
        self.iterations: float = iterations or (inf if seconds else USUAL_ITERATIONS)
        self.breadth = 50 + 10 * iterations if iterations else None
        """The most actions to weigh in one position, so that a small count stays quick."""
        self._start, self._seconds = perf_counter(), seconds or inf

    def part(self, share: float) -> "Budget":
        """A share of the time, from now on."""
        return Budget(share * self._seconds, None)

    def has_used(self, share: float) -> bool:
        """Whether that share of the time has passed."""
        return perf_counter() - self._start >= share * self._seconds

    @property
    def closing(self) -> bool:
        """Whether it is time to check the best action so far, while that can still be done."""
        return self.has_used(0.7)

    @property
    def late(self) -> bool:
        return perf_counter() - self._start >= self._seconds

    @property
    def spent(self) -> bool:
        return self.iterations <= 0 or self.late
