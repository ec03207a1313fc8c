"""The parts of a game that its decorators gather, and what follows from them alone."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import attrs

from .._actions.action import Action
from .._actions.conditions import Condition, requires
from .._basics.errors import either
from .._basics.mistakes import mistake
from .._equipment.audience import EVERYONE
from .._equipment.component import Component
from .._equipment.dice import Dice, Die
from .._equipment.zone import Zone
from .._timing.arbiter import Arbiter
from .._timing.phases import Phases
from .declaring import Depending
from .endings import Ending
from .options import Options
from .passing import Pass
from .referee import ASKING
from .table import Table
from .waiting import Question


class Description:
    """What validation reads of a game."""

    name: str
    players: tuple[int, ...]
    version: int
    options_class: type[Options]
    table_class: type[Table]
    endings: tuple[Ending, ...]
    _actions: tuple[type[Action], ...]
    _answers: tuple[type[Action], ...]  # those of them that are made only when asked for
    _phases_of: dict[type[Action], tuple[str, ...]]
    _pass_conditions: tuple[Condition, ...]

    @property
    def actions(self) -> Sequence[type[Action]]:
        """The kinds of action, the arbiter's first."""
        return (*self.timing.actions, *self._actions)

    @property
    def timing(self) -> Arbiter:
        """The arbiter as declared, for its traits and its description."""
        timing = self.table_class._declared["timing"]
        if isinstance(timing, Depending):
            timing = timing.made("timing", self._default_options, self.players[0])
        if not isinstance(timing, Arbiter):
            advice = "timing must be an arbiter: pk.Turns(), pk.Sealed(), pk.Phases(...) ..."
            raise mistake(self.table_class, advice)
        return timing

    @cached_property
    def has_secrets(self) -> bool:
        """Whether some seat may see what another may not, or nobody sees some piece."""
        secret_actions = any(kind._seen_by not in (None, EVERYONE) for kind in self.actions)
        return self.timing.sealed or secret_actions or any(map(_may_hide, self._bare._parts()))

    @cached_property
    def _bare(self) -> Table:
        """A table for the most players, before its setup."""
        return self.table_class(max(self.players), self._default_options, self.version)

    def _laid_out(self, players: int, options: Options, version: int) -> Table:
        """A table before its setup. Copying one is quicker than preparing its equipment anew."""
        is_usual = options is self._default_options and version == self.version
        if is_usual and players not in self._models:
            self._models[players] = _reusable(self.table_class(players, options, version))
        model = self._models[players] if is_usual else None
        return self.table_class(players, options, version) if model is None else model.copy()

    @cached_property
    def _models(self) -> dict[int, Table | None]:
        return {}

    @cached_property
    def _default_options(self) -> Options:
        return self.options_class()

    @property
    def _arbiters(self) -> dict[str, Arbiter]:
        """Each phase's arbiter. A game without phases has one, called ""."""
        timing = self.timing
        return timing._arbiters if isinstance(timing, Phases) else {"": timing}

    def _conditions_on(self, kind: type[Action]) -> Iterator[Condition]:
        """All that makes a kind of action legal: first when it is made, and then its own."""
        if kind in self._answers:
            yield _asked(kind)
        else:
            if self._answers:
                yield _UNASKED
            yield from self._timing_of(kind)
        yield from self._pass_conditions if kind is Pass else kind._conditions

    def _timing_of(self, kind: type[Action]) -> Iterator[Condition]:
        arbiters = self._arbiters
        if kind in self._actions:
            phases = self._phases_of[kind] or tuple(arbiters)
        else:
            phases = tuple(name for name in arbiters if kind in arbiters[name].actions)
        if len(phases) < len(arbiters):
            refusal = f"that belongs to the {either(phases)} phase".replace("_", " ")
            yield requires("phase", refusal, lambda table: table.timing.phase in phases)
        for phase in phases if kind in self._actions else ():
            for each in arbiters[phase].conditions:
                yield each if len(phases) == 1 else _only_in(phase, each)


def _reusable(table: Table) -> Table | None:
    """None if it has someone else's component, which may count on being prepared for each match."""
    parts = (*table.components(), *table._parts(), table.timing._in_charge())
    return table if all(part._core_attributes is None for part in parts) else None


def _may_hide(part: Component) -> bool:
    if isinstance(part, Zone) and (part._has_covers or not part.is_open_to(None)):
        return True
    if isinstance(part, Die | Dice) and part._seen_by is not EVERYONE:
        return True
    return not type(part).seen_from.__module__.startswith("pyramidkit.")


def _question(table: Table) -> Question | None:
    first = next(iter(table._waiting), None)
    return first if isinstance(first, Question) else None


_UNASKED = requires(ASKING[0], "answer what you were asked", lambda t: not _question(t))


def _asked(kind: type[Action]) -> Condition:
    def is_asked(table: Table, seat: int) -> bool:
        question = _question(table)
        return question is not None and question.seat == seat and kind in question.answers

    return requires(ASKING[1], "nobody has asked you for that", is_asked)


def _only_in(phase: str, condition: Condition) -> Condition:
    def holds(table: Table, *arguments: Any) -> Any:
        return table.timing.phase != phase or condition(table, *arguments)

    return attrs.evolve(condition, function=holds)
