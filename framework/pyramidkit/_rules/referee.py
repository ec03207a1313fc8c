"""Reads, lists and judges the actions of one game."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from .._actions.action import Action
from .._actions.conditions import Condition
from .._actions.words import TYPOGRAPHY
from .._basics.errors import BadInput, IllegalAction, either, quoted
from .._timing.arbiter import Arbiter
from .endings import Ending
from .judging import Judges
from .listing import Lister, compile_lister, is_last_resort

LONGEST_ACTION = 200


class Referee:
    """Everything that is derived from a game's actions and endings."""

    def __init__(
        self, actions: Sequence[type[Action]], endings: Sequence[Ending], timing: Arbiter
    ) -> None:
        self.conditions: dict[type[Action], Sequence[Condition]] = {
            **{kind: kind._conditions for kind in timing.actions},
            **{kind: (*timing.conditions, *kind._conditions) for kind in actions},
        }
        self.judges = lru_cache(maxsize=64)(partial(Judges, endings, self.conditions))
        self._ordinary = [kind for kind in self.conditions if not is_last_resort(kind)]
        self._listers: dict[tuple[tuple[type[Action], ...], bool], Lister] = {}
        self.legal = self.lister((), first=False)

    def lister(self, kinds: tuple[type[Action], ...], *, first: bool) -> Lister:
        if (kinds, first) not in self._listers:
            lister = compile_lister(kinds or tuple(self.conditions), self.conditions, first=first)
            self._listers[kinds, first] = lister
        return self._listers[kinds, first]

    def readings(self, text: str) -> list[Action]:
        """The actions that the text could mean: at least one, or IllegalAction is raised."""
        if not isinstance(text, str):
            raise IllegalAction(f"notation is text, not {quoted(text)}", "unreadable")
        if len(text) > LONGEST_ACTION:
            message = f"an action has at most {LONGEST_ACTION} characters"
            raise IllegalAction(message, "unreadable")
        text = " ".join(text.translate(TYPOGRAPHY).split())
        fault = None
        for loosely in (False, True):
            found = []
            for kind in self.conditions:
                try:
                    if (values := kind._notation.read(text, loosely=loosely)) is not None:
                        found.append(kind(*values))
                except BadInput as error:
                    fault = fault or str(error)
            if found:
                return found
        message = f"cannot read {quoted(text)}: {fault or self._advice(text)}"
        raise IllegalAction(message, "unreadable")

    def refusal(self, table: Any, seat: int, action: Action) -> IllegalAction | None:
        """Why the conditions do not allow the action; None if they do."""
        if (conditions := self.conditions.get(type(action))) is None:
            return IllegalAction(f"{quoted(action)} is not an action of this game", "unreadable")
        known = {"seat": seat, **vars(action)}
        for each in conditions:
            if not self._holds(each, table, known):
                words = known | action._notation.spelled(known)
                return IllegalAction(each.refusal.format_map(words), each.rule)
        return None

    def _holds(self, condition: Condition, table: Any, known: dict[str, Any]) -> bool:
        if condition._kind == "suggests":
            return True
        if condition._kind == "last resort":
            return not self._ordinary or not table.can(known["seat"], *self._ordinary)
        answer = condition._function(table, *[known[name] for name in condition._needs])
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
