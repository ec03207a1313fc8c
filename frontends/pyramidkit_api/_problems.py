"""Errors, as the server tells them to its callers."""

import logging

import pyramidkit as pk

log = logging.getLogger("pyramidkit_api")


class Problem(pk.PyramidKitError):
    """An error with an HTTP status, and perhaps the seconds after which to try again."""

    def __init__(self, status: int, code: str, detail: str, wait: float | None = None) -> None:
        super().__init__(detail, code)
        self.status, self.wait = status, wait


class StoreFailed(Problem):
    """The store did not answer, or refused."""

    def __init__(self, outcome: str = "nothing has changed") -> None:
        detail = f"the server cannot use its store just now, and {outcome}"
        super().__init__(503, "store-failed", detail, wait=1)


def unconfirmed() -> StoreFailed:
    return StoreFailed(
        "cannot tell whether this has counted; look again, or send an action again under its id"
    )


def unknown_table() -> Problem:
    return Problem(404, "unknown-table", "there is no such table; check the link")


def unreadable(table: str, cause: object) -> Problem:
    log.error("Table %s cannot be opened: %r", logged(table), cause)
    # Any other cause might quote a secret step.
    outdated = isinstance(cause, pk.BadRecord) and cause.code == "rules-version"
    told = cause if outdated else "it cannot be opened; the server's log says why"
    return Problem(503, "unreadable-table", f"this table is kept, but {told}")


def as_problem(error: BaseException, table: str | None = None) -> Problem:
    """What a caller may be told about an error."""
    if isinstance(error, Problem):
        return error
    if isinstance(error, pk.IllegalAction | pk.BadInput):
        return Problem(409 if error.code == "match-over" else 422, error.code, str(error))
    # The text of a crash can hold a game's secrets, so only the log gets it.
    where = f" at table {logged(table)}" if table else ""
    log.error("A game or a bot failed%s: %s", where, error, exc_info=error)
    detail = "a game or a bot failed, and nothing has changed; the server's log says why"
    return Problem(503, "plugin-error", detail)


def logged(table: str) -> str:
    """Enough of a table's id to tell it from others. The whole is an invitation."""
    return table[:8]
