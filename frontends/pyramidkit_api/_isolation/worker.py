"""The process in which bots think. It answers its parent's questions, one at a time."""

import faulthandler
import os
import pickle
import sys
import traceback
from contextlib import suppress
from typing import IO, NamedTuple

import pyramidkit as pk

_DRAFT = "_pyramidkit_draft_"  # how load_game names a file's module


class Code(NamedTuple):
    """What a process must have to play a game as the server would."""

    modules: frozenset[str]
    files: frozenset[tuple[str, int]]
    """Those of them that are not installed, each with the time of its last change."""
    bots: frozenset[str]

    @classmethod
    def of(cls, game: pk.Game) -> "Code":
        kinds = [kind for kind in pk.installed().bots if kind.game in (None, game.name)]
        makers = (game.table_class, *(kind.make for kind in kinds))
        modules = frozenset(getattr(each, "__module__", "builtins") for each in makers)
        paths = (str(sys.modules[name].__file__) for name in modules if name.startswith(_DRAFT))
        files = frozenset((path, _changed(path)) for path in paths)
        return cls(modules, files, frozenset(kind.name for kind in kinds))


class Question(NamedTuple):
    code: Code
    match_and_bot: bytes
    seat: int
    seconds: float


class Answer(NamedTuple):
    action: str = ""
    bot: bytes | None = None
    """The bot with what it now remembers, if that can be sent."""
    error: str = ""


def _changed(path: str) -> int:
    return os.stat(path).st_mtime_ns if os.path.exists(path) else 0


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> None:
    """Each question gets two replies: whether it is understood, and if so its answer."""
    questions, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a bot prints goes to the log
    loaded: set[tuple[str, int]] = set()
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the server has ended
        while True:
            question = pickle.load(questions)
            driver = _understood(question, loaded)
            send(replies, driver is not None)
            if driver is not None:
                # This says where the bot is stuck, and ends it even if the server is gone by then.
                faulthandler.dump_traceback_later(question.seconds, exit=True, file=2)
                answer = _answer(driver, question.seat)
                faulthandler.cancel_dump_traceback_later()
                send(replies, answer)


def _understood(question: Question, loaded: set[tuple[str, int]]) -> pk.Driver | None:
    code = question.code
    try:
        for path, changed in code.files - loaded:
            if _changed(path) != changed:
                return None
            pk.load_game(path)
            loaded.add((path, changed))
        bots = {kind.name for kind in pk.installed().bots}
        # A host's own modules are never imported here, as that might start its whole site.
        if "__main__" in code.modules or not (
            code.modules <= sys.modules.keys() and code.bots <= bots
        ):
            return None
        match, bot = pickle.loads(question.match_and_bot)
    except Exception:
        return None
    return pk.Driver(match, {question.seat: bot})


def _answer(driver: pk.Driver, seat: int) -> Answer:
    try:
        action = str(driver.choose(seat))
    except (Exception, SystemExit):
        return Answer(error=traceback.format_exc())
    try:
        return Answer(action, pickle.dumps(driver.bots[seat]))
    except Exception:
        return Answer(action)
