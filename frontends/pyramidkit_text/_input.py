"""Lines from standard input, however they were saved."""

import codecs
import io
import sys
from functools import cache
from typing import TextIO

LONGEST_LINE = 4096


def read_line() -> str | None:
    """The next line without its ending, or None at the end. A very long one is cut short."""
    stream = _stream()
    line = rest = stream.readline(LONGEST_LINE)
    while rest and not rest.endswith("\n") and len(rest) == LONGEST_LINE:
        rest = stream.readline(LONGEST_LINE)
    return line.strip() if line else None


@cache
def _stream() -> TextIO:
    if sys.stdin is None:
        return io.StringIO()
    # A reader of its own, as Python cannot exit while another thread waits on sys.stdin.
    raw = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    wide = raw.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace")
