"""The parts of a game that its decorators gather, and what follows from them alone."""

from collections.abc import Sequence
from functools import cached_property

from .._actions.action import Action
from .._basics.mistakes import mistake
from .._timing.arbiter import Arbiter
from .endings import Ending
from .options import Options
from .table import Table


class Description:
    """What validation reads of a game."""

    name: str
    players: tuple[int, ...]
    version: int
    options_class: type[Options]
    table_class: type[Table]
    endings: tuple[Ending, ...]
    _actions: tuple[type[Action], ...]

    @property
    def actions(self) -> Sequence[type[Action]]:
        """The kinds of action, the arbiter's first."""
        return (*self.timing.actions, *self._actions)

    @property
    def timing(self) -> Arbiter:
        """The arbiter as declared, for its traits and its description."""
        timing = self.table_class._declared["timing"]
        if not isinstance(timing, Arbiter):
            advice = "timing must be an arbiter: pk.Turns(), pk.Sealed() or pk.RealTime()"
            raise mistake(self.table_class, advice)
        return timing

    @cached_property
    def has_secrets(self) -> bool:
        """Whether some seat may see what another may not, or nobody sees some piece."""
        table = self.table_class(self.players[0], self._default_options, self.version)
        return self.timing.sealed or not all(zone.is_open_to(None) for zone in table.zones())

    @cached_property
    def _default_options(self) -> Options:
        return self.options_class()
