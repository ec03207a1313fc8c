"""A third frontend: any game, as plain lines and a numbered menu."""

import click

import pyramidkit as pk
from pyramidkit.cli import find_game, printable, read_options


def describe(scene):
    """The scene in sentences. Nothing here knows a game."""
    for area in scene.areas:
        places = []
        for spot in area.spots:
            if figures := " and ".join(map(in_words, (*spot.stack, *spot.visitors))):
                places.append(f"{spot.label} {figures}".strip())
        yield f"{area.label}{whose(area)}: {', '.join(places) or 'empty'}"
    yield from (f"{note.label}: {note.text}" for note in scene.notes)
    yield scene.status


def in_words(figure):
    return figure.label + (f" x{figure.count}" if figure.count > 1 else "") + whose(figure)


def whose(thing):
    return "" if thing.owner is None else f" of seat {thing.owner}"


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--seed", type=int)
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE")
def menu(name, seed, options):
    """Play seat 0 against random bots, by choosing from a menu."""
    game = find_game(name)
    match = pk.new_match(game, seed=seed, options=read_options(game, options))
    bots = {seat: pk.new_bot("random", seed) for seat in range(1, match.players)}
    driver, told = pk.Driver(match, bots), 0

    while True:
        driver.tick()
        events = [line for step in match.history(0, since=told) for line in step.lines()]
        scene, told = match.view(0).scene(), match.steps
        click.echo(printable("\n".join([*events, *describe(scene)])))
        if scene.over:
            return
        # In a real-time game, time passes here only when the player chooses to wait.
        entries = [choice.text for choice in scene.choices] + ["(wait)"] * scene.real_time
        for number, entry in enumerate(entries, 1):
            click.echo(printable(f"{number:4}. {entry}"))
        number = click.prompt("Your choice", type=click.IntRange(1, len(entries)))
        if number <= len(scene.choices):
            match.play(0, entries[number - 1])
        else:
            driver.tick(match.time + 2)


@pk.hookimpl
def pyramidkit_commands():
    return [menu]


if __name__ == "__main__":
    menu()
