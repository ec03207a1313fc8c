"""The ``pyramidkit`` command, as a process."""

import gc

from . import cli, installed


def _run() -> None:
    # Start-up makes no garbage worth finding, and looking for it would take a tenth of the time.
    gc.disable()
    _ = installed().games
    gc.freeze()
    gc.enable()
    cli.main(prog_name="pyramidkit")


if __name__ == "__main__":
    _run()
