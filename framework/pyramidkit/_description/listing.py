"""Lists a seat's legal actions, by compiling the actions' conditions into nested loops.

Most of a playout is spent here. Each condition is called in the outermost loop that has its
arguments, so Python runs what one would write by hand::

    def legal(table, seat):
        found = []
        barred = goals_held(table, seat)
        for origin in own_runners(table, seat):
            for target in reach(table, origin):
                if target not in barred:
                    found.append(runs[origin][target])
        return tuple(found)
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._values import CACHE_LIMIT
from .actions import Action
from .conditions import Condition

Lister = Callable[[Any, int], tuple[Action, ...]]


def compile_lister(
    kinds: Sequence[type[Action]],
    conditions: dict[type[Action], Sequence[Condition]],
    *,
    first: bool,
) -> Lister:
    """A function of a table and a seat that gives the legal actions, or just the ``first``."""
    names: dict[str, Any] = {}
    lines = ["def legal(table, seat):", " found = []"]
    for resort in (False, True):
        if resort:
            lines.append(" if found: return tuple(found)")
        for kind in kinds:
            if resort == is_last_resort(kind):
                lines.extend(_Loops(kind, conditions[kind], names).lines(first))
    lines.append(" return tuple(found)")
    exec(compile("\n".join(lines), "<legal actions>", "exec"), names)
    lister: Lister = names["legal"]
    return lister


class _Loops:
    """Writes the loops for one kind of action."""

    def __init__(self, kind: type[Action], conditions: Sequence[Condition], names: dict[str, Any]):
        self._kind = kind
        self._waiting = [each for each in conditions if each._kind != "last resort"]
        self._names = names
        self._bound = {"seat": "seat"}  # what a condition may ask for, and its variable
        self._barred: list[tuple[str, str]] = []  # a field, and what it may not be
        self._indent = " "

    def lines(self, first: bool) -> Iterator[str]:
        sources = sources_of(self._waiting)
        self._waiting = [each for each in self._waiting if each not in sources.values()]
        known = self._name(_Known(self._kind, tuple(sources)) if sources else self._kind())
        yield from self._tests()
        for depth, (field, source) in enumerate(sources.items(), 1):
            yield self._opening(f"for value{depth} in {self._call(source)}:")
            self._bound[field] = f"value{depth}"
            yield from self._tests()
            known = f"{known}[value{depth}]"
            if depth < len(sources):
                yield f"{self._indent}known{depth} = {known}"
                known = f"known{depth}"
        yield self._indent + (f"return ({known},)" if first else f"found.append({known})")

    def _tests(self) -> Iterator[str]:
        """Every test that has just become possible, in the order of declaration."""
        for field, barred in self._barred[:]:
            if field in self._bound:
                self._barred.remove((field, barred))
                yield self._opening(f"if {self._bound[field]} not in {barred}:")
        for each in self._waiting[:]:
            if any(name not in self._bound for name in each._needs):
                continue
            if each._field is None:
                yield self._opening(f"if {self._call(each)}:")
            elif each._field in self._bound:
                test = "not in" if each._kind == "forbids" else "in"
                yield self._opening(f"if {self._bound[each._field]} {test} {self._call(each)}:")
            elif each._kind == "forbids":
                barred = f"barred{len(self._names)}"
                yield f"{self._indent}{barred} = {self._call(each)}"
                self._barred.append((each._field, barred))
            else:
                continue
            self._waiting.remove(each)

    def _opening(self, line: str) -> str:
        line, self._indent = self._indent + line, self._indent + " "
        return line

    def _call(self, condition: Condition) -> str:
        arguments = ["table", *(self._bound[name] for name in condition._needs)]
        return f"{self._name(condition._function)}({', '.join(arguments)})"

    def _name(self, value: object) -> str:
        name = f"given{len(self._names)}"
        self._names[name] = value
        return name


def is_last_resort(kind: type[Action]) -> bool:
    return any(each._kind == "last resort" for each in kind._conditions)


def sources_of(conditions: Sequence[Condition]) -> dict[str, Condition]:
    """For each field, the first condition that gives candidates; in the order declared."""
    sources: dict[str, Condition] = {}
    for each in conditions:
        if each._field is not None and each._kind in ("offers", "suggests"):
            sources.setdefault(each._field, each)
    return sources


class _Known(dict[Any, Any]):
    """The actions met so far, by one field after another: ``known[origin][target]``."""

    def __init__(
        self,
        kind: type[Action],
        fields: tuple[str, ...],
        values: tuple[Any, ...] = (),
        root: "_Known | None" = None,
    ) -> None:
        self._kind, self._fields, self._values = kind, fields, values
        self._root = self if root is None else root
        self._count = 0

    def __missing__(self, value: Any) -> Any:
        root, values = self._root, (*self._values, value)
        root._count += 1
        if root._count > CACHE_LIMIT:
            root.clear()
            root._count = 0
        found: Action | _Known
        if len(values) == len(self._fields):
            found = self._kind(**dict(zip(self._fields, values, strict=True)))
        else:
            found = _Known(self._kind, self._fields, values, root)
        self[value] = found
        return found
