"""A match as plain data that the page keeps. Unlike a record, it can begin at an example."""

from collections.abc import Iterator, Mapping
from typing import Any

import pyramidkit as pk

Step = dict[str, Any]
"""``at`` a time: a ``seat``'s ``action``, its resignation with ``play_on``, or only the time."""


def opening(game: pk.Game, examples: Mapping[str, str], journal: Mapping[str, Any]) -> pk.Match:
    if (key := journal.get("example")) is None:
        return pk.new_match(game, journal["players"], journal["seed"], journal["options"] or None)
    if key not in examples:
        raise pk.BadInput("these rules no longer have that example")
    from pyramidkit import rulebook  # which is slow to load

    return rulebook.position(game, examples[key])


def take(match: pk.Match, step: Step) -> None:
    match.advance(step["at"])
    if "action" in step:
        match.play(step["seat"], step["action"])
    elif "play_on" in step:
        (match.leave if step["play_on"] else match.resign)(step["seat"])


def replaying(
    game: pk.Game, examples: Mapping[str, str], journal: Mapping[str, Any]
) -> Iterator[pk.Match]:
    """One and the same match: at its start, and after each step."""
    yield (match := opening(game, examples, journal))
    for step in journal["steps"]:
        take(match, step)
        yield match
