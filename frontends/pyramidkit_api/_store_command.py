"""The ``store`` command, for operators."""

from collections.abc import Callable, Coroutine
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

import pyramidkit as pk
from pyramidkit.cli import printable

if TYPE_CHECKING:
    from ._app import App
    from ._store.sql import SqlDatabase

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_DAYS = click.IntRange(0, 100_000)


def default_store() -> str:
    import platformdirs

    return str(platformdirs.user_data_path("pyramidkit", appauthor=False) / "tables.sqlite")


def store_option(command: F) -> F:
    return click.option(
        "--store",
        default=default_store,
        metavar="FILE_OR_URL",
        help="An SQLite file, or postgresql://...  [default: a file in your data folder]",
    )(command)


@click.group("store")
def store_commands() -> None:
    """Back up, restore, copy or tidy the tables that a server keeps."""


@store_commands.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@store_option
def backup(file: Path, store: str) -> None:
    """Write all tables to a new SQLite FILE. Servers may go on running."""
    from ._store import copying

    _say(f"Backed up {_tables(copying.back_up(_database(store), file))} to {file}.")


@store_commands.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@store_option
def restore(file: Path, store: str) -> None:
    """Replace all tables with those of a backup. Stop the servers first."""
    from ._store import copying

    count, kept = copying.restore(file, _database(store))
    _say(f"Restored {_tables(count)}." + (f" What the store held is in {kept}." if kept else ""))


@store_commands.command()
@click.argument("source")
@click.argument("target")
def copy(source: str, target: str) -> None:
    """Copy a store into an empty one, as from an SQLite file into postgresql://..."""
    from ._store import copying

    _say(f"Copied {_tables(copying.copy(_database(source), _database(target)))}.")


@store_commands.command()
@click.argument("table")
@store_option
def delete(table: str, store: str) -> None:
    """Delete the TABLE of this id for good."""
    _run(_app(store).delete(table))
    _say("Deleted 1 table.")


@store_commands.command()
@click.option("--user", metavar="ID", help="A user of a host site, at every table.")
@click.option("--guest", nargs=2, metavar="TABLE NAME", help="A name at the table of this id.")
@store_option
def erase(user: str | None, guest: tuple[str, str] | None, store: str) -> None:
    """Erase a person's name. Their moves stay."""
    if (user is None) == (guest is None):
        raise click.UsageError("give either --user or --guest")
    app = _app(store)
    count = _run(app.erase_name(*guest)) if guest else _run(app.erase(user or ""))
    _say(f"Erased from {_tables(int(count))}.")


@store_commands.command()
@click.option("--unplayed", type=_DAYS, metavar="DAYS", help="Tables at which nobody has acted.")
@click.option("--finished", type=_DAYS, metavar="DAYS", help="Tables whose last match is over.")
@store_option
def expire(unplayed: int | None, finished: int | None, store: str) -> None:
    """Delete the tables that have not changed for so many days."""
    if unplayed is None and finished is None:
        raise click.UsageError("give --unplayed, --finished or both")
    ages = [None if days is None else timedelta(days) for days in (unplayed, finished)]
    deleted = _run(_app(store).expire(unplayed=ages[0], finished=ages[1]))
    _say(f"Deleted {_tables(len(deleted))}.")


def _database(store: str) -> "SqlDatabase":
    from ._store.opening import database_at

    return database_at(store)


def _app(store: str) -> "App":
    from ._app import create_app

    if "://" not in store and not Path(store).expanduser().is_file():
        raise pk.BadInput(f"there is no store {store}", "bad-store")
    _database(store).open()
    return create_app(store=store, front_page=False)


def _run(call: Coroutine[Any, Any, T]) -> T:
    import asyncio  # this module is imported for every command

    return asyncio.run(call)


def _tables(count: int) -> str:
    return f"{count} {'table' if count == 1 else 'tables'}"


def _say(text: str) -> None:
    click.echo(printable(text))
