"""The actions that listing has met, kept where a loop over their fields finds them at once."""

from typing import Any

from .._actions.action import Action

# Players may choose names, so the actions of one kind are forgotten when there are this many.
_MOST_KNOWN = 20_000


class Known:
    """The actions of one kind, in nested dicts with a level for each field."""

    def __init__(self, kind: type[Action], fields: tuple[str, ...]) -> None:
        self.actions: dict[Any, Any] = {}  # actions[origin][target]
        self.groups: dict[Any, Any] = {}  # groups[origin][targets]
        self._kind, self._fields, self._count = kind, fields, 0

    def meet(self, *values: Any) -> Action:
        """The action with these values of its fields."""
        action = self._branch(self.actions, values[:-1]).get(values[-1])
        if action is None:
            action = self._kind._made_of(dict(zip(self._fields, values, strict=True)))
            self._keep(self.actions, values, action)
        return action

    def meet_group(self, *values: Any) -> tuple[frozenset[Any], list[Action], list[Any]]:
        """For a tuple of values of the last field: a set of them, their actions, and both."""
        *firsts, lasts = values
        try:
            actions = list(map(self._branch(self.actions, firsts).__getitem__, lasts))
        except KeyError:
            actions = [self.meet(*firsts, last) for last in lasts]
        group = frozenset(lasts), actions, list(zip(lasts, actions, strict=True))
        self._keep(self.groups, values, group)
        return group

    def _keep(self, tree: dict[Any, Any], keys: tuple[Any, ...], item: object) -> None:
        self._count += 1
        if self._count > _MOST_KNOWN:
            self.actions.clear()
            self.groups.clear()
            self._count = 0
        self._branch(tree, keys[:-1])[keys[-1]] = item

    @staticmethod
    def _branch(tree: dict[Any, Any], keys: Any) -> dict[Any, Any]:
        for key in keys:
            tree = tree.setdefault(key, {})
        return tree
