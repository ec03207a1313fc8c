"""The ``pyramidkit`` command, as a process."""

import gc
import sys
from io import TextIOWrapper

from . import cli, installed


def _run() -> None:
    # Start-up makes no garbage worth finding, and looking for it would take a tenth of the time.
    gc.disable()
    _ = installed().games
    gc.freeze()
    gc.enable()
    if isinstance(sys.stdout, TextIOWrapper):  # redirected, it may lack a sign that a name has
        sys.stdout.reconfigure(errors="replace")
    cli.main(prog_name="pyramidkit", windows_expand_args=False)


if __name__ == "__main__":
    _run()
