"""Named conditions: the one statement of what is legal, used both to list and to check.

Each is a plain function. Its first parameter gets the table; the others get, by name,
``seat`` and any fields of the action. ``rule`` is the stable code of a refusal and the name
of that rule in the rules text. ``refusal`` is a sentence that may mention ``{fields}``.
"""

from collections.abc import Callable, Iterable
from typing import Any, Literal

import attrs

from .._basics.errors import PluginError

Kind = Literal["offers", "suggests", "forbids", "requires", "last resort"]


@attrs.frozen(eq=False)
class Condition:
    """A named condition on an action. Calling it calls the function that it was made from."""

    rule: str
    refusal: str
    _kind: Kind
    _function: Callable[..., Any]
    _field: str | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)

    @property
    def _needs(self) -> tuple[str, ...]:
        return parameters_of(self._function)[1:]


def offers(
    field: str, rule: str, refusal: str
) -> Callable[[Callable[..., Iterable[Any]]], Condition]:
    """The function gives the values that ``field`` may take, each once, in a steady order."""
    return lambda function: Condition(rule, refusal, "offers", function, field)


def suggests(field: str) -> Callable[[Callable[..., Iterable[Any]]], Condition]:
    """The function gives values of ``field`` to list, but a player may choose another."""
    return lambda function: Condition("", "", "suggests", function, field)


def forbids(
    field: str, rule: str, refusal: str
) -> Callable[[Callable[..., Iterable[Any]]], Condition]:
    """The function gives values that ``field`` may not take."""
    return lambda function: Condition(rule, refusal, "forbids", function, field)


def requires(rule: str, refusal: str) -> Callable[[Callable[..., object]], Condition]:
    """The function says whether the action is allowed."""
    return lambda function: Condition(rule, refusal, "requires", function)


def last_resort(rule: str, refusal: str) -> Condition:
    """The action is allowed only to a seat that has no other."""
    return Condition(rule, refusal, "last resort", lambda table: True)


def parameters_of(function: Callable[..., Any]) -> tuple[str, ...]:
    """The names of a plain function's parameters."""
    if (code := getattr(function, "__code__", None)) is None:
        raise PluginError(f"{function!r} must be a plain function", "bad-description")
    names: tuple[str, ...] = code.co_varnames[: code.co_argcount]
    return names
