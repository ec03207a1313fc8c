"""A match told as text, with what every seat sees, so that a change of rules shows in a diff.

``python -m tests.transcripts.telling`` writes a transcript for each installed game that has none.
"""

import json
import sys
from hashlib import sha256
from itertools import chain
from pathlib import Path
from random import Random

import pyramidkit as pk

FOLDER = Path(__file__).parent
SEED, LONGEST, LISTED = 11, 40, 12


def transcript(game):
    """The lines for a match of random play, with as near to three players as the game allows."""
    players = min(game.players, key=lambda count: abs(count - 3))
    match, random = pk.new_match(game, players, SEED), Random(SEED)
    lines, known, told = [f"# {game.name}, {players} players, seed {SEED}"], {}, 0
    for _ in range(LONGEST):
        lines += _news(match, known, told)
        if not match.active_seats:
            break
        told = match.steps
        seat, action = lasting(match, random)
        match.play(seat, action)
        lines += ["", f"# seat {seat}: {action}"]
    else:
        lines += _news(match, known, told)
    return lines


def lasting(match, random):
    """A random play; if there is one, a play that leaves the end more than a step away."""
    plays = _plays(match)
    plays.sort(key=lambda _: random.random())
    going_on = (play for play in plays if _after(match, play).outcome is None)
    first = next(going_on, plays[0])
    for play in chain([first], going_on):
        further = _after(match, play)
        if any(_after(further, each).outcome is None for each in _plays(further)[-1:]):
            return play
    return first


def _plays(match):
    return [(seat, each) for seat in match.active_seats for each in match.legal_actions(seat)]


def _after(match, play):
    (further := match.copy()).play(*play)
    return further


def _news(match, known, told):
    """A line for each fact that has changed, and for whom."""
    everyone, readers_of = [*range(match.players), None], {}
    for reader in everyone:
        for name, text in _facts(match, reader, told).items():
            if known.get((reader, name)) != text:
                known[reader, name] = text
                readers_of.setdefault((name, text), []).append(reader)
    for (name, text), readers in readers_of.items():
        who = ",".join("spectator" if each is None else str(each) for each in readers)
        yield f"{name} [{'all' if readers == everyone else who}] {text}"


def _facts(match, reader, told):
    view = match.view(reader).to_dict()
    facts = {f"table.{name}": value for name, value in view.pop("table").items()} | view
    if len(legal := facts["legal_actions"]) > LISTED:
        digest = sha256(json.dumps(legal).encode()).hexdigest()[:8]
        facts["legal_actions"] = [*legal[:LISTED], f"... {len(legal)} in all, {digest}"]
    steps = [step.to_dict() for step in match.history(reader, told)]
    facts["told"] = [
        [step["number"], event["code"], event["fields"]]
        for step in steps
        for event in step["events"]
    ]
    return {
        name: json.dumps(value, sort_keys=True).replace('"', "") for name, value in facts.items()
    }


if __name__ == "__main__":
    for name, game in pk.games().items():
        if not (path := FOLDER / f"{name}.txt").exists():
            path.write_text("".join(f"{line}\n" for line in transcript(game)), "utf-8")
            print(f"wrote {path}", file=sys.stderr)
