"""The two ways in which players have their matches: SuperDuperGames' logs, and a turn a line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import pyramidkit as pk
from pyramidkit.logs import Log

from .replaying import Replay, at_line

_SIGN = re.compile(r"\s*(Homeworlds Online \(SDG#|1\) [^:]+: Homeworld )", re.IGNORECASE)
_TURN = re.compile(r" *(?P<number>[0-9]{1,6})\)\s+(?P<player>[^:]+):(?P<command>.*)")
_PARTICIPANT = re.compile(r"\s*([^\s,][^,]*?)\s*\(([NESW])\)", re.IGNORECASE)
# Copying from a browser may lose the tab, but no command begins with a name and a colon.
_CHAT = re.compile(r"\t\s*\S|\s*[^\s:]+:(\s|$)")

_NUMBER = re.compile(r"\s*(?:([0-9]{1,6})[.):]?\s+)?(.*)")
_SETUP = re.compile(r"(h|hom|home|homeworld)\s+[rygb][1-3]", re.IGNORECASE)
# A comma may end a name, so it parts two actions only before a verb that is written out.
_JOINT = re.compile(
    r";|,\s*(?=(?:build|trade|move|discover|attack|catastrophe|pass|end)\b)", re.IGNORECASE
)


def read_site_log(lines: Sequence[str]) -> Log | None:
    """A header, and then turns like ``12) Ann: Build G1 Ann``, with chat between them."""
    start = next((n for n, line in enumerate(lines) if _TURN.match(line)), len(lines))
    if not any(map(_SIGN.match, lines[: start + 1])):
        return None
    # Before the first turn, only its tab tells chat from the header's fields.
    greeting = next((n for n in range(start) if re.match(r"\t\S", lines[n])), start)
    header = lines[:greeting]
    number, participants = _field(header, "participants")
    with at_line(number):
        replay = Replay(names := _players(participants))
    remarks = defaultdict(list, {0: _said(lines[greeting:start])})
    for (first, turn), *rest in _turns(lines, start, names):
        heading = _TURN.match(turn)
        assert heading is not None
        with at_line(first):
            replay.begin_turn(int(heading["number"]), heading["player"].strip())
            replay.play(heading["command"])
        chat = next((n for n, (_, line) in enumerate(rest) if _CHAT.match(line)), len(rest))
        for number, command in rest[:chat]:
            with at_line(number):
                replay.play(command)
        with at_line(first):
            replay.end_turn()
        remarks[replay.match.steps] += _said(line for _, line in rest[chat:])
    number, winner = _field(header, "winner")
    with at_line(number):
        remarks[replay.match.steps] += _verdict(replay.match, names, winner) if winner else []
    return Log(replay.match.to_record(), names, {at: said for at, said in remarks.items() if said})


def _said(chat: Iterable[str]) -> list[str]:
    return [" ".join(line.split()) for line in chat if line.strip()]


def _field(header: Sequence[str], name: str) -> tuple[int, str]:
    """The number of the line that has this field, and its value."""
    for number, line in enumerate(header, 1):
        key, _, value = line.partition(":")
        if key.strip().lower() == name:
            return number, value.strip()
    return 1, ""


def _players(participants: str) -> list[str]:
    """Their names by seat: north moves first."""
    found = _PARTICIPANT.findall(participants)
    if not found:
        raise pk.BadInput("the header needs a line like: Participants: Bob (S), Ann (N)")
    if len(found) != 2:
        raise pk.BadInput(f"this is a match of {len(found)}, and Homeworlds here is for 2 players")
    return [name for name, side in sorted(found, key=lambda each: each[1].upper() != "N")]


def _turns(
    lines: Sequence[str], start: int, names: Sequence[str]
) -> Iterator[list[tuple[int, str]]]:
    """The lines of each turn with their numbers, from its heading to the end of its chat."""
    players = {name.casefold() for name in names}
    headings = {index: found for index, line in enumerate(lines) if (found := _TURN.match(line))}
    numbers = {
        index: int(found["number"])
        for index, found in headings.items()
        if found["player"].strip().casefold() in players
    }
    last_of = {number: index for index, number in numbers.items()}
    turn: list[tuple[int, str]] = []
    due, in_chat = 1, False
    for index in range(start, len(lines)):
        is_heading = index in headings
        if is_heading and in_chat:
            # Chat may have a list, or quote or suggest a turn. The site's come after an empty line.
            number = numbers.get(index, 0)
            is_due = number == due and not lines[index - 1].strip()
            is_heading = is_due or (number >= due and last_of.get(due, 0) <= index)
        if is_heading:
            if turn:
                yield turn
            turn, due, in_chat = [], due + 1, False
        in_chat = in_chat or bool(_CHAT.match(lines[index]))
        turn.append((index + 1, lines[index]))
    if turn:
        yield turn


def _verdict(match: pk.Match, names: Sequence[str], winner: str) -> list[str]:
    """The site does not write a resignation or a time-out as a turn; the log just stops."""
    if match.outcome is None:
        return [f"The log stops here, and gives the win to {winner}."]
    winners = [names[seat] for seat in match.outcome.winners]
    if winners and winner.casefold() != winners[0].casefold():
        raise pk.BadInput(f"the winner is given as {winner}, but the turns lead to {winners[0]}")
    return []


def read_turn_list(lines: Sequence[str]) -> Log | None:
    """A turn on each line, with ``;`` between its actions. It may have its number first."""
    turns = [
        (number, found[1], found[2])
        for number, line in enumerate(lines, 1)
        if (found := _NUMBER.match(line)) and found[2][:1] not in ("", "#")
    ]
    if not turns or not _SETUP.match(turns[0][2]):
        return None
    replay = Replay()
    for number, count, turn in turns:
        with at_line(number):
            replay.begin_turn(int(count) if count else None)
            for command in _JOINT.split(turn):
                replay.play(command)
            replay.end_turn()
    return Log(replay.match.to_record(), replay.names)
