"""The commands and their arguments. Each imports its work only when it runs."""

from pathlib import Path

import click

import pyramidkit as pk
from pyramidkit.cli import find_game, printable

_FILE = click.Path(path_type=Path, readable=False)
_COUNT = click.IntRange(1)
_option = click.option(
    "-o", "--option", "settings", multiple=True, metavar="KEY=VALUE", help="Set a game's option."
)
_seats = click.option(
    "--seats",
    metavar="WHO,WHO",
    help="A word for each seat: human, bot, easy, normal, hard, or another bot's name.",
)
_seed = click.option("--seed", type=int, metavar="N", help="Fix the deal and the dice.")
_players = click.option("--players", type=int, metavar="N", help="How many play.")


@click.command()
@click.option("--players", type=_COUNT, metavar="N", help="Only games that so many can play.")
@click.option("--colors", type=_COUNT, metavar="N", help="Only those that need no more colors.")
@click.option("--trios", type=_COUNT, metavar="N", help="Nor more trios of each color.")
@click.option("--minutes", type=_COUNT, metavar="N", help="Nor more time.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON, with facts and options.")
def games(as_json: bool, **table: int | None) -> None:
    """List the games, or those that suit your table, and any plugin that failed."""
    import shutil

    from ._listing import game_data, game_lines

    found = [game for game in pk.games().values() if game.facts.fit(**table)]
    failures = pk.installed().failures
    if as_json:
        import json

        broken = [{"package": each.package, "reason": each.reason} for each in failures]
        click.echo(json.dumps({"games": list(map(game_data, found)), "failures": broken}, indent=2))
        return
    lines = game_lines(found, shutil.get_terminal_size().columns) or ["No game fits."]
    if failures:
        lines += ["", "Could not be loaded:", *(f"  {failure}" for failure in failures)]
    click.echo(printable("\n".join(lines)))


@click.command()
@click.argument("game")
def rules(game: str) -> None:
    """Print the rules of a game."""
    from pyramidkit import rulebook

    from ._prose import prose
    from ._terminal import Terminal

    terminal = Terminal()
    terminal.say(*prose(rulebook.markdown(find_game(game)), terminal.width))


@click.command()
@click.argument("game", required=False)
@_seats
@_players
@_seed
@_option
@click.option("--names", metavar="NAME,NAME", help="What the people at this keyboard are called.")
@click.option("--record", type=_FILE, metavar="FILE", help="Save the match here, however it ends.")
@click.option("--resume", type=_FILE, metavar="FILE", help="Go on with a saved match.")
def play(
    game: str | None,
    seats: str | None,
    players: int | None,
    seed: int | None,
    settings: tuple[str, ...],
    names: str | None,
    record: Path | None,
    resume: Path | None,
) -> None:
    """Play a game. If you name none, there is a menu.

    GAME is an installed game, or a .py file that describes one. You take the first seat and
    bots the others, unless --seats says otherwise. Piped input is read one action a line.
    """
    from . import _play
    from ._terminal import Terminal

    terminal = Terminal()
    if resume is None:
        match, who = _play.start(terminal, game, seats, players, seed, settings)
    elif settings or seed is not None or players is not None:
        raise click.UsageError("a resumed match keeps its players, seed and options")
    else:
        match, who = _play.resume(resume, game, seats)
    _play.play(terminal, match, who, record=record, resumed=resume, name=game, people=names)


@click.command()
@click.argument("file", type=_FILE, required=False, metavar="FILE")
@click.option("--at", type=click.IntRange(0), metavar="N", help="Stop after this many moves.")
@click.option("--seat", type=int, metavar="N", help="Show what this seat saw, secrets too.")
@click.option("--step", is_flag=True, help="Step through it with the arrow keys.")
@click.option(
    "--svg",
    is_flag=False,
    flag_value="-",
    metavar="[OUT]",
    help="Draw the table as SVG, to a file or to standard output.",
)
@click.option("--game", metavar="FILE.py", help="The game, if it is not installed.")
def replay(
    file: Path | None,
    at: int | None,
    seat: int | None,
    step: bool,
    svg: str | None,
    game: str | None,
) -> None:
    """Check a record, or a log that a game reads, and show its moves and how it ended."""
    from . import _replay

    if file is None:
        if svg in (None, "-"):
            raise click.UsageError("name the record's file")
        file, svg = Path(svg), "-"  # replay --svg FILE
    _replay.replay(file, game, at, seat, svg, step)


@click.command()
@click.argument("url", required=False)
@click.option("--name", help="What the others see you as.")
@click.option("--seat", type=click.IntRange(0), metavar="N", help="Ask for this seat.")
@click.option("--watch", is_flag=True, help="Take no seat.")
@click.option("--new", "game", metavar="GAME", help="Make a table first, and show its link.")
@_seats
@_players
@_seed
@_option
def join(
    url: str | None,
    name: str | None,
    seat: int | None,
    watch: bool,
    game: str | None,
    seats: str | None,
    players: int | None,
    seed: int | None,
    settings: tuple[str, ...],
) -> None:
    """Play at a served table. Run it again to get back to your seat.

    URL is the table's link. With --new it is the server's address instead, by default that of
    'pyramidkit serve' on this machine, and the options after --new describe the table.
    """
    from . import _join

    if game is None and url is None:
        raise click.UsageError("give a table's link, or make a table with --new GAME")
    if game is None and (settings or (seats, players, seed) != (None, None, None)):
        raise click.UsageError("--seats, --players, --seed and --option go with --new GAME")
    if watch and (name, seat) != (None, None):
        raise click.UsageError("someone who watches has no --name or --seat")
    order = None if game is None else _join.read_order(game, seats, players, seed, settings)
    _join.join(url or "http://127.0.0.1:8000", order, _join.Wish(name, seat, watch))
