"""The commands ``new`` and ``check``."""

import click

from pyramidkit.cli import command_line, find_game, printable, read_options


@click.command()
@click.argument("name")
@click.option(
    "--template",
    type=click.Choice(["turns", "simultaneous", "real-time"], case_sensitive=False),
    default="turns",
    show_default=True,
    help="How the players act. The last two games have secrets.",
)
def new(name: str, template: str) -> None:
    """Start a game of your own in the folder NAME.

    It is a small, complete package with rules, tests and docs, for you to change.
    """
    from ._scaffold import Names, write_package

    names = Names.read(name)
    write_package(names, template)
    folder = command_line(str(names.folder) if names.folder.is_absolute() else f"./{names.folder}")
    click.echo(
        printable(
            f"Wrote {names.title} into {folder}. Next:\n\n"
            f"  pip install -e {folder}\n"
            f"  pyramidkit play {names.game}\n"
            f"  pyramidkit check {names.game}\n\n"
            f"Then make it your own, starting from {names.module}/game.py there."
        )
    )


@click.command()
@click.argument("game")
@click.option("--players", type=int, help="Check this number only, not every one allowed.")
@click.option(
    "--option",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Check these options only, not the defaults and each other choice. May be repeated.",
)
@click.option("--seed", default=0, show_default=True, help="The same seed plays the same matches.")
@click.option("--matches", default=24, show_default=True, help="How many matches to play.")
@click.option("--max-steps", default=100_000, show_default=True, help="A longer match is endless.")
def check(
    game: str,
    players: int | None,
    settings: tuple[str, ...],
    seed: int,
    matches: int,
    max_steps: int,
) -> None:
    """Test what must hold for any game.

    GAME is an installed game or a .py file. Matches must end, pieces be conserved, records
    replay, scenes draw and secrets keep. A failure comes with the actions that lead to it.
    """
    from pyramidkit import testing

    found = find_game(game)
    options = read_options(found, settings) if settings else None
    try:
        report = testing.check(
            found, players=players, options=options, seed=seed, matches=matches, max_steps=max_steps
        )
    except testing.Fault as fault:
        if click.get_current_context().find_root().params.get("debug"):
            raise
        raise click.ClickException(printable(f"{found.name}: {fault}")) from fault
    click.echo(printable(str(report)))
