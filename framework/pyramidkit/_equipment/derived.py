"""Facts that are worked out once for each state of what they rest on.

The answers are kept with the function, under a key that says what the equipment holds. Nothing
is kept on a table, so there is nothing to copy, to bring up to date, or to hide from a view.
"""

from collections.abc import Callable
from functools import update_wrapper
from inspect import CO_VARARGS, CO_VARKEYWORDS, isfunction
from typing import Any, TypeVar, overload

from .._basics.mistakes import mistake, mistake_here
from .component import Component

F = TypeVar("F", bound=Callable[..., Any])

_MOST_KEPT = 5000  # for each function

# It is written out so that it has the function's own parameters, which conditions go by.
_RECALLING = """
def recall({parameters}):
    _answer = _kept(_key := ({key},), ...)
    return _work_out(_key, {parameters}) if _answer is ... else _answer
"""


@overload
def derived(function: F, /) -> F: ...
@overload
def derived(*names: str) -> Callable[[F], F]: ...
def derived(*given: Any) -> Any:
    """Decorates a function, so that each answer is remembered until what it rests on changes.

    On a table's method, name all that it reads of the table: ``@pk.derived("board", "colors")``.
    With no names, it rests on its first argument, which is a component. The other arguments
    must be hashable. Callers share an answer, so none may change it.
    """
    if len(given) == 1 and callable(given[0]):
        return _remembering(given[0], ())
    if not given or not all(isinstance(name, str) and name.isidentifier() for name in given):
        raise mistake_here('name what it rests on, as in @pk.derived("board")')
    return lambda function: _remembering(function, given)


def _remembering(function: Any, names: tuple[str, ...]) -> Any:
    code = function.__code__ if isfunction(function) else None
    if (
        not (code and code.co_argcount)
        or code.co_kwonlyargcount
        or code.co_flags & (CO_VARARGS | CO_VARKEYWORDS)
    ):
        raise mistake(function, "@pk.derived is for a plain function with plain parameters")
    first, *others = parameters = code.co_varnames[: code.co_argcount]
    answers: dict[tuple[Any, ...], Any] = {}
    latest: tuple[Any, ...] = ()
    harmless: set[type] = set()  # the types of answers and arguments that need no second look

    def checked(answer: Any, arguments: tuple[Any, ...]) -> Any:
        answer = list(answer) if hasattr(answer, "__next__") else answer
        for each in (answer, *arguments):
            if Component in type(each).__mro__:
                raise mistake(function, "it can neither give a component nor take a second one")
            if not hasattr(each, "__next__"):
                harmless.add(type(each))
        return answer

    def work_out(key: tuple[Any, ...], basis: Any, *arguments: Any) -> Any:
        nonlocal latest
        # A table that has only what was named, so that no answer can rest on anything else.
        part = object.__new__(type(basis)) if names else basis
        for name in names:
            setattr(part, name, getattr(basis, name))
        try:
            answer = function(part, *arguments)
            for each in (answer, *arguments):
                if type(each) not in harmless:
                    answer = checked(answer, arguments)
        except AttributeError as error:
            if error.obj is part and hasattr(basis, error.name or ""):
                advice = f"it reads {error.name!r} too, so name that in @pk.derived(...)"
                raise mistake(function, advice) from None
            raise
        # A table seldom comes back to a state that it has left, while one component may.
        if latest != (state := key[: len(names)]) or len(answers) >= _MOST_KEPT:
            answers.clear()
        latest = state
        answers[key] = answer
        return answer

    keys = [f"_getattr({first}.{name}, '_contents_key', {first}.{name})" for name in names]
    key = ", ".join([*(keys or [f"{first}._contents_key", f"{first}.name"]), *others])
    scope: dict[str, Any] = {"_kept": answers.get, "_work_out": work_out, "_getattr": getattr}
    source = _RECALLING.format(parameters=", ".join(parameters), key=key)
    exec(compile(source, "<derived fact>", "exec"), scope)
    scope["recall"].__defaults__ = function.__defaults__
    return update_wrapper(scope["recall"], function)
