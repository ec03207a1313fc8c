"""The report in words and rows, for both the terminal and the page."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ._report import Report

Figures = Report
"""The part of a report that is about one setting."""


class Cell(NamedTuple):
    text: str = "-"
    detail: str = ""
    interval: tuple[float, float] | None = None
    share: float | None = None
    """From 0 to 1, for a bar."""

    def differs_from(self, other: "Cell") -> bool:
        one, two = self.interval, other.interval
        return one is not None and two is not None and (one[0] > two[1] or one[1] < two[0])


class Row(NamedTuple):
    label: str
    cells: list[Cell]
    """One for each setting."""


def columns(report: Report) -> dict[str, Figures]:
    """The figures of each setting under its heading; or all the figures, under none."""
    return {spelled(each["options"]): each for each in report["compared"]} or {"": report}


def spelled(options: Mapping[str, Any]) -> str:
    return " ".join(
        f"{name}={value if isinstance(value, str) else json.dumps(value)}"
        for name, value in options.items()
    )


def heading(report: Report) -> str:
    settings = len(columns(report))
    matches = _so_many(report["matches"] // settings, "match", "matches")
    each = f" for each of {settings} settings" if settings > 1 else ""
    return f"{report['title']}: {matches}{each}{' (interrupted)' if report['interrupted'] else ''}"


def method(report: Report) -> str:
    parts = (
        f"Bots: {', '.join(report['seats'])}, at {report['iterations']:,} iterations.",
        f"Seed: {report['seed']}.",
        f"Options: {spelled(report['options'])}." if report["options"] else "",
    )
    return " ".join(filter(None, parts))


def legend(report: Report) -> str:
    text = "In square brackets: the 95% confidence interval."
    if report["compared"]:
        text += " * marks a clear difference: no overlap with the first column's interval."
    return text


def sections(report: Report) -> dict[str, list[Row]]:
    def row(label: str, cell: Callable[..., Cell], *path: str | int) -> Row:
        return Row(label, [_cell(figures, cell, path) for figures in columns(report).values()])

    seats = [f"seat {seat} ({bot})" for seat, bot in enumerate(report["seats"])]
    results = [row(f"{name} wins", _rate, "rates", "wins", n) for n, name in enumerate(seats)]
    if report["cooperative"] and len(set(report["wins"])) == 1:
        results = [row("all win", _rate, "rates", "wins", 0)]
    results.append(row("draws", _rate, "rates", "draws"))
    if report["all_lost"] or report["cooperative"]:
        results.append(row("all lose", _rate, "rates", "all_lost"))
    results += [row(key, _count, key) for key in ("unfinished", "crashed") if report[key]]
    length = [row("actions, mean", _mean, "length"), row("actions, median", _median, "length")]
    if report["seconds"]:
        length.append(row("seconds, mean", _mean, "seconds"))
    found = {
        "Results": results,
        "Mean scores": [row(name, _mean, "scores", n) for n, name in enumerate(seats)],
        "Endings": [row(name, _rate, "rates", "endings", name) for name in report["endings"]],
        "Length": length,
        "Branching": [
            row("legal actions, mean", _mean, "branching"),
            row("legal actions, median", _median, "branching"),
        ],
        "Actions played": [
            row(action["name"], _use, "actions", n) for n, action in enumerate(report["actions"])
        ],
    }
    if not report["scores"]:
        del found["Mean scores"]
    return found if report["branching"] else {"Results": results}


def findings(report: Report) -> Iterator[str]:
    """What a designer should not overlook."""
    if report["branching"] and (unused := [a for a in report["actions"] if not a["played"]]):
        names = (f"{each['name']} ({each['usage']})" for each in unused)
        yield f"Never used: {', '.join(names)}."
    if report["finished"] and (unseen := [name for name, n in report["endings"].items() if not n]):
        yield f"Never ended by: {', '.join(unseen)}."
    if report["unfinished"]:
        yield (
            f"{_so_many(report['unfinished'], 'match', 'matches')} did not end within "
            f"{report['max_steps']:,} steps, or came to a point where no bot would act. "
            "Rates and lengths count only those that ended."
        )


def crash_lines(crash: Report) -> tuple[str, str]:
    """What went wrong, and what the record holds."""
    what = f"{_so_many(crash['count'], 'match', 'matches')} crashed: {crash['message']}"
    how = crash["command"] or "use the record in the JSON or the page"
    if crash["reproduced"]:
        return what, f"To reproduce it: {how}"
    return what, f"Replaying alone does not cause it. To see the position: {how}"


def _cell(figures: Any, cell: Callable[..., Cell], path: tuple[str | int, ...]) -> Cell:
    for key in path:
        if (figures := figures[key]) is None:
            return Cell()
    return cell(figures)


def _rate(rate: Figures) -> Cell:
    low, high = rate["low"], rate["high"]
    return Cell(f"{rate['rate']:.1%}", f"[{low:.1%}, {high:.1%}]", (low, high), rate["rate"])


def _mean(spread: Figures) -> Cell:
    if "low" not in spread:
        return Cell(f"{spread['mean']:,.1f}")
    low, high = spread["low"], spread["high"]
    return Cell(f"{spread['mean']:,.1f}", f"[{low:.1f}, {high:.1f}]", (low, high))


def _median(spread: Figures) -> Cell:
    return Cell(f"{spread['median']:,g}", f"({spread['least']:,} to {spread['most']:,})")


def _count(count: int) -> Cell:
    return Cell(f"{count:,}")


def _use(action: Figures) -> Cell:
    if not action["legal"]:
        return Cell("0", "(never legal)")
    return Cell(f"{action['played']:,}", f"(legal {action['legal']:,}x)")


def _so_many(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
