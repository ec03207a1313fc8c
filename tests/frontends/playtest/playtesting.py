"""Ways to run the command."""

import json
from pathlib import Path

from click.testing import CliRunner

from pyramidkit.cli import main

DRAFT = str(Path(__file__).with_name("count_up.py"))


def playtest(game, flags="", *more):
    """With random bots, one worker and seed 1, unless the flags say otherwise."""
    usual = ["--seats", "random", "--seed", "1", *["--workers", "1"] * ("--dask" not in flags)]
    return CliRunner().invoke(main, ["playtest", game, *usual, *flags.split(), *map(str, more)])


def report(game, flags="", *more, status=0):
    result = playtest(game, f"--json {flags}", *more)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)
