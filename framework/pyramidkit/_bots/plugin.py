"""The core's own bots, offered through the same hook as anyone else's."""

from .._description.actions import Action
from .._engine.view import View
from .._plugins.hooks import hookimpl
from .bot import Bot, BotKind


class RandomBot(Bot):
    """Makes any legal action."""

    def choose(self, view: View) -> Action:
        return self.pick(view.legal_actions)


@hookimpl
def pyramidkit_bots() -> list[BotKind]:
    return [BotKind("random", RandomBot), BotKind("default", RandomBot)]
