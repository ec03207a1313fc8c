"""The ``serve`` command."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import click

from ._problems import log
from ._store_command import store_option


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
@store_option
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="URL",
    help="A site whose pages may use this server, or * for any. May be repeated.",
)
@click.option("--public-url", metavar="URL", help="The address in links, if behind a proxy.")
@click.option(
    "--trust-proxy",
    "proxies",
    multiple=True,
    metavar="ADDRESS",
    help="A proxy, or a network, whose X-Forwarded headers to believe. May be repeated.",
)
@click.option(
    "--limit",
    "limits",
    multiple=True,
    metavar="NAME=NUMBER",
    help="Change a limit. May be repeated.",
)
@click.option("--metrics", is_flag=True, help="Serve figures for Prometheus at /api/metrics.")
@click.option(
    "--log-level",
    type=click.Choice(["info", "warning", "error"]),
    default="warning",
    show_default=True,
    help="With info, also tables, seats and results.",
)
def serve(
    games: tuple[str, ...],
    host: str,
    port: int,
    store: str,
    origins: tuple[str, ...],
    public_url: str | None,
    proxies: tuple[str, ...],
    limits: tuple[str, ...],
    metrics: bool,
    log_level: str,
) -> None:
    """Serve tables to browsers, terminals and programs.

    Every installed game is served, unless you name GAMES. A name may be a .py file.
    """
    from . import _serving

    with _logging(log_level):
        _serving.serve(games, host, port, store, origins, public_url, proxies, limits, metrics)


@contextmanager
def _logging(level: str) -> Iterator[None]:
    handler, before = logging.StreamHandler(), log.level
    handler.setFormatter(
        logging.Formatter(
            "%(asctime)s %(levelname)s [%(process)d] %(message)s", "%Y-%m-%dT%H:%M:%S%z"
        )
    )
    log.addHandler(handler)
    log.setLevel(level.upper())
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(before)
