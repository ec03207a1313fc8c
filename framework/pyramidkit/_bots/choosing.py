"""Bots by name."""

from typing import Any

from .._actions.action import Action
from .._basics.errors import BadInput, quoted, unknown
from .._engine.view import View
from .._plugins.registry import Registry, installed
from .bot import Bot


def new_bot(
    name: str = "default",
    seed: int | None = None,
    seconds: float | None = None,
    iterations: int | None = None,
    *,
    registry: Registry | None = None,
) -> Bot:
    """A bot of this name. Where a game has its own of that name, that one plays it.

    Every game has ``default`` (the best that there is for it), ``easy``, ``normal``, ``hard``,
    ``mcts`` and ``random``. See :class:`Bot` for the other arguments.
    """
    if name not in (names := [kind.name for kind in (registry or installed()).bots]):
        raise unknown("bot", name, set(names))
    return Named(name, registry, seed, seconds, iterations)


class Named(Bot):
    """Learns from its first view which game it is to play."""

    def __init__(
        self,
        name: str,
        registry: Registry | None,
        seed: int | None,
        seconds: float | None,
        iterations: int | None,
    ) -> None:
        super().__init__(seed, seconds, iterations)
        self._name, self._registry = name, registry
        self._bots: dict[str, Bot] = {}
        self._recalled: Any = None

    def choose(self, view: View) -> Action:
        bot = self._bot(view)
        if not view.legal_actions:
            raise BadInput("this seat may not act now", "nothing-to-choose")
        return bot.choose(view)

    def when(self, view: View) -> float | None:
        return self._bot(view).when(view)

    def learned(self, view: View) -> Any:
        return self._bot(view).learned(view)

    def recall(self, learned: Any) -> None:
        self._recalled = learned
        self._bots.clear()

    def _bot(self, view: View) -> Bot:
        if not isinstance(view, View):
            raise BadInput(f"a bot decides from match.view(seat), not from {quoted(view)}")
        game = view.game.name
        if game not in self._bots:
            registry = self._registry or installed()
            # An edited copy of a game keeps its name, but the original's bots do not know it.
            is_original = registry.games.get(game, view.game) is view.game
            kind = registry.bot(self._name, game if is_original else "")
            bot = self._bots[game] = kind.make(self.seed, self.seconds, self.iterations)
            if isinstance(bot, Named):  # one that stands on another must look in the same place
                bot._registry = self._registry
            if self._recalled is not None:
                bot.recall(self._recalled)
        return self._bots[game]
