"""Lists a seat's legal actions, by compiling the actions' conditions into nested loops.

Most of a playout is spent here. Each condition is called in the outermost loop that has its
arguments, so Python runs what one would write by hand::

    def legal(table, seat):
        found = []
        barred = frozenset(goals_held(table, seat))
        for origin in own_runners(table, seat):
            for target in reach(table, origin):
                if target not in barred:
                    found.append(runs[origin][target])
        return tuple(found)
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._actions.action import Action
from .._actions.conditions import Condition

# Players may choose names, so the actions of one kind are forgotten when there are this many.
_MOST_KNOWN = 20_000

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
    # What several kinds of action draw on, such as where a piece can go, is worked out once.
    uses = Counter(each for kind in kinds for each in sources_of(conditions[kind]).values())
    memos = {each: f"memo{n}" for n, each in enumerate(uses) if uses[each] > 1 and not first}
    lines += [f" {memo} = {{}}" for memo in memos.values()]
    for resort in (False, True):
        if resort:
            lines.append(" if found: return tuple(found)")
        for kind in kinds:
            if resort == is_last_resort(kind):
                lines.extend(_Loops(kind, conditions[kind], names).lines(memos, first))
    lines.append(" return tuple(found)")
    exec(compile("\n".join(lines), "<legal actions>", "exec"), names)
    lister: Lister = names["legal"]
    return lister


def is_last_resort(kind: type[Action]) -> bool:
    return any(each._kind == "last resort" for each in kind._conditions)


def sources_of(conditions: Sequence[Condition]) -> dict[str, Condition]:
    """For each field, the first condition that gives candidates; in the order declared."""
    sources: dict[str, Condition] = {}
    for each in conditions:
        if each._field is not None and each._kind in ("offers", "suggests"):
            sources.setdefault(each._field, each)
    return sources


class _Loops:
    """Writes the loops for one kind of action."""

    def __init__(self, kind: type[Action], conditions: Sequence[Condition], names: dict[str, Any]):
        self._kind, self._names = kind, names
        self._sources = sources_of(conditions)
        self._waiting = [
            each
            for each in conditions
            if each._kind in ("offers", "forbids", "requires")
            and each not in self._sources.values()
        ]
        self._bound = {"seat": "seat"}  # what a condition may ask for, and its variable
        self._sets: list[tuple[Condition, str]] = []  # worked out ahead, for fields to come
        self._indent = " "

    def lines(self, memos: dict[Condition, str], first: bool) -> Iterator[str]:
        known = _Known(self._kind, tuple(self._sources))
        yield from self._tests()
        for depth, (field, source) in enumerate(self._sources.items(), 1):
            if memo := memos.get(source):
                key = f"({', '.join(self._bound[name] for name in source._needs)})"
                yield f"{self._indent}if {key} not in {memo}:"
                yield f"{self._indent} {memo}[{key}] = [*{self._call(source)}]"
                yield f"{self._indent}offered = {memo}[{key}]"
            else:
                yield f"{self._indent}offered = {self._call(source)}"
                if depth == len(self._sources) and not first:
                    yield from self._shortcut(known)
            yield self._opening(f"for value{depth} in offered:")
            self._bound[field] = f"value{depth}"
            yield from self._tests()
        finding = "return ({},)" if first else "found.append({})"
        if self._sources:
            yield from self._look_up(finding, known.actions, known.meet, self._values())
        else:
            yield self._indent + finding.format(self._name(self._kind()))

    def _look_up(self, line: str, tree: object, meet: object, keys: list[str]) -> Iterator[str]:
        known = self._name(tree) + "".join(f"[{key}]" for key in keys)
        met = f"{self._name(meet)}({', '.join(keys)})"
        yield f"{self._indent}try: {line.format(known)}"
        yield f"{self._indent}except KeyError: {line.format(met)}"

    def _shortcut(self, known: "_Known") -> Iterator[str]:
        """Takes a tuple, such as a movement table's, whole, and then drops what is barred."""
        if self._waiting or any(each._kind != "forbids" for each, _ in self._sets):
            return
        outer, keys = self._indent, [*self._values(), "offered"]
        yield self._opening("if offered.__class__ is tuple:")
        yield from self._look_up("values, group, each = {}", known.groups, known.meet_group, keys)
        yield f"{self._indent}found += group"
        if barred := " | ".join(name for _, name in self._sets):
            yield f"{self._indent}if not values.isdisjoint({barred}):"
            yield f"{self._indent} for value in values & ({barred}):"
            yield f"{self._indent}  found.remove(each[value])"
        yield self._indent + ("continue" if self._values() else "offered = ()")
        self._indent = outer

    def _tests(self) -> Iterator[str]:
        """Every test that has just become possible, in the order of declaration."""
        for each, name in self._sets[:]:
            if each._field in self._bound:
                self._sets.remove((each, name))
                yield self._membership(each, name)
        for each in self._waiting[:]:
            if any(name not in self._bound for name in each._needs):
                continue
            self._waiting.remove(each)
            if each._field is None:
                yield self._opening(f"if {self._call(each)}:")
            elif each._field in self._bound:
                yield self._membership(each, self._call(each))
            else:
                self._sets.append((each, name := f"set{len(self._names)}"))
                yield f"{self._indent}{name} = frozenset({self._call(each)})"

    def _membership(self, condition: Condition, values: str) -> str:
        test = "not in" if condition._kind == "forbids" else "in"
        return self._opening(f"if {self._bound[str(condition._field)]} {test} {values}:")

    def _opening(self, line: str) -> str:
        line, self._indent = self._indent + line, self._indent + " "
        return line

    def _values(self) -> list[str]:
        return list(self._bound.values())[1:]

    def _call(self, condition: Condition) -> str:
        arguments = ["table", *(self._bound[name] for name in condition._needs)]
        return f"{self._name(condition._function)}({', '.join(arguments)})"

    def _name(self, value: object) -> str:
        name = f"given{len(self._names)}"
        self._names[name] = value
        return name


class _Known:
    """The actions met so far, in plain nested dicts for speed."""

    def __init__(self, kind: type[Action], fields: tuple[str, ...]) -> None:
        self.actions: dict[Any, Any] = {}  # actions[origin][target]
        self.groups: dict[Any, Any] = {}  # groups[origin][targets]
        self._kind, self._count = kind, 0
        self._order = [fields.index(name) for name in kind._notation.words]

    def meet(self, *values: Any) -> Action:
        action = self._kind(*[values[index] for index in self._order])
        self._keep(self.actions, values, action)
        return action

    def meet_group(self, *values: Any) -> tuple[frozenset[Any], list[Action], dict[Any, Action]]:
        *firsts, lasts = values
        by_value = {last: self.meet(*firsts, last) for last in lasts}
        group = frozenset(by_value), list(by_value.values()), by_value
        self._keep(self.groups, values, group)
        return group

    def _keep(self, tree: dict[Any, Any], keys: tuple[Any, ...], item: object) -> None:
        self._count += 1
        if self._count > _MOST_KNOWN:
            self.actions.clear()
            self.groups.clear()
            self._count = 0
        for key in keys[:-1]:
            tree = tree.setdefault(key, {})
        tree[keys[-1]] = item
