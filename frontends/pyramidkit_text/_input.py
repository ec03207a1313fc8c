"""Lines from standard input, however they were saved."""

import codecs
import io
import sys
from functools import lru_cache
from typing import TextIO

LONGEST_LINE = 4096


def read_line() -> str | None:
    """The next line without its ending, or None at the end. A very long one is cut short."""
    stream = _decoded(sys.stdin)
    line = rest = stream.readline(LONGEST_LINE)
    while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
        rest = stream.readline(LONGEST_LINE)
    return line.strip() if line else None


@lru_cache(1)
def _decoded(stdin: TextIO | None) -> TextIO:
    if stdin is None:
        return io.StringIO()
    try:
        # A reader of its own, as Python cannot exit while another thread waits on sys.stdin.
        raw = io.BufferedReader(io.FileIO(stdin.fileno(), closefd=False))
    except io.UnsupportedOperation:  # a host program has put something else in its place
        return stdin
    wide = raw.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace")
