"""Plays commands as players write them: with no ``end``, and homes under names of their own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import attrs

import pyramidkit as pk

from .game import HOMES, Discover, End, Homeworld, game

_LONGEST_NAME = 40
_MOST_WORDS = 7  # a command has no more, and whatever follows it is ignored


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except pk.IllegalAction as error:
        rule = "" if error.code == "unreadable" else f" [{error.code}]"
        raise pk.BadRecord(f"line {number}: {error}{rule}", "illegal-record") from None
    except pk.BadInput as error:
        raise pk.BadRecord(f"line {number}: {error}") from None


class Replay:
    """A match that is made turn by turn. Homes are named after the players, if those are known."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.match = pk.new_match(game, seed=0)
        self.names = list(names) or ["", ""]
        self._seat = 0
        self._unnamed = set() if names else set(HOMES)
        # Our name for each system, by the writer's.
        self._systems = {} if names else {home: home for home in HOMES}
        self._systems |= {_spelled(name): HOMES[seat] for seat, name in enumerate(names)}

    def begin_turn(self, number: int | None, player: str | None = None) -> None:
        if self.match.outcome is not None:
            raise pk.IllegalAction("the match has ended before this turn", "match-over")
        (self._seat,), due = self.match.active_seats, self.match.table.timing.moves + 1
        if number not in (None, due):
            raise pk.BadInput(f"this is turn {number}, but turn {due} comes next")
        if player is not None and player.casefold() != self.names[self._seat].casefold():
            raise pk.BadInput(f"turn {due} is for {self.names[self._seat]}, not for {player}")

    def play(self, command: str) -> None:
        words = [word[:_LONGEST_NAME] for word in command.split()[:_MOST_WORDS]]
        if not words:
            return
        if words[2:3] == ["-"] and self.match.table.is_homeless(self._seat):
            raise pk.BadInput("a home with one star is a handicap, which these rules do not have")
        action = game.read_action(" ".join(words))
        if isinstance(action, End):  # a pass says nothing, and commands may follow it
            return
        if isinstance(action, Homeworld) and len(words) == 5 and words[4] != "*":
            self._name_home(self._seat, words[4])
        if isinstance(action, Discover):
            # Where homes go by other names, ours are free for the taking.
            name = action.target
            self._systems.setdefault(name, f"{name}_" if name in HOMES else name)
        fields = [field for field in ("system", "target") if hasattr(action, field)]
        ours = {field: self._system(getattr(action, field)) for field in fields}
        try:
            self.match.play(self._seat, attrs.evolve(action, **ours))  # type: ignore[misc]
        except pk.IllegalAction as error:
            raise pk.IllegalAction(f"{' '.join(words)}: {error}", error.code) from None

    def end_turn(self) -> None:
        self.match.play(self._seat, End())

    def _system(self, name: str) -> str:
        """A name that nobody has discovered is a home's: first one's own, and then the other's."""
        for seat in self._seat, 1 - self._seat:
            self._name_home(seat, name)
        self._unnamed.discard(name)
        return self._systems.get(name, name)

    def _name_home(self, seat: int, name: str) -> None:
        if HOMES[seat] in self._unnamed and _spelled(name) not in self._systems:
            self._unnamed.remove(HOMES[seat])
            self.names[seat], self._systems[_spelled(name)] = name, HOMES[seat]


def _spelled(name: str) -> str:
    return pk.Name().read(name.split()[0][:_LONGEST_NAME])
