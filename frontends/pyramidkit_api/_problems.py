"""Errors, as the server tells them to its callers."""

import logging

import pyramidkit as pk

log = logging.getLogger("pyramidkit_api")


class Problem(pk.PyramidKitError):
    """An error with an HTTP status."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail, code)
        self.status = status


def as_problem(error: BaseException) -> Problem:
    """What a caller may be told about an error."""
    if isinstance(error, Problem):
        return error
    if isinstance(error, pk.IllegalAction | pk.BadInput):
        return Problem(409 if error.code == "match-over" else 422, error.code, str(error))
    # The text of a crash can hold a game's secrets, so only the log gets it.
    log.error("A game or a bot failed: %s", error, exc_info=error)
    detail = "a game or a bot failed, and nothing has changed; the server's log says why"
    return Problem(503, "plugin-error", detail)
