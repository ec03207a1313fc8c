"""The report as one HTML page, which needs no other file and runs no script."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import count

from ._report import Report
from ._wording import Cell, Row, columns, crash_lines, findings, heading, legend, method, sections

_PLOTS = {
    "Length": [("length", "actions", "matches"), ("seconds", "seconds", "matches")],
    "Branching": [("branching", "legal actions", "decisions")],
}
_MOST_BARS = 30
_WIDTH, _HEIGHT, _LEFT, _TOP, _BOTTOM = 320, 150, 38, 8, 36

Counts = Sequence[Sequence[int]]
"""Values, each with how often it came up."""


def page(report: Report) -> str:
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>Playtest of {escape(report['title'])}</title>",
            f'<link rel="icon" href="data:,"><style>{style}</style><main>',
            *_body(report),
            "</main></html>\n",
        ]
    )


def _body(report: Report) -> Iterator[str]:
    yield f"<h1>{escape(heading(report))}</h1>"
    yield f'<p class="quiet">{escape(method(report))} {escape(legend(report))}</p>'
    for crash in report["crashes"]:
        what, record = map(escape, crash_lines(crash))
        yield f'<div class="crash"><strong>{what}</strong><details><summary>{record}</summary>'
        yield f"<pre>{escape(json.dumps(crash['record']))}</pre></details></div>"
    yield from (f'<p class="finding">{escape(finding)}</p>' for finding in findings(report))
    names = list(columns(report))
    yield f'<div class="scroll"><table style="--settings:{len(names)}">'
    for title, rows in sections(report).items():
        headings = "".join(f'<th scope="col">{escape(name)}</th>' for name in names)
        yield f'<tbody><tr class="heading"><th scope="col"><h2>{title}</h2></th>{headings}</tr>'
        yield from map(_row, rows)
        for key, unit, of_what in _PLOTS.get(title, ()):
            if report[key]:
                spreads = [(each[key] or {}).get("counts", ()) for each in columns(report).values()]
                plots = "".join(f"<td>{plot}</td>" for plot in _histograms(spreads, unit, of_what))
                yield f'<tr><th scope="row">share of {of_what}</th>{plots}</tr>'
        yield "</tbody>"
    yield "</table></div>"


def _row(row: Row) -> str:
    cells = "".join(_cell(cell, row.cells[0]) for cell in row.cells)
    return f'<tr><th scope="row">{escape(row.label)}</th>{cells}</tr>'


def _cell(cell: Cell, first: Cell) -> str:
    text = f"<mark>{cell.text}*</mark>" if cell.differs_from(first) else cell.text
    bar = ""
    if cell.share is not None and cell.interval is not None:
        low, high = cell.interval
        bar = (
            '<svg class="bar" aria-hidden="true"><rect class="track" width="100%" height="12"/>'
            f'<rect width="{cell.share:.2%}" height="12"/>'
            f'<line x1="{low:.2%}" x2="{high:.2%}" y1="6" y2="6"/>'
            + "".join(
                f'<line x1="{end:.2%}" x2="{end:.2%}" y1="2" y2="10"/>' for end in (low, high)
            )
            + "</svg>"
        )
    return f'<td><b>{text}</b> <span class="quiet">{cell.detail}</span>{bar}</td>'


def _histograms(spreads: Sequence[Counts], unit: str, of_what: str) -> Iterator[str]:
    """A plot for each setting, all on the same axes."""
    most = max(value for counts in spreads for value, _ in counts)
    step = _round_above((most + 1) / _MOST_BARS)
    bars = most // step + 1
    shares = [_shares(counts, step) for counts in spreads]
    top = _round_above(100 * max(share for each in shares for share in each.values()))
    width, floor = (_WIDTH - _LEFT - 10) / bars, _HEIGHT - _BOTTOM
    # A bar for one value stands over its label; one for several begins at its label.
    shift = width / 2 if step == 1 else 0
    axes = [
        f'<path d="M{_LEFT} {_TOP}V{floor}H{_WIDTH - 10}"/>',
        f'<text class="end" x="{_LEFT - 4}" y="{_TOP + 4}">{top}%</text>',
        f'<text class="end" x="{_LEFT - 4}" y="{floor}">0</text>',
        f'<text x="{(_LEFT + _WIDTH) / 2}" y="{_HEIGHT - 5}">{unit}</text>',
        *(
            f'<text x="{_LEFT + bar * width + shift:.1f}" y="{floor + 14}">{bar * step}</text>'
            for bar in range(0, bars, _round_above(bars / 6))
        ),
    ]
    for each in shares:
        marks = []
        for bar, share in each.items():
            height = max(1, (floor - _TOP) * 100 * share / top)
            span = f"{bar * step} to {(bar + 1) * step - 1}" if step > 1 else str(bar)
            marks.append(
                f'<rect x="{_LEFT + bar * width + 0.5:.1f}" y="{floor - height:.1f}" '
                f'width="{width - 1:.1f}" height="{height:.1f}">'
                f"<title>{span} {unit}: {share:.1%} of {of_what}</title></rect>"
            )
        yield (
            f'<svg class="plot" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
            f'aria-label="{of_what} by their number of {unit}">{"".join(marks + axes)}</svg>'
        )


def _shares(counts: Counts, step: int) -> dict[int, float]:
    bars: Counter[int] = Counter()
    for value, times in counts:
        bars[value // step] += times
    return {bar: times / bars.total() for bar, times in bars.items()}


def _round_above(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 ... that is at least so large."""
    rounds = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(each for each in rounds if each >= least))
