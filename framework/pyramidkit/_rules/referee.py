"""Reads, lists and judges the actions of one game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from .._actions.action import Action
from .._actions.conditions import Condition
from .._actions.words import TYPOGRAPHY, Several, Spelled
from .._basics.errors import BadInput, IllegalAction, either, quoted
from .endings import Ending
from .judging import Judges
from .listing import Conditions, Lister, Picker, compile_lister, is_last_resort, sources_of
from .sampling import any_kind_picker

LONGEST_ACTION = 200
ASKING = ("answer-first", "not-asked")
"""The rules that hold an answer to its question."""
_JOINT = re.compile(r";|,\s*(\w+)")


class Referee:
    """Everything that is derived from a game's actions and endings."""

    def __init__(self, conditions: Conditions, endings: Sequence[Ending]) -> None:
        self.conditions = conditions
        self._judges_for = lru_cache(maxsize=64)(partial(Judges, endings, conditions))
        self._latest: tuple[object, Any] = None, None

        # Each is for some kinds of action, or with none for all.
        self.lister = cache(partial(self._lister, first=False))
        self.finder = cache(partial(self._lister, first=True))
        self.legal = self.lister(())
        self._read = lru_cache(maxsize=2000)(self._readings)

    def judges(self, options: object) -> Judges:
        """The endings that apply with some options, which are most often the last ones again."""
        if (latest := self._latest)[0] is not options:
            latest = self._latest = options, self._judges_for(options)
        judges: Judges = latest[1]
        return judges

    def _lister(self, kinds: tuple[type[Action], ...], *, first: bool) -> Lister:
        # A rule that names kinds wants to know what could be done, before it asks a seat.
        named = {k: [c for c in self.conditions[k] if c.rule not in ASKING] for k in kinds}
        return compile_lister(named or self.conditions, first=first)

    @cached_property
    def find(self) -> Lister:
        return self.finder(())

    @cached_property
    def picker(self) -> Picker:
        return any_kind_picker(self.conditions)

    def readings(self, text: str) -> Sequence[Action]:
        """The actions that the text could mean: at least one, or IllegalAction is raised."""
        if not isinstance(text, str):
            raise IllegalAction(f"notation is text, not {quoted(text)}", "unreadable")
        if len(text) > LONGEST_ACTION:
            message = f"an action has at most {LONGEST_ACTION} characters"
            raise IllegalAction(message, "unreadable")
        return self._read(text)

    def _readings(self, text: str) -> Sequence[Action]:
        text = " ".join(text.translate(TYPOGRAPHY).split())
        fault = None
        for loosely in (False, True):
            found = []
            for kind in self.conditions:
                try:
                    if (values := kind._notation.read(text, loosely=loosely)) is not None:
                        found.append(kind._made_of(kind._with_default(values)))
                except BadInput as error:
                    fault = fault or str(error)
            if found:
                return found
        message = f"cannot read {quoted(text)}: {fault or self._advice(text)}"
        raise IllegalAction(message, "unreadable")

    def first_of_several(self, text: str) -> Action | None:
        """The action with which a text begins, if ``;`` or a comma joins another to it.

        A notation that ends in ``...`` would drop the second, or take it into a name.
        """
        for joint in _JOINT.finditer(text[:LONGEST_ACTION]):
            with suppress(IllegalAction):
                first = self.readings(text[: joint.start()])[0]
                verbs = {verb for kind in self.conditions for verb in kind._notation.verbs}
                if first._notation.open_ended and (joint[1] is None or joint[1].lower() in verbs):
                    return first
        return None

    def checked(self, table: Any, seat: int, action: Action) -> Action | IllegalAction:
        """The action, spelled as the game spells it; or why the conditions do not allow it."""
        if type(action) not in self.conditions:
            return IllegalAction(f"{quoted(action)} is not an action of this game", "unreadable")
        known = {"seat": seat, **vars(action)}
        if (unmet := self.first_unmet(table, type(action), known)) is not None:
            words = known | action._notation.spelled(known)
            return IllegalAction(unmet.refusal.format_map(words), unmet.rule)
        return action._made_of(known)

    def first_unmet(
        self, table: Any, kind: type[Action], known: dict[str, Any]
    ) -> Condition | None:
        """The first condition that these fields fail. On the way, their spelling is put right."""
        conditions = self.conditions[kind]
        sources = sources_of(conditions)
        for each in conditions:
            name = each._field or ""
            if sources.get(name) is each and isinstance(
                word := kind._notation.words[name], Spelled | Several
            ):
                known[name] = word.as_offered(known[name], each._given(table, known))
            if not self.holds(each, table, known):
                return each
        return None

    def holds(self, condition: Condition, table: Any, known: dict[str, Any]) -> bool:
        if condition._kind == "suggests":
            return True
        if condition._kind == "last resort":
            found = self.find(table, known["seat"])
            return all(is_last_resort(self.conditions[type(each)]) for each in found)
        answer = condition._given(table, known)
        if condition._field is None:
            return bool(answer)
        return (known[condition._field] in answer) == (condition._kind == "offers")

    def _advice(self, text: str) -> str:
        import difflib

        verbs = {verb: kind for kind in self.conditions for verb in kind._notation.verbs}
        word = text.partition(" ")[0].lower()
        if nearest := difflib.get_close_matches(word, verbs, n=1):
            usage = verbs[nearest[0]].usage()
            return f"write {usage}" if word in verbs else f"did you mean {usage}?"
        return f"write {either(dict.fromkeys(kind.usage() for kind in self.conditions))}"
