"""The actions that listing has met, kept where a loop over their fields finds them at once."""

from typing import Any

from .._actions.action import Action

# Players may choose names, so the actions of one kind are forgotten when there are this many.
_MOST_KNOWN = 20_000


class Known:
    """The actions of one kind, in nested dicts with a level for each field."""

    def __init__(self, kind: type[Action], fields: tuple[str, ...]) -> None:
        self.actions: dict[Any, Any] = {}  # actions[origin][target]
        self.offers: dict[Any, Any] = {}  # offers[targets][origin], with an action for each target
        self._kind, self._fields = kind, fields
        self._actions_met = self._groups_met = 0

    def meet(self, *values: Any) -> Action:
        """The action with these values of its fields."""
        action = self._branch(self.actions, values[:-1]).get(values[-1])
        if action is None:
            action = self._kind._made_of(dict(zip(self._fields, values, strict=True)))
            self._actions_met += 1
            if self._actions_met > _MOST_KNOWN:
                self.actions.clear()
                self._actions_met = 0
            self._branch(self.actions, values[:-1])[values[-1]] = action
        return action

    def meet_group(self, to_sift: bool, *values: Any) -> Any:
        """The actions for a tuple of values of the last field.

        If they are to be sifted, then with a set of those values, and with each beside its own.
        """
        *firsts, lasts = values
        try:
            group: Any = list(map(self._branch(self.actions, firsts).__getitem__, lasts))
        except KeyError:
            group = [self.meet(*firsts, last) for last in lasts]
        if to_sift:
            group = group, frozenset(lasts), list(zip(lasts, group, strict=True))
        self._groups_met += 1
        if self._groups_met > _MOST_KNOWN:
            self.offers.clear()
            self._groups_met = 0
        *path, end = lasts, *firsts
        self._branch(self.offers, path)[end] = group
        return group

    @staticmethod
    def _branch(tree: dict[Any, Any], keys: Any) -> dict[Any, Any]:
        for key in keys:
            tree = tree.setdefault(key, {})
        return tree
