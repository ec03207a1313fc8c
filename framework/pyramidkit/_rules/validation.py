"""Finds the mistakes in a description that can be seen without playing."""

import inspect
import re
from collections.abc import Callable, Iterable
from string import Formatter
from typing import Any

from .._actions.action import Action
from .._actions.conditions import Condition, parameters_of
from .._actions.events import Event
from .._basics.errors import PluginError, either
from .._basics.mistakes import crash, mistake
from .._equipment.audience import EVERYONE, OWNER, TEAM
from .._equipment.component import Component
from .._equipment.zone import Zone
from .._timing.arbiter import Arbiter
from .._timing.turns import Turns
from .description import Description
from .endings import Ending, TimeLimit
from .listing import sources_of
from .passing import AllPassed
from .table import Table

_HOOKS = (
    *("setup", "start_turn", "end_round", "tidy_after", "scores"),
    *("box", "could_hold", "could_hold_together", "rearrange_unseen"),
)
# Equipment may take the name of any other method, as the engine does not call those.
_TAKEN = (
    *_HOOKS,
    *Table._OWN,
    *("announce", "whisper", "roll", "draw", "can", "legal_actions"),
    *("components", "zones", "pieces", "copy"),
)


def validate(game: Description) -> None:
    for missing, advice in (
        (game.table_class is Table, "it has no table; decorate a pk.Table with @game.table"),
        (not game._actions, "it has no actions; decorate a pk.Action with @game.action(...)"),
        (not game.endings, "it never ends; decorate a function with @game.ending(...)"),
    ):
        if missing:
            raise PluginError(f"{game.name}: {advice}", "bad-description")
    _validate_table(game.table_class)
    _validate_secrets(game)
    for kind in game.actions:
        _validate_action(game, kind)
    for ending in game.endings:
        _validate_ending(game, ending)


def _validate_table(table: type[Table]) -> None:
    for name, value in vars(table).items():
        if inspect.isfunction(value):
            _validate_method(table, name, value)
        elif isinstance(value, type) and issubclass(value, Component):
            raise mistake(table, f"{name} is a class; write {name} = pk.{value.__name__}(...)")
        elif not (name[0] == "_" or callable(value) or hasattr(value, "__get__")):
            advice = f"write {name} = pk.public(...) for a public value, or use a component"
            raise mistake(table, f"{name} is not equipment; {advice}")
    for name, declared in table._declared.items():
        if name != "timing" and isinstance(declared, Arbiter):
            raise mistake(table, f"the arbiter must be called timing, not {name}")
        if name in _TAKEN:
            raise mistake(table, f"every table has a {name!r} already; choose another name")
    for name, value in table._values().items():
        if isinstance(value.default, list | dict | set):
            raise mistake(table, f"{name} must be immutable; use a tuple or a component")


def _validate_method(table: type[Table], name: str, method: Callable[..., Any]) -> None:
    if name == "__init__":
        raise mistake(method, "a table has no __init__; write setup(self, chance)")
    if (hook := _HOOK_BY_GIST.get(_gist(name))) is None:
        return
    wanted = parameters_of(getattr(Table, hook))
    fits = len(parameters_of(method)) == len(wanted)
    if name == hook and not fits:
        raise mistake(method, f"write {hook}({', '.join(wanted)})")
    if fits and getattr(table, hook) is getattr(Table, hook):
        raise mistake(method, f"nothing calls this; did you mean {hook}?")


def _gist(name: str) -> str:
    """What is left of a name once its spelling is set aside: ``on_turn_start``, ``start_turn``."""
    words = (word.removesuffix("s") for word in name.split("_") if word not in ("on", "of"))
    return "".join(sorted("".join(words)))


_HOOK_BY_GIST = {_gist(hook): hook for hook in _HOOKS}


def _validate_secrets(game: Description) -> None:
    table = game.table_class
    _ = game.timing
    try:
        zones = list(game._bare.zones())
    except Exception as error:
        raise crash(f"laying out the table of {game.name}", error) from error
    for zone in zones:
        if zone.seen_by in (OWNER, TEAM) and zone.owner is None:
            raise mistake(table, f"no seat owns {zone.name}; use pk.Hands() or pk.PerSeat(...)")
    if table.box is Table.box and any(map(_hides, zones)):
        raise mistake(table, "it hides pieces, so add box(self), returning all the game's pieces")


def _hides(zone: Zone) -> bool:
    return zone._has_covers or not zone.is_open_to(None)


def _validate_action(game: Description, kind: type[Action]) -> None:
    fields, notation = list(kind._notation.words), kind._notation
    if inspect.isabstract(kind) or len(parameters_of(kind.apply)) != 3:
        raise mistake(kind, "add apply(self, table, seat), which changes the table")
    if "seat" in fields:
        raise mistake(kind, "'seat' means whoever acts; give the field another name")
    if sorted(notation.fields) != sorted(fields):
        wanted = ", ".join(f"{{{name}}}" for name in fields) or "no fields"
        raise mistake(kind, f"its notation must mention each field once: {wanted}")
    if not (fields or notation.write({})):
        raise mistake(kind, "its notation cannot be empty")
    for condition in kind._conditions:
        if isinstance(condition, list | tuple):
            raise mistake(kind, "give its conditions one after another, or put * before the list")
        if not isinstance(condition, Condition):
            raise mistake(condition, "decorate it with @pk.requires(RULE, REFUSAL)")
    sources = sources_of(kind._conditions)
    offered = ["seat"]
    for condition in kind._conditions:
        _validate_condition(kind, condition, offered, ("seat", *fields))
        if condition._field and sources.get(condition._field) is condition:
            offered.append(condition._field)
    for name in fields:
        if name not in sources:
            advice = f'write {name}: TYPE = pk.among(VALUES, "rule-name", "its refusal")'
            raise mistake(kind, f"nothing offers values for {name!r}; {advice}")
    _validate_words(kind, ("seat", *fields))
    arbiters, phases = game._arbiters, game._phases_of.get(kind, ())
    for phase in phases:
        if phase not in arbiters:
            names = f"choose {either(map(repr, arbiters))}"
            advice = "declare timing = pk.Phases(...)" if "" in arbiters else names
            raise mistake(kind, f"there is no phase {phase!r}; {advice}")
    is_sealed = all(arbiters[phase].sealed for phase in phases or arbiters)
    if fields and kind._seen_by is None and not is_sealed and any(map(_hides, game._bare.zones())):
        advice = "add seen_by=pk.EVERYONE or seen_by=pk.OWNER to @game.action"
        raise mistake(kind, f"this game has secrets, so say who sees the action: {advice}")


def _validate_words(kind: type[Action], known: tuple[str, ...]) -> None:
    sentences = {
        "says": kind._says,
        "others_see": kind._others_see,
        "button": kind._picking.button,
        "opens_with": kind._picking.opens_with,
    }
    for what, sentence in sentences.items():
        for name in _mentions(sentence):
            if (name := name.partition(".")[0]) not in known and not hasattr(kind, name):
                advice = f"use {either(map(repr, known))}"
                raise mistake(kind, f"its {what}= mentions {{{name}}}, which it lacks; {advice}")
    if kind._others_see and kind._seen_by in (None, EVERYONE):
        raise mistake(kind, "others_see= is for a secret action; add seen_by=pk.OWNER")
    for name, field in kind._declared_fields.items():
        for what, function in ("zone", field._zone), ("tapping", field._taps):
            for need in function._needs if function else ():
                if need not in known:
                    advice = f"use {either(map(repr, known))}"
                    raise mistake(kind, f"the {what} of {name!r} asks for {need!r}; {advice}")


def _validate_condition(
    kind: type[Action], condition: Condition, offered: list[str], known: tuple[str, ...]
) -> None:
    function: Any = condition._origin or kind
    if condition._origin and next(iter(parameters_of(function)), "seat") in known:
        raise mistake(function, "its first parameter gets the table: write (table, ...)")
    if condition._kind != "suggests":
        _validate_rule_name(kind if condition._kind == "last resort" else function, condition.rule)
    for name in (*condition._needs, *_mentions(condition.refusal), condition._field or "seat"):
        if name not in known:
            advice = f"use {either(map(repr, known))}"
            raise mistake(function, f"{kind.__name__} has no field {name!r}; {advice}")
    if condition._kind in ("offers", "suggests"):
        for name in condition._needs:
            if name not in offered:
                advice = f"list it after the condition that offers {name!r}"
                raise mistake(function, f"it needs {name!r}, so in {kind.__name__} {advice}")


def _validate_ending(game: Description, ending: Ending) -> None:
    culprit = getattr(ending, "_function", game.table_class)
    if not isinstance(ending, Ending):
        raise mistake(culprit, f"game.ends takes endings such as pk.MoveLimit(), not {ending!r}")
    _validate_rule_name(culprit, ending.reason)
    actions = [kind for kind in ending.after if not issubclass(kind, Event)]
    arbiters = game._arbiters
    phases = [phase for kind in actions for phase in game._phases_of.get(kind) or arbiters]
    if isinstance(ending, AllPassed) and not all(isinstance(arbiters[p], Turns) for p in phases):
        raise mistake(culprit, "passes are counted only in turns; leave out all_pass=")
    if actions and all(arbiters[phase].sealed for phase in phases):
        raise mistake(culprit, "sealed choices take effect together; leave out after=")
    if not all(any(issubclass(each, kind) for each in game.actions) for kind in actions):
        raise mistake(culprit, "after= must name events, or actions of this game")
    if isinstance(ending, TimeLimit) and not game.timing.real_time:
        raise mistake(culprit, "a time limit needs timing = pk.RealTime()")
    if ending.option and not hasattr(game._default_options, ending.option):
        advice = f"declare {ending.option} with pk.option(...) in a class under @game.options"
        raise mistake(culprit, f"the ending {ending.reason!r} needs an option; {advice}")


def _validate_rule_name(culprit: object, name: object) -> None:
    if not (isinstance(name, str) and re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name)):
        advice = "write it like 'own-piece', before any sentence"
        raise mistake(culprit, f"{name!r} cannot be a rule's name; {advice}")


def _mentions(template: str) -> Iterable[str]:
    return [name for _, name, _, _ in Formatter().parse(template) if name is not None]
