"""The command and its flags. It is loaded at every start, so the work is imported late."""

from pathlib import Path
from typing import Any

import click

USUAL_MATCHES = 200
USUAL_SECONDS = 30
USUAL_ITERATIONS = 30
USUAL_PATIENCE = 600

_COUNT = click.IntRange(min=1, max=10**9)


@click.command()
@click.argument("game")
@click.option(
    "--matches",
    type=_COUNT,
    metavar="N",
    help=f"How many to play, for each setting compared. By default {USUAL_MATCHES}; without "
    f"--seed, no more than start within {USUAL_SECONDS} seconds.",
)
@click.option("--seats", metavar="BOT,BOT...", help="A bot for each seat, or one for them all.")
@click.option("--players", type=int, metavar="N", help="How many seats there are.")
@click.option("--seed", type=int, metavar="N", help="Gives the same report every time.")
@click.option("--option", multiple=True, metavar="KEY=VALUE", help="Set an option of the game.")
@click.option(
    "--compare",
    multiple=True,
    metavar="KEY[=A,B...]",
    help="Put these values of an option side by side; by default, all that it has.",
)
@click.option(
    "--iterations",
    type=_COUNT,
    default=USUAL_ITERATIONS,
    show_default=True,
    metavar="N",
    help="How far a bot searches for each action.",
)
@click.option(
    "--max-steps",
    type=_COUNT,
    default=20_000,
    show_default=True,
    metavar="N",
    help="Give up on a match after so many steps.",
)
@click.option(
    "--patience",
    type=click.FloatRange(min=0, min_open=True),
    metavar="SECONDS",
    help=f"Give up when no match has ended for so long; by default {USUAL_PATIENCE}, and more "
    "with more --iterations. Not with --workers 1.",
)
@click.option(
    "--workers",
    type=click.IntRange(min=1, max=1024),
    metavar="N",
    help="How many processes play; by default, one for each core.",
)
@click.option("--dask", metavar="ADDRESS", help="Play on the cluster of this Dask scheduler.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON and not a table.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, writable=True, readable=False, path_type=Path),
    metavar="FILE.html",
    help="Also write a page with plots.",
)
@click.option(
    "--crashes",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="FOLDER",
    help="Where to put the record of a crash; by default, here.",
)
def playtest(**flags: Any) -> None:
    """Play many matches between bots, and report on the game.

    GAME is an installed game or a .py file. Ctrl-C reports on the matches that are done.
    """
    from ._running import run

    hurried = flags["matches"] is None and flags["seed"] is None
    flags["matches"] = flags["matches"] or USUAL_MATCHES
    slowness = max(1, flags["iterations"] / USUAL_ITERATIONS)
    flags["patience"] = flags["patience"] or USUAL_PATIENCE * slowness
    raise click.exceptions.Exit(run(seconds=USUAL_SECONDS if hurried else None, **flags))
