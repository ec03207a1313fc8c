"""Lists a seat's legal actions, by compiling the actions' conditions into nested loops.

Most of a playout is spent here. Each condition is called in the outermost loop that has its
arguments, so Python runs what one would write by hand::

    def legal(table, seat):
        found = []
        barred = goals_held(table, seat)
        for origin in racing(table, seat):
            for target in reach(table, origin):
                if target not in barred:
                    found.append(runs[origin][target])
        return tuple(found)
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from .._actions.action import Action
from .._actions.conditions import Condition

# Players may choose names, so the actions of one kind are forgotten when there are this many.
_MOST_KNOWN = 20_000

Lister = Callable[[Any, int], tuple[Action, ...]]
Conditions = Mapping[type[Action], Sequence[Condition]]
Memos = Mapping[Callable[..., Any], str]


def compile_lister(kinds: Sequence[type[Action]], conditions: Conditions, *, first: bool) -> Lister:
    """A function of a table and a seat that gives the legal actions, or just the ``first``."""
    names: dict[str, Any] = {}
    lines = ["def legal(table, seat):", " found = []"]
    # What several kinds of action draw on, such as where a piece can go, is worked out once.
    uses = Counter(each._function for k in kinds for each in sources_of(conditions[k]).values())
    memos = {each: f"memo{n}" for n, each in enumerate(uses) if uses[each] > 1 and not first}
    lines += [f" {memo} = {{}}" for memo in memos.values()]
    for resort in (False, True):
        if resort:
            lines.append(" if found: return tuple(found)")
        for kind in kinds:
            if resort == is_last_resort(conditions[kind]):
                lines.extend(_Loops(kind, conditions[kind], names).lines(memos, first))
    lines.append(" return tuple(found)")
    exec(compile("\n".join(lines), "<legal actions>", "exec"), names)
    lister: Lister = names["legal"]
    return lister


def is_last_resort(conditions: Sequence[Condition]) -> bool:
    return any(each._kind == "last resort" for each in conditions)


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

    def lines(self, memos: Memos, first: bool) -> Iterator[str]:
        finding = "return ({},)" if first else "found.append({})"
        yield from self._tests()
        if not self._sources:
            yield self._indent + finding.format(self._name(self._kind()))
            return
        known = _Known(self._kind, tuple(self._sources))
        for depth, (field, source) in enumerate(self._sources.items(), 1):
            offered = self._call(source)
            if memo := memos.get(source._function):
                key = f"({', '.join(self._bound[name] for name in source._needs)})"
                yield f"{self._indent}if {key} not in {memo}: {memo}[{key}] = [*{offered}]"
                offered = f"{memo}[{key}]"
            if depth == len(self._sources):
                if not first:
                    yield f"{self._indent}offered = {offered}"
                    yield from self._all_at_once(known)
                    offered = "offered"
                path = "".join(f"[{value}]" for value in self._values())
                yield f"{self._indent}try: known = {self._name(known.actions)}{path}"
                yield f"{self._indent}except KeyError: known = {{}}"
            yield self._opening(f"for value{depth} in {offered}:")
            self._bound[field] = f"value{depth}"
            yield from self._tests()
        met = f"{self._name(known.meet)}({', '.join(self._values())})"
        yield f"{self._indent}try: {finding.format(f'known[{self._values()[-1]}]')}"
        yield f"{self._indent}except KeyError: {finding.format(met)}"

    def _all_at_once(self, known: "_Known") -> Iterator[str]:
        """Takes a tuple that comes again and again, as from a movement rule, with no loop."""
        if self._waiting or any(each._kind != "forbids" for each, _ in self._sets):
            return
        indent = self._indent
        group = self._name(known.groups) + "".join(f"[{value}]" for value in self._values())
        met = f"{self._name(known.meet_group)}({', '.join([*self._values(), 'offered'])})"
        yield f"{indent}if offered.__class__ is tuple:"
        yield f"{indent} try: values, group = {group}[offered]"
        yield f"{indent} except KeyError: values, group = {met}"
        barred = " | ".join(name for _, name in self._sets)
        if barred:
            yield f"{indent} if not values.isdisjoint({barred}):"
            yield f"{indent}  for value, action in zip(offered, group):"
            yield f"{indent}   if value not in {barred}: found.append(action)"
        yield f"{indent} {'else: ' if barred else ''}found += group"
        yield self._opening("else:")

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
                # The groups of a field of several values are too many to put in a set.
                is_groups = getattr(self._kind._notation.words[each._field], "counts", None)
                values = self._call(each) if is_groups else f"frozenset({self._call(each)})"
                yield f"{self._indent}{name} = {values}"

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
    """The actions met so far, in nested dicts."""

    def __init__(self, kind: type[Action], fields: tuple[str, ...]) -> None:
        self.actions: dict[Any, Any] = {}  # actions[origin][target]
        self.groups: dict[Any, Any] = {}  # groups[origin][targets]
        self._kind, self._fields, self._count = kind, fields, 0

    def meet(self, *values: Any) -> Action:
        action = self._kind._made_of(dict(zip(self._fields, values, strict=True)))
        self._keep(self.actions, values, action)
        return action

    def meet_group(self, *values: Any) -> tuple[frozenset[Any], list[Action]]:
        *firsts, lasts = values
        group = frozenset(lasts), [self.meet(*firsts, last) for last in lasts]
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
