"""Easy, normal and hard opponents, made from whichever bot is a game's default."""

from .._actions.action import Action
from .._engine.view import View
from .choosing import Named
from .search import Search


class _Level(Named):
    """Thinks less than the default bot, and now and then slips, as people do."""

    most_iterations: int
    slips: float  # the share of its decisions
    rest: float  # in real time, the fewest seconds between two of its actions

    def __init__(self, seed: int | None, seconds: float | None, iterations: int | None) -> None:
        most = self.most_iterations
        super().__init__("default", None, seed, seconds, min(iterations or most, most))
        self.random.seed(self.seed + 1)  # apart from the luck of the bot that it stands on
        self._rested_at = 0.0

    def when(self, view: View) -> float | None:
        time = super().when(view)
        return time if time is None else max(time, self._rested_at)

    def choose(self, view: View) -> Action:
        bot, legal = self._bot(view), view.legal_actions
        if view.game.cooperative or not legal:  # a weak partner makes nothing easier
            return super().choose(view)
        if view.table.timing.real_time and view.table.timing.moves:
            self._rested_at = view.time + self.rest
        slips = self.random.random() < self.slips
        if isinstance(bot, Search):
            bot._is_careless = slips
        elif slips:
            return self.pick(legal)
        return bot.choose(view)


class Easy(_Level):
    most_iterations, slips, rest = 8, 0.6, 5.0


class Normal(_Level):
    most_iterations, slips, rest = 40, 0.25, 0.0


class Hard(Named):
    """The default bot, with a second to think unless it is given a budget."""

    def __init__(self, seed: int | None, seconds: float | None, iterations: int | None) -> None:
        super().__init__("default", None, seed, seconds or (None if iterations else 1), iterations)
