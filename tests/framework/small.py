"""Makes a game of a table and some one-word actions, for tests of one rule each."""

import pyramidkit as pk


def game_of(table, *, players=2, ending=None, cooperative=False, **verbs):
    """Each verb is a function of the table and the seat. ``wait`` does nothing."""
    game = pk.Game("small", players=players, cooperative=cooperative)
    game.table(table)
    for verb, apply in {"wait": lambda table, seat: None, **verbs}.items():
        body = {"apply": _method(apply), "__doc__": verb}
        game.action(verb)(type(pk.Action)(verb.title(), (pk.Action,), body))
    if ending:
        game.ending("judged")(ending)
    game.move_limit(50)
    return game


def _method(function):
    return lambda self, table, seat: function(table, seat)


def lines(match, reader):
    return [line for step in match.history(reader) for line in step.lines()]
