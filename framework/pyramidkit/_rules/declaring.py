"""How a table's class declares what lies on it."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import attrs

from .._actions.conditions import parameters_of
from .._basics.mistakes import mistake
from .._equipment.component import Component

T = TypeVar("T")
C = TypeVar("C", bound=Component)


@attrs.frozen(eq=False, repr=False)
class Public:
    """The declaration of a public value."""

    default: Any
    label: str


def public(default: T, label: str = "") -> T:
    """Declare a plain, immutable value on a table, which everyone may know.

    With a ``label``, scenes show it whenever it is not None. Secrets belong in zones.
    """
    return Public(default, label)  # type: ignore[return-value]


@attrs.frozen(eq=False, repr=False)
class Depending:
    """The declaration of a component that is made for each match."""

    make: Callable[..., Any]

    def made(self, name: str, options: Any, players: int) -> Component:
        given = {"options": options, "players": players}
        component = self.make(*[given[each] for each in parameters_of(self.make)])
        if not isinstance(component, Component):
            raise mistake(self.make, f"it must give a component for {name}, not {component!r}")
        return named(component, name)


def depending(make: Callable[..., C]) -> C:
    """Declare equipment that depends on the match: ``make`` takes ``options``, ``players`` or both.

    For example, ``board = pk.depending(lambda options: pk.Grid(options.size, options.size))``.
    """
    if not set(parameters_of(make)) <= {"options", "players"}:
        raise mistake(make, "call its parameters options, players or both")
    return Depending(make)  # type: ignore[return-value]


Declared = Component | Depending | Public


def named(component: Component, name: str) -> Component:
    component.name, component.label = name, component.label or name.replace("_", " ")
    return component


class Declaring(type):
    """Turns declared equipment into slots, so that nothing undeclared can be kept."""

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> "Declaring":
        declared = {key: body.pop(key) for key in list(body) if isinstance(body[key], Declared)}
        inherited = {key: each for base in bases for key, each in vars(base)["_declared"].items()}
        body.setdefault("__slots__", tuple(key for key in declared if key not in inherited))
        for key, each in declared.items():
            if isinstance(each, Component):
                named(each, key)
        body["_declared"] = inherited | declared
        table = super().__new__(cls, name, bases, body)
        table._copy = _first_copy  # type: ignore[attr-defined]
        return table


def _first_copy(table: Any) -> Any:
    """Most tables that a command loads are never copied, so the copier is written only now."""
    kind: Any = type(table)
    kind._copy = copier(kind, "copy()")
    return table._copy()


@cache
def copier(table: Any, call: str) -> Any:
    """A function that makes a table out of what this call gives for each component of another.

    It is written out line by line, which is twice as quick as a loop.
    """
    lines = ["def copy(self, seat=None):", " twin = object.__new__(type(self))"]
    lines += [f" twin.{key} = self.{key}" for key in table._OWN]
    for key, each in table._declared.items():
        lines.append(f" twin.{key} = self.{key}{'' if isinstance(each, Public) else f'.{call}'}")
    names: dict[str, Any] = {}
    exec("\n".join([*lines, " return twin"]), names)
    return names["copy"]
