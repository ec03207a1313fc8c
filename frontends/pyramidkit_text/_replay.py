"""``pyramidkit replay``: check a record, and show it."""

from pathlib import Path

import click

import pyramidkit as pk
from pyramidkit.cli import find_game

from ._drawing import Pen, whole
from ._terminal import Terminal


def replay(
    path: Path, name: str | None, at: int | None, seat: int | None, svg: str | None, step: bool
) -> None:
    record, game = pk.read_record(path), None if name is None else find_game(name)
    terminal = Terminal()
    # All of it is checked, even if only the beginning is shown.
    match = pk.load_match(record, game)
    match.view(seat)
    if at is not None or step:
        moments = list(pk.replay(record, game))
        if at is not None and at >= len(moments):
            raise pk.BadInput(f"--at {at} is past the end; the last move is {len(moments) - 1}")
        match = moments[at or 0]
    if svg is not None:
        _draw(match, seat, svg, path)
    elif step:
        if not terminal.live:
            raise click.UsageError("--step needs a terminal; use --at N to see one moment")
        from ._screen.stepper import step_through

        step_through(moments, at or 0, seat, terminal)
    else:
        _tell(match, seat, terminal)


def _tell(match: pk.Match, seat: int | None, terminal: Terminal) -> None:
    lines, moves = [], 0
    for step in match.history(seat):
        is_move = not (step.events and step.events[0].code in ("rolled", "drew"))
        moves += is_move
        for index, line in enumerate(step.lines()):
            lines.append(f"{moves if is_move and not index else '':>4}  {line}")
    table = whole(match.view(seat).scene(), Pen(shaded=terminal.shaded), terminal.width)
    terminal.say(*lines, *[""] * bool(lines), *table)
    if match.outcome is None:
        terminal.say("", "The match is not over.")


def _draw(match: pk.Match, seat: int | None, target: str, source: Path) -> None:
    from pyramidkit.scene import to_svg

    picture = (to_svg(match.view(seat).scene()) + "\n").encode()
    if target == "-":
        click.echo(picture, nl=False)
        return
    try:
        if Path(target).exists() and Path(target).samefile(source):
            raise pk.BadInput(f"the picture would overwrite the record {source}")
        Path(target).write_bytes(picture)
    except OSError as error:
        raise pk.BadInput(f"cannot write {target}: {error.strerror}", "unwritable-file") from None
