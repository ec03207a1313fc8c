"""The report as a table in the terminal, and the progress bar."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from pyramidkit.cli import printable

from ._report import Report
from ._wording import Row, columns, crash_lines, findings, heading, legend, method, sections

_LABEL_WIDTH, _SETTING_WIDTH = 26, 27


def progress_bar() -> Progress:
    """It is drawn on standard error, and only if that is a terminal."""
    console = Console(stderr=True)
    return Progress(
        *("Playing", BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn()),
        "[dim]Ctrl-C stops and reports",
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def show(report: Report) -> None:
    console = Console(highlight=False)
    console.print(_text(heading(report), "bold"))
    console.print(_text(method(report)), soft_wrap=True)
    names, rows = list(columns(report)), sections(report)
    fitting = max(1, (console.width - _LABEL_WIDTH) // _SETTING_WIDTH)
    for first in range(0, len(names) if report["matches"] else 0, fitting):
        console.print(_table(names, rows, range(len(names))[first : first + fitting]))
    if report["finished"]:
        console.print(_text(legend(report), "dim"))
    for finding in findings(report):
        console.print(_text(finding))
    for crash in report["crashes"]:
        what, record = crash_lines(crash)
        console.print(_text(what, "bold red"), _text(record), sep="\n", soft_wrap=True)


def _table(names: Sequence[str], rows: dict[str, list[Row]], shown: range) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_header=any(names), pad_edge=False)
    table.add_column(overflow="fold")
    for column in shown:
        table.add_column(_text(names[column].replace(" ", "\n")), overflow="fold")
    every = [row.cells[column].text for each in rows.values() for row in each for column in shown]
    width = max(map(len, every))
    for title, section in rows.items():
        table.add_row(_text(title, "bold"))
        for label, cells in section:
            texts = (
                Text.assemble(
                    (cell.text.rjust(width), "bold" if cell.differs_from(cells[0]) else ""),
                    "* " if cell.differs_from(cells[0]) else "  ",
                    (cell.detail, "dim"),
                )
                for cell in map(cells.__getitem__, shown)
            )
            table.add_row(_text(f"  {label}"), *texts)
    return table


def _text(text: str, style: str = "") -> Text:
    """A game's words are neither markup nor orders to the terminal."""
    return Text(printable(text), style)
