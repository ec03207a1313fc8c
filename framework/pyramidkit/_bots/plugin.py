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


_SEARCHING = [
    ("default", "general:General", "Looks ahead, and plays as well as it can."),
    ("easy", "levels:Easy", "Thinks little and often slips: for your first match."),
    ("normal", "levels:Normal", "Thinks a little, and slips now and then."),
    ("hard", "levels:Hard", "Takes its time, and makes no slips on purpose."),
    ("mcts", "mcts:MCTS", "Knows only the rules, and tries out many ways for the match to go."),
]


@hookimpl
def pyramidkit_bots() -> list[BotKind]:
    return [
        *(BotKind.late(name, f"{__package__}.{at}", about=about) for name, at, about in _SEARCHING),
        BotKind("random", RandomBot, about="Does anything that the rules allow."),
    ]
