"""The parts of a state that come from the match. Whoever holds the table adds who sits there."""

from collections.abc import Callable, Sequence
from typing import Any

import pyramidkit as pk

from .sights import Sight, history


def state(game: pk.Game, sight: Sight) -> dict[str, Any]:
    view, halt = sight.view, sight.halt
    legal = halt.actions if halt else view["legal_actions"]
    return {
        "game": game.name,
        "title": game.title,
        "view": view,
        "active_seats": list(halt.active_seats) if halt else view["active_seats"],
        "legal_actions": [{"text": text} for text in legal],
        "outcome": view["outcome"],
    }


def frame(
    moments: Sequence[pk.Match],
    number: int,
    seat: int | None,
    names_at: Callable[[int], Sequence[str]],
) -> tuple[dict[str, Any], Sight]:
    """One moment of a finished match, and the sight from which to draw it."""
    moment, since = moments[number].copy(), moments[number - 1].steps if number else 0
    sight = Sight(moment.view(seat), names_at(max(moment.steps - 1, 0)), has_choices=False)
    steps = history(moment, seat, since, names_at)
    return {"frame": number, "frames": len(moments), "view": sight.view, "history": steps}, sight
