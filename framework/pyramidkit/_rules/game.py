"""The description of a game, which reads like its rules sheet."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import attrs

from .._actions.action import Action, declare, first_paragraph
from .._actions.conditions import Condition, last_resort, parameters_of
from .._actions.events import Event
from .._basics.errors import PluginError
from .._basics.mistakes import mistake, mistake_here
from .._equipment.audience import Audience
from .._equipment.chance import Chance
from .declaring import Public
from .description import Description
from .endings import Ending, MoveLimit, Verdict
from .facts import Facts
from .options import Options, option
from .passing import AllPassed, Pass
from .referee import Referee
from .table import Table
from .validation import validate

A = TypeVar("A", bound=Action)
T = TypeVar("T", bound=Table)
Judge = TypeVar("Judge", bound=Callable[..., Verdict | None])
Opts = TypeVar("Opts", bound=Options)


@attrs.frozen
class Credits:
    """Who made the game."""

    designer: str
    year: int | None = None
    note: str = ""
    """The publisher, the edition of the rules, or whatever else is owed."""

    def __str__(self) -> str:
        year = f" ({self.year})" if self.year else ""
        return f"Designed by {self.designer}{year}. {self.note}".strip()


class _NoOptions(Options):
    """For a game that declares none."""


class Game(Description):
    """A game. Make one, then add its options, table, actions and endings with its decorators.

    Args:
        name: its permanent name, in lower case with hyphens.
        players: how many may play; the first is the default.
        cooperative: whether the players win or lose together.
        rules: its rules in Markdown, or the file that holds them.
        version: raise this when a change makes old records replay differently.
        oldest_version: the oldest that it still plays, by looking at ``table.version``.
        facts: its kind, its playing time, and what it needs at a real table.
    """

    def __init__(
        self,
        name: str,
        *,
        players: int | Iterable[int] = 2,
        cooperative: bool = False,
        title: str = "",
        summary: str = "",
        credits: Credits | None = None,
        rules: str | Path = "",
        version: int = 1,
        oldest_version: int = 1,
        facts: Facts | None = None,
    ) -> None:
        self.name = name
        self.players = (players,) if isinstance(players, int) else tuple(players)
        is_file_name = isinstance(rules, str) and re.fullmatch(r"\S+\.md", rules)
        for wrong, advice in (
            (not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name), "write its name like 'my-game'"),
            (
                not self.players or any(type(each) is not int or each < 1 for each in self.players),
                "write players=2, or players=(2, 3, 4)",
            ),
            (not isinstance(credits, Credits | None), 'write credits=pk.Credits("its designer")'),
            (not isinstance(facts, Facts | None), "write facts=pk.Facts(...)"),
            (is_file_name, f"write rules=Path(__file__).with_name({rules!r})"),
        ):
            if wrong:
                raise PluginError(f"the game {name!r}: {advice}", "bad-description")
        self.facts = (facts or Facts())._for(self.players)
        if advice := self.facts._mistake():
            raise PluginError(f"the facts of {name!r}: {advice}", "bad-description")
        self.cooperative = cooperative
        self.title = title or name.replace("-", " ").title()
        self.summary = summary
        self.credits = credits
        self.version, self.oldest_version = version, oldest_version
        self.options_class: type[Options] = _NoOptions
        self.table_class: type[Table] = Table
        self.endings: tuple[Ending, ...] = ()
        self._actions: tuple[type[Action], ...] = ()
        self._answers, self._phases_of, self._pass_conditions = (), {}, ()
        self._rules = rules

    def options(self, options: type[Opts]) -> type[Opts]:
        """Decorates the game's subclass of :class:`Options`."""
        if not (isinstance(options, type) and issubclass(options, Options)):
            raise mistake(options, "the options must be a subclass of pk.Options")
        if "_game" in vars(self.options_class):
            raise mistake(options, "declare the options before game.move_limit(...)")
        self.options_class = options
        return options

    def table(self, table: type[T]) -> type[T]:
        """Decorates the game's subclass of :class:`Table`."""
        if not (isinstance(table, type) and issubclass(table, Table)):
            raise mistake(table, "the table must be a subclass of pk.Table")
        self.table_class, table._game = table, self
        return table

    def action(
        self,
        notation: str,
        *conditions: Condition,
        seen_by: Audience | None = None,
        says: str = "",
        others_see: str = "",
        button: str = "",
        opens_with: str = "",
        phase: str | Iterable[str] = (),
        when_asked: bool = False,
    ) -> Callable[[type[A]], type[A]]:
        """Decorates a subclass of :class:`Action`.

        Args:
            notation: a template that mentions every field, as in ``"{origin}-{target}"``.
                In ``"build|b {ship} ..."`` the verb has two spellings, and words after the
                last field are ignored.
            conditions: what must hold apart from its fields' own, in the order to check them.
            seen_by: who learns which action was made. In a game with secrets, an action with
                fields must say.
            says: the action in words, for logs and hints. It may mention ``{seat}``, the fields,
                and any other attribute of the action.
            others_see: likewise, for those who are not to learn which action it was. They can
                follow its pieces as these move face down.
            button: what a pointer presses after the first field, to tell this kind of action
                from others. The fields that it mentions are picked with it.
            opens_with: likewise, but pressed before any field.
            phase: the phase or phases that it belongs to; by default, all.
            when_asked: whether it is made only in answer to :meth:`Table.ask`.
        """
        if not isinstance(notation, str):
            raise mistake(notation, 'give its notation first: @game.action("verb {field}", ...)')

        def decorate(kind: type[A]) -> type[A]:
            words = {
                "says": says,
                "others_see": others_see,
                "button": button,
                "opens_with": opens_with,
            }
            self._add(declare(notation, *conditions, seen_by=seen_by, **words)(kind), phase)
            self._answers += (kind,) * when_asked
            kind._blank_table = lambda: self._opening
            return kind

        return decorate

    def ending(
        self,
        reason: str,
        *,
        after: type[Action | Event] | Iterable[type[Action | Event]] = (),
        option: str | None = None,
    ) -> Callable[[Judge], Judge]:
        """Decorates a function of the table, and optionally the seat that acted last.

        It gives a :class:`Verdict`, or None while play goes on, and its docstring tells the
        players why the match ended. With ``after``, it is tried only after those actions or
        events; with ``option``, only when the option of that name is on.
        """
        if not isinstance(reason, str):
            raise mistake(reason, 'give the ending a name first: @game.ending("its-name")')

        def decorate(judge: Judge) -> Judge:
            kinds = (after,) if isinstance(after, type) else tuple(after)
            self.ends(_Judged(judge, reason, kinds, option))
            return judge

        return decorate

    def ends(self, *endings: Ending) -> None:
        """Add ready-made endings."""
        self.endings += endings

    def passing(
        self,
        rule: str | Condition | None = None,
        *,
        phase: str | Iterable[str] = (),
        all_pass: str = "",
        verdict: Callable[[Any], Verdict] | None = None,
    ) -> None:
        """Add the action ``pass``, which ends a turn.

        Args:
            rule: the name of the rule that allows it only to a seat with no other action; or a
                condition of your own. With neither, a seat may always pass.
            all_pass: the name of an ending for when every seat has passed in a row. The table
                then counts them, as ``passes``.
            verdict: gives that ending's verdict for the table; by default it is a draw.
        """
        if isinstance(rule, str):
            rule = last_resort(rule, "you may pass only when you have no move")
        self._add(Pass, phase)
        self._pass_conditions = () if rule is None else (rule,)
        if all_pass:
            table: Any = self.table_class
            if table is Table or "passes" in table._declared:
                raise mistake_here("put this after the table, and declare no passes on that")
            table._declared["passes"], table.passes = Public(0, ""), vars(Table)["_passes"]
            self.ends(AllPassed(all_pass, verdict))

    def move_limit(
        self, default: int, help: str = "", *, verdict: Callable[[Any], Verdict] | None = None
    ) -> None:
        """Add the option ``move_limit``, and end a match after as many moves as it says.

        A move is a turn, a round of sealed choices, or an action in real time. The match is a
        draw, unless ``verdict(table)`` is given.
        """
        help = (
            help
            or f"{'The match ends' if verdict else 'It is a draw'} after this many moves in all."
        )
        body = {
            "__annotations__": {"move_limit": int},
            "__module__": self.options_class.__module__,
            "__reduce__": lambda options: (_options_of, (self, options.to_dict(secrets=True))),
            "move_limit": option(default, help, minimum=1),
        }
        self.options_class = type(self.options_class.__name__, (self.options_class,), body)
        self.options_class._game = self  # type: ignore[attr-defined]
        self.ends(MoveLimit(verdict=verdict))

    def _add(self, kind: type[Action], phase: str | Iterable[str]) -> None:
        self._actions += (kind,)
        self._phases_of[kind] = (phase,) if isinstance(phase, str) else tuple(phase)

    def conditions(self, kind: type[Action]) -> Sequence[Condition]:
        """The conditions that can refuse a kind of action, the arbiter's first."""
        return [each for each in self._referee.conditions[kind] if each.rule]

    @property
    def rules(self) -> str:
        """The rules text, in Markdown."""
        return self._rules if isinstance(self._rules, str) else self._rules.read_text("utf-8")

    def read_action(self, text: str) -> Action:
        """The action that some notation means. Raises :class:`IllegalAction` if unreadable."""
        return self._referee.readings(text)[0]

    def validate(self) -> None:
        """Raise :class:`PluginError` for the first mistake in the description."""
        validate(self)

    @cached_property
    def _referee(self) -> Referee:
        self.validate()
        conditions = {kind: tuple(self._conditions_on(kind)) for kind in self.actions}
        return Referee(conditions, self.endings)

    @cached_property
    def _opening(self) -> Table:
        """A table as some match begins, for when an action's picks are wanted with no match."""
        table = self._bare.copy()
        table.setup(Chance(0))
        return table

    def __reduce__(self) -> tuple[Any, ...]:
        # A game is code, so it travels by reference, as its table's class does.
        return getattr, (self.table_class, "_game")

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


def _options_of(game: Game, values: dict[str, Any]) -> Options:
    return game.options_class.from_dict(values)


class _Judged(Ending):
    """An ending that is a plain function."""

    def __init__(
        self,
        function: Callable[..., Verdict | None],
        reason: str,
        after: tuple[type[Action | Event], ...],
        option: str | None,
    ) -> None:
        self.reason, self.after, self.option, self._function = reason, after, option, function
        self._sentence = first_paragraph(function.__doc__ or reason)
        if len(parameters_of(function)) == 2:
            self.judge = function  # type: ignore[method-assign]
        elif len(parameters_of(function)) != 1:
            raise mistake(function, "an ending takes (table) or (table, seat)")

    def judge(self, table: Any, seat: int) -> Verdict | None:
        return self._function(table)

    def describe(self) -> str:
        return self._sentence
