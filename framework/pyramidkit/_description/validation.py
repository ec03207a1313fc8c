"""Finds the mistakes in a description that can be seen without playing."""

import inspect
from collections.abc import Callable
from string import Formatter
from typing import TYPE_CHECKING

from .._errors import PluginError, either
from .actions import Action
from .conditions import Condition
from .events import Event
from .listing import sources_of
from .mistakes import crash, mistake
from .table import Table

if TYPE_CHECKING:
    from .game import Game


def validate(game: "Game") -> None:
    for missing, advice in (
        (not game.players or min(game.players) < 1, "players must be 1 or more"),
        (game.table_class is Table, "it has no table; decorate a pk.Table with @game.table"),
        (not game._actions, "it has no actions; decorate a pk.Action with @game.action(...)"),
        (not game.endings, "it never ends; decorate a function with @game.ending(...)"),
    ):
        if missing:
            raise PluginError(f"{game.name}: {advice}", "bad-description")
    _validate_table(game)
    for kind in game.actions:
        _validate_action(game, kind)
    for ending in game.endings:
        culprit = getattr(ending, "_function", game.table_class)
        actions = [kind for kind in ending.after if not issubclass(kind, Event)]
        if actions and game.timing.sealed:
            raise mistake(culprit, "sealed choices take effect together; leave out after=")
        if any(kind not in game.actions for kind in actions):
            raise mistake(culprit, "after= must name events, or actions of this game")
        if ending.option and not hasattr(game._default_options, ending.option):
            advice = f"declare {ending.option} with pk.option(...) in a class under @game.options"
            raise mistake(culprit, f"the ending {ending.reason!r} needs an option; {advice}")


def _validate_table(game: "Game") -> None:
    table = game.table_class
    for name, value in vars(table).items():
        is_method = callable(value) or inspect.ismemberdescriptor(value)
        if not (name[0] == "_" or is_method or isinstance(value, property | staticmethod)):
            advice = f"write {name} = pk.public(...) for a public value, or use a component"
            raise mistake(table, f"{name} is not equipment; {advice}")
    for name in table._declared:
        if name != "timing" and hasattr(Table, name):
            raise mistake(table, f"every table has a {name!r} already; choose another name")
    for name, value in ((name, each.default) for name, each in table._values().items()):
        if isinstance(value, list | dict | set):
            raise mistake(table, f"{name} must be immutable; use a tuple or a component")
    try:
        hides_pieces = game.has_secrets and not all(
            zone.is_open_to(None)
            for zone in table(game.players[0], game._default_options, game.version).zones()
        )
    except Exception as error:
        raise crash(f"laying out the table of {game.name}", error) from error
    if hides_pieces and table.box is Table.box:
        raise mistake(table, "it hides pieces, so add box(self), returning all the game's pieces")


def _validate_action(game: "Game", kind: type[Action]) -> None:
    fields = list(kind._notation.words)
    if inspect.isabstract(kind):
        raise mistake(kind, "add apply(self, table, seat), which changes the table")
    if "seat" in fields:
        raise mistake(kind, "'seat' means whoever acts; give the field another name")
    if sorted(kind._notation.fields) != sorted(fields):
        wanted = ", ".join(f"{{{name}}}" for name in fields) or "no fields"
        raise mistake(kind, f"its notation must mention each field once: {wanted}")
    for condition in kind._conditions:
        if not isinstance(condition, Condition):
            raise mistake(condition, "decorate it with @pk.offers, @pk.forbids or @pk.requires")
    sources = sources_of(kind._conditions)
    offered = ["seat"]
    for condition in kind._conditions:
        _validate_condition(kind, condition, offered, fields)
        if condition._field and sources.get(condition._field) is condition:
            offered.append(condition._field)
    for name in fields:
        if name not in sources:
            advice = f'add a function decorated with @pk.offers("{name}", ...) to its conditions'
            raise mistake(kind, f"nothing offers values for {name!r}; {advice}")
    if fields and kind._seen_by is None and game.has_secrets and not game.timing.sealed:
        advice = "add seen_by=pk.EVERYONE or seen_by=pk.OWNER to @game.action"
        raise mistake(kind, f"this game has secrets, so say who sees the action: {advice}")


def _validate_condition(
    kind: type[Action], condition: Condition, offered: list[str], fields: list[str]
) -> None:
    function: Callable[..., object] = condition._function
    mentioned = [name for _, name, _, _ in Formatter().parse(condition.refusal) if name]
    for name in (*condition._needs, *mentioned, *filter(None, [condition._field])):
        if name not in ("seat", *fields):
            known = either(map(repr, ("seat", *fields)))
            raise mistake(function, f"{kind.__name__} has no field {name!r}; use {known}")
    if condition._kind in ("offers", "suggests"):
        for name in condition._needs:
            if name not in offered:
                advice = f"list it after the condition that offers {name!r}"
                raise mistake(function, f"it needs {name!r}, so in {kind.__name__} {advice}")
