"""One playtest, from the flags to the report."""

import json
import os
import secrets
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

import click

import pyramidkit as pk
from pyramidkit.cli import command_line, find_game, printable, read_options

from ._cluster import WorkersLost
from ._page import page
from ._plan import Draft, Plan, seats_of, settings_of
from ._report import Report, report_of
from ._spreading import hire, spread
from ._tally import Tally
from ._terminal import progress_bar, show

INTERRUPTED = 130  # as a shell reports Ctrl-C


def run(
    *,
    matches: int,
    seconds: float | None,
    patience: float,
    workers: int | None,
    dask: str | None,
    as_json: bool,
    report: Path | None,
    crashes: Path,
    **flags: Any,
) -> int:
    """Play and report, and give the exit status. A late mishap still leaves a report."""
    if report is not None and not os.access(report.parent, os.W_OK | os.X_OK):
        raise pk.BadInput(f"cannot write {report}: its folder is missing or read-only")
    with redirect_stdout(sys.stderr):  # what a game prints must not get into the report
        plan = _plan(**flags)
        tallies, stop = _play(plan, matches, seconds, patience, workers, dask)
        found = report_of(plan, tallies, interrupted=stop is not None)
    mishaps = [] if stop is None or isinstance(stop, KeyboardInterrupt) else [_lost_worker(stop)]
    mishaps += _save(plan, found, crashes, report)
    if as_json:
        click.echo(json.dumps(found))
    else:
        show(found)
        if stop is None and tallies[0].matches < matches:
            again = f"--seed {plan.seed} --matches {tallies[0].matches}"
            click.echo(f"Stopped after {seconds} seconds. To repeat this, add {again}.")
    for mishap in mishaps:
        click.echo(printable(f"Error: {mishap}"), err=True)
    if isinstance(stop, KeyboardInterrupt):
        return INTERRUPTED
    if found["crashed"]:
        click.echo(f"Error: {found['crashed']:,} of {found['matches']:,} crashed", err=True)
    return 1 if mishaps or found["crashed"] else 0


def _plan(
    game: str,
    seats: str | None,
    players: int | None,
    seed: int | None,
    option: Sequence[str],
    compare: Sequence[str],
    iterations: int,
    max_steps: int,
) -> Plan:
    found = find_game(game)
    options, settings = read_options(found, option), settings_of(found, compare)
    if both := options.keys() & settings[0].keys():
        raise pk.BadInput(f"{min(both)} is both set by --option and varied by --compare")
    bots = seats_of(found, seats, players)
    seed = secrets.randbelow(10**9) if seed is None else seed
    for setting in settings:
        # Bad input is refused now. A crash is for the report, which has a record of it.
        with suppress(pk.PluginError):
            pk.new_match(found, len(bots), seed, options | setting)
    source = Draft.at(game) if game.endswith(".py") else found.name
    return Plan(source, bots, iterations, max_steps, seed, options, settings)


def _play(
    plan: Plan,
    matches: int,
    seconds: float | None,
    patience: float,
    workers: int | None,
    dask: str | None,
) -> tuple[list[Tally], BaseException | None]:
    """The tallies so far, and what cut the playing short, if anything did."""
    tallies = [Tally() for _ in plan.settings]
    try:
        with hire(plan, workers, dask) as hired, progress_bar() as bar:
            task = bar.add_task("", total=matches * len(tallies))
            for more in spread(plan, matches, hired, seconds, patience):
                # Replaced in one step, so that Ctrl-C cannot leave half a batch counted.
                tallies = [old + new for old, new in zip(tallies, more, strict=True)]
                bar.update(task, completed=sum(tally.matches for tally in tallies))
    except (KeyboardInterrupt, BrokenExecutor) as stop:
        return tallies, stop
    except Exception as stop:
        if not tallies[0].matches:
            raise
        return tallies, stop
    return tallies, None


def _lost_worker(error: BaseException) -> str:
    if isinstance(error, WorkersLost):
        return f"{error}, so the playtest stopped early"
    return f"a worker failed, so the playtest stopped early: {type(error).__name__}: {error}"


def _save(plan: Plan, report: Report, folder: Path, html: Path | None) -> list[str]:
    """Write the records of the crashes and the page, and say what could not be written."""
    mishaps = []
    for number, crash in enumerate(report["crashes"], 1):
        path = folder / f"{report['game']}-crash-{report['seed']}-{number}.json"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            pk.write_record(crash["record"], path)
            crash |= {"file": str(path), "command": _replaying(plan, path, crash["seat"])}
        except (OSError, pk.BadRecord) as error:
            crash |= {"file": None, "command": None}
            mishaps.append(str(error))
    if html is not None:
        try:
            html.write_text(page(report), "utf-8", errors="replace")
        except OSError as error:
            mishaps.append(f"cannot write {html}: {error.strerror}")
    return mishaps


def _replaying(plan: Plan, record: Path, seat: int | None) -> str:
    words = ["pyramidkit", "replay", str(record)]
    if isinstance(plan.source, Draft):
        words += ["--game", plan.source.path]
    return command_line(*words, *(() if seat is None else ("--seat", str(seat))))
