"""The command ``site``."""

import click

from pyramidkit.cli import command_line, printable


@click.command()
@click.argument("folder", type=click.Path(file_okay=False))
@click.argument("games", metavar="[GAME]...", nargs=-1)
@click.option(
    "--pyodide",
    type=click.Path(exists=True, file_okay=False),
    metavar="FOLDER",
    help="Copy Pyodide from this folder, so that the site loads nothing from elsewhere.",
)
def site(folder: str, games: tuple[str, ...], pyodide: str | None) -> None:
    """Write a static site of rules that can be played.

    Each GAME is an installed game or a .py file; the default is all that are installed. The
    games run in the visitor's browser, so FOLDER can go on any file host, under any path.
    """
    from ._site import write_site

    count = write_site(folder, games, pyodide, lambda text: click.echo(printable(text), err=True))
    serve = command_line("python", "-m", "http.server", "--bind", "127.0.0.1", "-d", folder)
    click.echo(
        printable(
            f"Wrote {count} {'game' if count == 1 else 'games'} into {folder}. "
            "Put that folder on any file host, or try it here:\n\n"
            f"  {serve}"
        )
    )
