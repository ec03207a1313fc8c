"""What a served table has to say that is not in its scene: clocks, and seats changing hands."""

from math import ceil

from pyramidkit_api.client import State

_CHANGES = {
    "left": "{name} gave up seat {seat}.",
    "removed": "{by} took seat {seat} from {name}.",
    "taken": "{name} took over seat {seat}.",
}


def clocks(state: State, passed: float) -> str:
    """Each person's time, some seconds after the state came."""
    if state["status"] != "playing" or (now := state.get("now")) is None:
        return ""
    times = []
    for seat in state["seats"]:
        left = seat["deadline"] - now - passed if seat["deadline"] else seat["seconds_left"]
        if left is not None and seat["seat"] not in state["view"].get("out", ()):
            times.append(f"{seat['name']} {_time(left)}")
    return f"Time left: {', '.join(times)}." if times else ""


def seat_changes(state: State) -> str:
    """The latest two in this match, which is one seat opened and taken again."""
    changes = [each for each in state.get("seat_changes", ()) if each["match"] == state["match"]]
    maker = {"by": "The table's maker"}
    return " ".join(_CHANGES[each["what"]].format_map({**maker, **each}) for each in changes[-2:])


def take_back(state: State) -> str:
    if asked := state.get("take_back"):
        if asked["declined"]:
            return "The move stands."
        advice = " Type agree or decline." * (state["seat"] in asked["waiting_for"])
        return f"{state['seats'][asked['seat']]['name']} asks to take a move back.{advice}"
    just_now = {"match": state["match"] - 1, "steps": state["view"]["steps"]}
    return "A move was taken back." * (just_now in state.get("taken_back", ()))


def _time(seconds: float) -> str:
    minutes, seconds = divmod(max(ceil(seconds), 0), 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 24:
        return f"{hours // 24} d {hours % 24} h"
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
