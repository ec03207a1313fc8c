"""Answers the page's calls, in JSON, with the states that a server would send."""

import json
from collections.abc import Mapping
from typing import Any

import pyramidkit as pk
from _pyramidkit_showing import states
from _pyramidkit_showing.sights import Halt, Sight, history

from .journal import replaying
from .table import Table

_SCENE_FORMAT = 2
Data = dict[str, Any]

# The rest of a state, and of each seat in it, which only a server has any use for.
_NO_SERVER: Data = {
    **dict.fromkeys(("maker", "serious", "spectators"), False),
    **dict.fromkeys(("clock", "now", "fixed_by", "take_back")),
    **dict.fromkeys(("fixed", "seat_changes", "taken_back"), ()),
    "link": "",
}
_NO_SERVER_SEAT: Data = {
    **dict.fromkeys(("away", "maker"), False),
    **dict.fromkeys(("seconds_left", "deadline", "kept_for")),
    "connected": True,
}


def load(source: str) -> pk.Game:
    return pk.load_game(source) if source.endswith(".py") else pk.installed().game(source)


class Calls:
    _table: Table

    def __init__(self, source: str, examples: Mapping[str, str]) -> None:
        self._game, self._examples = load(source), examples
        self._shown: object = None  # all that the last state depended on
        self._told: tuple[object, int] = None, 0  # whose history the page has, and how much
        self._moments: tuple[object, list[pk.Match]] = None, []

    def answer(self, text: str) -> str:
        """The call's ``result`` or its ``problem``; and the table, if the page has to hear."""
        call, reply = json.loads(text), Data()
        try:
            reply["result"] = self._do(call)
        except pk.PyramidKitError as error:
            status = 422 if isinstance(error, pk.IllegalAction) else 409
            reply["problem"] = {"code": error.code, "detail": str(error), "status": status}
        if "width" in call:
            reply["wait"] = self._table.wait(call["now"])
            reply |= self._news(call["now"], call["width"])
        return json.dumps(reply)

    def _do(self, call: Data) -> Any:
        match call:
            case {"do": "start", "setup": setup}:
                self._table = Table.new(self._game, self._examples, **setup)
            case {"do": "resume", "saved": saved}:
                self._table = Table(self._game, self._examples, saved)
            case {"do": "watch"}:
                self._shown, self._told = None, (None, 0)
            case {"do": "tick", "now": now}:
                self._table.tick(now)
            case {"do": "play", "when": when, "seat": seat, "action": action}:
                self._table.play(when, seat, action, call.get("careful", False))
            case {"do": "pause"}:
                self._table.pause()
            case {"do": "hand-over"}:
                self._table.hand_over()
            case {"do": "resignation", "seat": seat, "play_on": play_on}:
                self._table.resign(seat, play_on)
            case {"do": "rematch", "options": options}:
                self._table.rematch(options)
            case {"do": "hint", "seat": seat}:
                return {"action": self._table.hint(seat)}
            case {"do": "why-not", "seat": seat, "picks": picks}:
                table = self._table
                refusal = table.match.why_not(table.seat(seat), picks, table.names)
                return {"rule": refusal and refusal.code, "reason": refusal and str(refusal)}
            case {"do": "frame", "match": match, "number": number, "width": width}:
                return self._frame(match, number, width)
            case {"do": "record"} if record := self._record():
                return record
            case {"do": "resize"}:
                pass
            case _:
                raise pk.BadInput("that cannot be done at this table")
        return None

    def _news(self, now: float, width: int) -> Data:
        table = self._table
        reader = table, len(table.saved["matches"]), table.viewer
        shown = reader, table.match.steps, table.awaited, table.paused, table.problem, width
        if shown == self._shown:
            return {}
        since = self._told[1] if self._told[0] == reader else 0
        state = _state(table, now, width, since)
        self._shown, self._told = shown, (reader, table.match.steps)
        record = self._record()
        return {"state": state, "saved": table.saved, "awaited": table.awaited, "record": record}

    def _record(self) -> Data | None:
        """Only of a match that is over, and that began at the beginning."""
        table = self._table
        has_one = table.match.outcome and table.saved["matches"][-1]["example"] is None
        return table.match.to_record() if has_one else None

    def _frame(self, match: int, number: int, width: int) -> Data:
        table = self._table
        journal = table.saved["matches"][match - 1]
        if self._moments[0] != (table, match):
            moments = [each.copy() for each in replaying(table.game, table.examples, journal)]
            self._moments = (table, match), moments
        frame, sight = states.frame(self._moments[1], number, table.viewer, lambda _: table.names)
        return frame | _drawn(sight, width)


def _state(table: Table, now: float, width: int, since: int) -> Data:
    match, seat = table.match, table.viewer
    halt = Halt("Paused. Ready to go on?", (*table.people,), ("ready",))
    sight = Sight(match.view(seat), table.names, halt if table.paused else None)
    winners = [each["winners"] for each in table.saved["matches"] if each["winners"] is not None]
    deadline = None if table.paused or match.outcome else match.deadline
    return {
        **states.state(table.game, sight),
        **_drawn(sight, width),
        "history": history(match, seat, since, lambda _: table.names),
        "real_time": table.real_time,
        "status": "over" if match.outcome else "paused" if table.paused else "playing",
        "match": len(table.saved["matches"]),
        "seat": seat,
        "seats": [_seat(table, number, winners) for number in range(match.players)],
        "finished": len(winners),
        "problem": table.problem,
        "due_in": None if deadline is None else max(deadline - table.time(now), 0),
        **_NO_SERVER,
    }


def _seat(table: Table, number: int, winners: list[list[int]]) -> Data:
    is_person = number in table.people
    return {
        "seat": number,
        "name": table.names[number],
        "kind": "human" if is_person else "bot",
        "ready": not (is_person and table.paused),
        "wins": sum(number in each for each in winners),
        **_NO_SERVER_SEAT,
    }


def _drawn(sight: Sight, width: int) -> Data:
    return {"scene": sight.scene(_SCENE_FORMAT, with_areas=False), "svg": sight.svg(width)}
