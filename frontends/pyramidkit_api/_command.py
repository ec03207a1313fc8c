"""The ``serve`` command."""

from pathlib import Path

import click


@click.command()
@click.argument("games", nargs=-1)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices join."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@click.option(
    "--store",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The SQLite file of the tables.  [default: in your data folder]",
)
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="URL",
    help="A site whose pages may use this server, or * for any. May be repeated.",
)
@click.option("--public-url", metavar="URL", help="The address in links, if behind a proxy.")
@click.option(
    "--limit",
    "limits",
    multiple=True,
    metavar="NAME=NUMBER",
    help="Change a limit. May be repeated.",
)
def serve(
    games: tuple[str, ...],
    host: str,
    port: int,
    store: Path | None,
    origins: tuple[str, ...],
    public_url: str | None,
    limits: tuple[str, ...],
) -> None:
    """Serve tables to browsers, terminals and programs.

    Every installed game is served, unless you name GAMES. A name may be a .py file.
    """
    from . import _serving

    _serving.serve(games, host, port, store, origins, public_url, limits)
