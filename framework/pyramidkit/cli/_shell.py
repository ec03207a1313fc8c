"""The command group, and the one place where errors become messages."""

import sys
from typing import Any

import click

from .._basics.errors import PyramidKitError, unknown
from .._basics.mistakes import crash
from .._plugins.registry import installed


def printable(text: str) -> str:
    """Someone's text, with nothing left in it that a terminal would obey."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(each if each.isprintable() or each == "\n" else "?" for each in text)


class _Frontends(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(installed().commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        commands = installed().commands
        if cmd_name not in commands and not ctx.resilient_parsing:
            raise click.UsageError(str(unknown("command", cmd_name, commands)), ctx)
        return commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if ctx.params["debug"]:
                raise
            if isinstance(error, PyramidKitError):
                raise click.ClickException(printable(str(error))) from error
            message = f"{crash('the command', error)} (for the traceback: pyramidkit --debug ...)"
            raise click.ClickException(printable(message)) from error


@click.group("pyramidkit", cls=_Frontends, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pyramidkit")
@click.option("--debug", is_flag=True, help="Show the traceback of an error.")
def main(debug: bool) -> None:
    """Games for Looney Pyramids."""


def command_line(*words: str) -> str:
    """A command to print, quoted for this system's shell."""
    import shlex
    import subprocess

    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
