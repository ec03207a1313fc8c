"""The core's own bots, offered through the same hook as anyone else's."""

from .._actions.action import Action
from .._engine.view import View
from .._plugins.bot_kind import BotKind
from .._plugins.hooks import hookimpl
from .bot import Bot


class RandomBot(Bot):
    """Makes any legal action."""

    def choose(self, view: View) -> Action:
        return self.pick(view.legal_actions)


@hookimpl
def pyramidkit_bots() -> list[BotKind]:
    return [
        BotKind.late("default", "pyramidkit._bots.mcts:MCTS"),
        BotKind.late("easy", "pyramidkit._bots.levels:Easy"),
        BotKind.late("normal", "pyramidkit._bots.levels:Normal"),
        BotKind.late("hard", "pyramidkit._bots.levels:Hard"),
        BotKind.late("mcts", "pyramidkit._bots.mcts:MCTS"),
        BotKind("random", RandomBot),
    ]
