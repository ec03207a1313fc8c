"""``pyramidkit play``: from the command line to a local table, and on to a saved record."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pyramidkit as pk
from pyramidkit.cli import command_line, find_game, read_options, read_seats
from pyramidkit.logs import read_log

from . import _menu
from ._backends.live import LiveBackend
from ._backends.local import HUMAN, LocalBackend
from ._backends.simulated import SimulatedBackend
from ._sitting import run, sit
from ._terminal import Terminal


def start(
    terminal: Terminal,
    name: str | None,
    seats: str | None,
    players: int | None,
    seed: int | None,
    settings: Sequence[str],
) -> tuple[pk.Match, list[str]]:
    """A new match and who plays it. Without a game's name, ask."""
    game = _menu.ask_game(terminal) if name is None else find_game(name)
    options = read_options(game, settings)
    if seats is not None:
        who = read_seats(game, seats)
        if players not in (None, len(who)):
            raise pk.BadInput(f"--seats names {len(who)} seats, but --players says {players}")
        return pk.new_match(game, len(who), seed, options), who
    asking = name is None and terminal.attended
    if asking and players is None:
        players = _menu.ask_players(terminal, game)
    match = pk.new_match(game, players, seed, options)
    others = _menu.ask_others(terminal, game) if asking and match.players > 1 else "default"
    return match, [HUMAN, *[others] * (match.players - 1)]


def resume(path: Path, name: str | None, seats: str | None) -> tuple[pk.Match, list[str]]:
    """The match in a record, and who plays it from here on."""
    match = pk.load_match(read_log(path).record, None if name is None else find_game(name))
    if seats is None:
        return match, [HUMAN, *["default"] * (match.players - 1)]
    who = read_seats(match.game, seats)
    if len(who) != match.players:
        raise pk.BadInput(f"{path} is a match of {match.players}, but --seats names {len(who)}")
    return match, who


def play(
    terminal: Terminal,
    match: pk.Match,
    seats: list[str],
    *,
    record: Path | None,
    resumed: Path | None,
    name: str | None,
    people: str | None,
) -> None:
    game = match.game
    if seats.count(HUMAN) > 1 and game.timing.real_time and game.has_secrets:
        raise pk.BadInput(
            f"in {game.title} two people cannot share one screen, as each has secrets and all "
            "play at once. Run 'pyramidkit serve', and each joins from a browser or a terminal "
            f"of their own; 'pyramidkit join --new {game.name}' makes the table."
        )
    live = terminal.live and HUMAN in seats
    backend = (
        LiveBackend(match, seats, rematches=not record) if live else SimulatedBackend(match, seats)
    )
    backend.saved_as = record or resumed
    if people is not None:
        backend.name_people(people.split(","))
    if isinstance(backend, LiveBackend):
        backend.record_to = record
    if record:  # now, so that nobody plays for an hour before finding that it cannot be done
        pk.write_record(match.to_record(), record)
    kept = match.to_record()["steps"]
    try:
        run(sit(backend, terminal, live=live))
    finally:
        now = backend.match.to_record()
        unsaved = now["steps"] not in (kept, backend.saved_steps)
        if record or (live and unsaved and not backend.match.outcome):
            _keep(terminal, backend, record, name)


def _keep(terminal: Terminal, backend: LocalBackend, path: Path | None, name: str | None) -> None:
    """Save the match where it was asked for, or else in a place of our own, and say where."""
    record = backend.match.to_record()
    try:
        pk.write_record(record, path := path or _spare_place(backend.game))
    except pk.BadRecord as error:
        pk.write_record(record, path := _spare_place(backend.game))
        raise pk.BadRecord(f"{error}; the match is in {path} instead", error.code) from None
    if backend.match.outcome:
        terminal.say(f"Saved in {path}.")
        return
    seats = ",".join("bot" if who == "default" else who for who in backend.seats)
    draft = [name] if name and name.endswith(".py") else []
    command = [
        "pyramidkit",
        "play",
        *draft,
        "--resume",
        str(path),
        "--seats",
        seats,
    ]
    terminal.say("The match is unfinished, and saved. To go on:", f"  {command_line(*command)}")


def _spare_place(game: pk.Game) -> Path:
    from platformdirs import user_state_path

    folder = user_state_path("pyramidkit")
    with suppress(OSError):  # writing there will fail too, and say why
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{game.name}.json"
