"""The report as JSON-ready data. The table and the page are made from this alone."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import pyramidkit as pk

from ._crashes import message_of, reproduction
from ._plan import Plan
from ._statistics import rate, summary
from ._tally import Tally

Report = dict[str, Any]


def report_of(plan: Plan, tallies: Sequence[Tally], *, interrupted: bool) -> Report:
    """The figures for all the matches together, and under ``compared`` for each setting."""
    game, players, whole = plan.game, len(plan.seats), sum(tallies, Tally())
    compared = [
        {"options": setting} | _figures(game, players, tally)
        for setting, tally in zip(plan.settings, tallies, strict=True)
        if setting
    ]
    return {
        "game": game.name,
        "title": game.title,
        "cooperative": game.cooperative,
        "seats": list(plan.seats),
        "iterations": plan.iterations,
        "max_steps": plan.max_steps,
        "seed": plan.seed,
        "options": plan.options,
        "interrupted": interrupted,
        **_figures(game, players, whole),
        "compared": compared,
        "crashes": _crashes(game, whole),
    }


def _figures(game: pk.Game, players: int, tally: Tally) -> Report:
    finished, seats = tally.endings.total(), range(players)
    reasons = dict.fromkeys([*(ending.reason for ending in game.endings), *sorted(tally.endings)])
    actions = [
        {"name": kind.__name__, "usage": kind.usage()}
        | {"legal": tally.legal[place], "played": tally.played[place]}
        for place, kind in enumerate(game.actions)
    ]
    scores = [
        summary(Counter({score: n for (whose, score), n in tally.scores.items() if whose == seat}))
        for seat in seats
    ]
    return {
        "matches": tally.matches,
        "finished": finished,
        "unfinished": tally.unfinished,
        "crashed": sum(crash.count for crash in tally.crashes.values()),
        "wins": [tally.wins[seat] for seat in seats],
        "draws": tally.draws,
        "all_lost": tally.all_lost,
        "endings": {reason: tally.endings[reason] for reason in reasons},
        "rates": {
            "wins": [rate(tally.wins[seat], finished) for seat in seats],
            "draws": rate(tally.draws, finished),
            "all_lost": rate(tally.all_lost, finished),
            "endings": {reason: rate(tally.endings[reason], finished) for reason in reasons},
        },
        "scores": scores if tally.scores else None,
        "length": summary(tally.lengths),
        "seconds": summary(tally.seconds),
        "branching": summary(tally.branching, independent=False),
        "actions": actions,
        "unused_actions": [action["name"] for action in actions if not action["played"]],
    }


def _crashes(game: pk.Game, tally: Tally) -> list[Report]:
    found = []
    for place, crash in sorted(tally.crashes.items(), key=lambda each: (each[1].number, each[0])):
        again = reproduction(game, crash.record, place)
        found.append(
            {
                "message": message_of(again.error) if again else crash.message,
                "count": crash.count,
                "reproduced": again is not None,
                "seat": again and again.seat,
                "record": again.record if again else crash.record,
            }
        )
    return found
