"""Lists a seat's legal actions, by compiling the actions' conditions into nested loops.

Most of a playout is spent here. Each condition is called in the outermost loop that has its
arguments, and only once for the same ones, so Python runs what one would write by hand::

    def legal(table, seat):
        found = []
        barred = goals_held(table, seat)
        for origin in racing(table, seat):
            for target in reach(table, origin):
                if target not in barred:
                    found.append(runs[origin][target])
        return tuple(found)

The same loops also find just one action: the first, or one at random.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import floor
from typing import Any

from .._actions.action import Action
from .._actions.conditions import Condition
from .known import Known

Lister = Callable[[Any, int], tuple[Action, ...]]
Picker = Callable[[Any, int, Callable[[], float]], Action | None]
Conditions = Mapping[type[Action], Sequence[Condition]]


def compile_lister(conditions: Conditions, *, first: bool) -> Lister:
    """A function of a table and a seat that gives the legal actions, or just one of them."""
    code, loops = _Code(conditions), _First if first else _All
    # The fewer its fields, the sooner it is known whether a kind of action is possible.
    kinds = sorted(conditions, key=lambda k: len(k._notation.words)) if first else conditions
    code.lines.append(" found = []")
    for kind in kinds:
        if not is_last_resort(conditions[kind]):
            loops(code, kind).write()
    code.lines.append(" if found: return tuple(found)")
    for kind in kinds:
        if is_last_resort(conditions[kind]):
            loops(code, kind).write()
    code.lines.append(" return tuple(found)")
    lister: Lister = code.compiled("table, seat")
    return lister


def compile_picker(conditions: Conditions) -> Picker:
    """A function that gives a legal action by random fields, of the first kind that has any."""
    code = _Code(conditions)
    for kind in sorted(conditions, key=lambda kind: is_last_resort(conditions[kind])):
        _Random(code, kind).write()
    picker: Picker = code.compiled("table, seat, random")
    return picker


def is_last_resort(conditions: Sequence[Condition]) -> bool:
    return any(each._kind == "last resort" for each in conditions)


def sources_of(conditions: Sequence[Condition]) -> dict[str, Condition]:
    """For each field, the first condition that gives candidates; in the order declared."""
    sources: dict[str, Condition] = {}
    for each in conditions:
        if each._field is not None and each._kind in ("offers", "suggests"):
            sources.setdefault(each._field, each)
    return sources


class _Code:
    """A function as it is being written."""

    def __init__(self, conditions: Conditions) -> None:
        self.conditions = conditions
        self.uses = Counter(each._function for own in conditions.values() for each in own)
        self.lines: list[str] = []
        self._names: dict[str, Any] = {"floor": floor}
        self._memos: dict[object, tuple[str, str]] = {}

    def name(self, value: object) -> str:
        """What the function calls something that it is given."""
        name = f"given{len(self._names)}"
        self._names[name] = value
        return name

    def memo(self, purpose: object, blank: str) -> str:
        """A variable that all the loops share, and that starts blank."""
        return self._memos.setdefault(purpose, (f"memo{len(self._memos)}", blank))[0]

    def compiled(self, parameters: str) -> Any:
        blanks = [f" {name} = {blank}" for name, blank in self._memos.values()]
        source = "\n".join([f"def legal({parameters}):", *blanks, *self.lines])
        exec(compile(source, "<legal actions>", "exec"), self._names)
        return self._names["legal"]


class _Loops:
    """Writes the loops for one kind of action."""

    finding: str
    """What to do with an action that is legal."""

    def __init__(self, code: _Code, kind: type[Action]) -> None:
        self._code, self._kind = code, kind
        self._sources = sources_of(code.conditions[kind])
        self._known = Known(kind, tuple(self._sources))
        self._waiting = [
            each
            for each in code.conditions[kind]
            if each._kind in ("offers", "forbids", "requires")
            and each not in self._sources.values()
        ]
        self._bound = {"seat": "seat"}  # what a condition may ask for, and its variable
        self._sets: list[tuple[Condition, str]] = []  # worked out ahead, for fields to come
        self._indent = " "

    def write(self) -> None:
        self._tests()
        for depth, (field, source) in enumerate(self._sources.items(), 1):
            self._loop(f"value{depth}", self._answer(source, "candidates"))
            self._bound[field] = f"value{depth}"
            self._tests()
        if not self._sources:
            self._line(self.finding.format(self._code.name(self._kind())))
            return
        met = f"{self._code.name(self._known.meet)}({', '.join(self._values())})"
        self._line(f"try: {self.finding.format(self._action())}")
        self._line(f"except KeyError: {self.finding.format(met)}")

    def _loop(self, value: str, offered: str) -> None:
        self._open(f"for {value} in {offered}:")

    def _action(self) -> str:
        return self._path(self._code.name(self._known.actions))

    def _tests(self) -> None:
        """Every test that has just become possible, in the order of declaration."""
        for each, name in self._sets[:]:
            if each._field in self._bound:
                self._sets.remove((each, name))
                self._membership(each, name)
        ready = [c for c in self._waiting if all(name in self._bound for name in c._needs)]
        self._waiting = [each for each in self._waiting if each not in ready]
        for each in ready:
            if each._field is None:
                self._open(f"if {self._answer(each, 'truth')}:")
            elif each._field in self._bound:
                self._membership(each, self._call(each))
        for each in ready:
            if each._field is not None and each._field not in self._bound:
                # The groups of a field of several values are too many to put in a set.
                is_groups = getattr(self._kind._notation.words[each._field], "counts", None)
                values = self._call(each) if is_groups else self._answer(each, "set")
                self._sets.append((each, name := f"set{len(self._code.lines)}"))
                self._line(f"{name} = {values}")

    def _membership(self, condition: Condition, values: str) -> None:
        test = "not in" if condition._kind == "forbids" else "in"
        self._open(f"if {self._bound[str(condition._field)]} {test} {values}:")

    def _answer(self, condition: Condition, form: str) -> str:
        """What a condition says. It is kept if another kind, or another round, will ask too."""
        call = self._call(condition)
        if form == "set":
            call = f"frozenset({call})"
        fields = [self._bound[name] for name in condition._needs if name != "seat"]
        if not self._comes_again(condition, fields):
            return call
        if form == "candidates":  # which may be a generator
            call = f"kept if (kept := {call}).__class__ is tuple else [*kept]"
        seats = tuple(name == "seat" for name in condition._needs)
        memo = self._code.memo((condition._function, form, seats), "{}" if fields else "None")
        if not fields:
            self._line(f"if {memo} is None: {memo} = {call}")
            return memo
        key = f"({', '.join(fields)})"
        self._line(f"if {key} not in {memo}: {memo}[{key}] = {call}")
        return f"{memo}[{key}]"

    def _comes_again(self, condition: Condition, fields: Sequence[str]) -> bool:
        return self._code.uses[condition._function] > 1 or len(fields) < len(self._values())

    def _call(self, condition: Condition) -> str:
        arguments = ["table", *(self._bound[name] for name in condition._needs)]
        return f"{self._code.name(condition._function)}({', '.join(arguments)})"

    def _values(self) -> list[str]:
        return list(self._bound.values())[1:]

    def _path(self, tree: str) -> str:
        return tree + "".join(f"[{value}]" for value in self._values())

    def _line(self, line: str) -> None:
        self._code.lines.append(self._indent + line)

    def _open(self, line: str) -> None:
        self._line(line)
        self._indent += " "


class _All(_Loops):
    finding = "found.append({})"

    def _loop(self, value: str, offered: str) -> None:
        if len(self._values()) == len(self._sources) - 1:
            if not self._waiting and all(each._kind == "forbids" for each, _ in self._sets):
                self._line(f"offered = {offered}")
                self._all_at_once()
                offered = "offered"
            self._line(f"try: known = {self._path(self._code.name(self._known.actions))}")
            self._line("except KeyError: known = {}")
        super()._loop(value, offered)

    def _action(self) -> str:
        return f"known[{self._values()[-1]}]"

    def _all_at_once(self) -> None:
        """Takes a tuple that comes again and again, as from a movement rule, with no loop."""
        offers = self._code.name(self._known.offers)
        if len(self._values()) < 2:
            self._line("if offered.__class__ is tuple:")
            groups = f"{offers}[offered]"
        else:  # so deep in the loops, it is often the very tuple that came last
            last, groups = (self._code.memo((self._kind, n), "None") for n in ("last", "groups"))
            self._line(f"if offered is not {last} and offered.__class__ is tuple:")
            self._line(f" {last}, {groups} = offered, {offers}.get(offered) or {{}}")
            self._line(f"if offered is {last}:")
        meet = self._code.name(partial(self._known.meet_group, bool(self._sets)))
        group, met = self._path(groups), f"{meet}({', '.join([*self._values(), 'offered'])})"
        if barred := " | ".join(name for _, name in self._sets):
            self._line(f" try: group, values, pairs = {group}")
            self._line(f" except KeyError: group, values, pairs = {met}")
            self._line(f" if values.isdisjoint({barred}): found += group")
            self._line(" else:")
            self._line("  for value, action in pairs:")
            self._line(f"   if value not in {barred}: found.append(action)")
        else:
            self._line(f" try: found += {group}")
            self._line(f" except KeyError: found += {met}")
        self._open("else:")


class _First(_Loops):
    finding = "return ({},)"

    def _comes_again(self, condition: Condition, fields: Sequence[str]) -> bool:
        return False


class _Random(_First):
    finding = "return {}"

    def __init__(self, code: _Code, kind: type[Action]) -> None:
        super().__init__(code, kind)
        self._ends_of_loops: list[str] = []

    def write(self) -> None:
        super().write()
        self._code.lines += reversed(self._ends_of_loops)

    def _loop(self, value: str, offered: str) -> None:
        """Tries a value at random. Only one that leads to no action is struck from those left."""
        left, at = f"left_for_{value}", f"index_of_{value}"
        self._line(f"{left} = tuple({offered})")
        self._open(f"while {left}:")
        self._line(f"{value} = {left}[{at} := floor(random() * len({left}))]")
        self._ends_of_loops.append(f"{self._indent}{left} = {left}[:{at}] + {left}[{at} + 1 :]")
