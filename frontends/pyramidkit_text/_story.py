"""The steps of a match, as the lines of its story."""

from collections.abc import Sequence
from typing import Any

import pyramidkit as pk
from pyramidkit.logs import Log
from pyramidkit.scene import Scene

from ._names import Names


def told(steps: Sequence[dict[str, Any]], scene: Scene) -> list[list[str]]:
    """The lines of each step, from what :meth:`pyramidkit.Happening.to_dict` gives."""
    if not steps:
        return []
    names = Names(scene, (_action(event) for step in steps for event in step["events"]))
    return [[_line(event, names) for event in step["events"]] for step in steps]


def names_in(log: Log) -> Sequence[str]:
    return log.names or [f"Player {seat + 1}" for seat in range(log.record["players"])]


def told_with_remarks(steps: Sequence[pk.Happening], scene: Scene, log: Log) -> list[list[str]]:
    """The lines of each step, with what was said after it."""
    names = [player.name for player in scene.players]
    stories = told([step.to_dict(names) for step in steps], scene)
    return [
        [*lines, *(f"  | {remark}" for remark in log.remarks.get(step.number + 1, ()))]
        for step, lines in zip(steps, stories, strict=True)
    ]


def _action(event: dict[str, Any]) -> str:
    return str(event["fields"].get("action", "")) if event["code"] == "acted" else ""


def _line(event: dict[str, Any], names: Names) -> str:
    text: str = event["text"]
    if not (action := _action(event)):
        return text
    if text.endswith(f": {action}"):  # it has no words
        return text.removesuffix(action) + names.written(action)
    return names.caption(text, action)
