"""``pyramidkit replay``: check a record or a log, and show it."""

from pathlib import Path

import click

import pyramidkit as pk
from pyramidkit.cli import find_game
from pyramidkit.logs import Log, read_log
from pyramidkit.scene import Scene, to_svg

from ._drawing import whole
from ._story import names_in, told_with_remarks
from ._terminal import Terminal


def replay(
    path: Path, name: str | None, at: int | None, seat: int | None, svg: str | None, step: bool
) -> None:
    log, game = read_log(path), None if name is None else find_game(name)
    record, terminal = log.record, Terminal()
    if step and not terminal.live:
        raise click.UsageError("--step needs a terminal; use --at N to see one moment")
    starts: list[int] = []  # the step with which each move begins
    for move, moment in enumerate(pk.replay(record, game)):  # to the end, so that all is checked
        starts.append(moment.steps)
        if at is None or move <= at:
            match = moment
    if at is not None and at >= len(starts):
        raise pk.BadInput(f"--at {at} is past the end; the last move is {len(starts) - 1}")
    scene = match.view(seat).scene(names_in(log))
    if svg is not None:
        _draw(scene, svg, path)
    elif step:
        from ._screen.stepper import step_through

        step_through(list(pk.replay(record, game)), at or 0, seat, log, terminal)
    else:
        _tell(match.history(seat), starts, scene, log, terminal)


def _tell(
    history: list[pk.Happening], starts: list[int], scene: Scene, log: Log, terminal: Terminal
) -> None:
    moves = {start: move for move, start in enumerate(starts, 1)}
    lines = [*log.remarks.get(0, ())]
    lines += [
        f"{'' if index else moves.get(step.number, ''):>4}  {line}"
        for step, said in zip(history, told_with_remarks(history, scene, log), strict=True)
        for index, line in enumerate(said)
    ]
    table = whole(scene, terminal.pen, terminal.width)
    terminal.say(*lines, *[""] * bool(lines), *table)
    if not scene.over:
        terminal.say("", "The match is not over.")


def _draw(scene: Scene, target: str, source: Path) -> None:
    picture = (to_svg(scene) + "\n").encode()
    if target == "-":
        click.echo(picture, nl=False)
        return
    try:
        if Path(target).exists() and Path(target).samefile(source):
            raise pk.BadInput(f"the picture would overwrite the record {source}")
        Path(target).write_bytes(picture)
    except OSError as error:
        raise pk.BadInput(f"cannot write {target}: {error.strerror}", "unwritable-file") from None
