"""Named conditions: the one statement of what is legal, used both to list and to check.

Each is a plain function. Its first parameter gets the table; the others get, by name,
``seat`` and any fields of the action. ``rule`` is the stable code of a refusal and the name
of that rule in the rules text. ``refusal`` is a sentence that may mention ``{fields}``.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, overload

import attrs

from .._basics.mistakes import mistake_here

Kind = Literal["offers", "suggests", "forbids", "requires", "last resort"]


@attrs.frozen(eq=False)
class Condition:
    """A named condition on an action. Calling it calls the function that it was made from."""

    rule: str
    refusal: str
    _kind: Kind
    _function: Callable[..., Any]
    _field: str | None = None
    _needs: tuple[str, ...] = attrs.field()
    """What the function gets after the table."""
    _origin: Any = attrs.field()
    """What the author wrote, for pointing at a mistake."""

    @_needs.default
    def _parameters(self) -> tuple[str, ...]:
        return parameters_of(self._function)[1:]

    @_origin.default
    def _itself(self) -> object:
        return self._function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)

    def _given(self, table: Any, known: Mapping[str, Any]) -> Any:
        """Its function's answer, for the seat and the fields that are known."""
        return self._function(table, *[known[name] for name in self._needs])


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


@overload
def requires(rule: str, refusal: str) -> Callable[[Callable[..., object]], Condition]: ...
@overload
def requires(rule: str, refusal: str, test: Callable[..., object]) -> Condition: ...
def requires(rule: str, refusal: str, test: Callable[..., object] | None = None) -> Any:
    """A condition for ``@game.action``: ``test``, or the decorated function, says if it holds."""
    if test is not None:
        return Condition(rule, refusal, "requires", test)
    return lambda function: Condition(rule, refusal, "requires", function)


def last_resort(rule: str, refusal: str) -> Condition:
    """The action is allowed only to a seat that has no other."""
    return Condition(rule, refusal, "last resort", lambda table: True)


def parameters_of(function: Callable[..., Any]) -> tuple[str, ...]:
    """The names of a plain function's parameters."""
    if (code := getattr(function, "__code__", None)) is None:
        raise mistake_here(f"{function!r} must be a plain function, or a method named on its class")
    names: tuple[str, ...] = code.co_varnames[: code.co_argcount]
    return names
