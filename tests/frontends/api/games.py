"""Small games that a stranger might have written, bugs and all."""

import pyramidkit as pk


def counting(name, arbiter, version=1):
    game = pk.Game(name, players=(2, 3, 4), version=version, oldest_version=version)

    @game.options
    class Options(pk.Options):
        goal: int = pk.option(3, "Whoever counts to this wins.")
        time_limit: float | None = pk.option(None, "In real time, a draw after these seconds.")

    @game.table
    class Count(pk.Table):
        timing = arbiter
        total = pk.public(0)

    @pk.requires("sane", "the total makes sense")
    def sane(table):
        return 1 / (table.total + 1) > 0

    @game.action("count", sane)
    class Add(pk.Action):
        """Add one."""

        def apply(self, table, seat):
            table.total += 1

    @game.action("crash")
    class Crash(pk.Action):
        """Fail halfway."""

        def apply(self, table, seat):
            table.total += 1
            raise RuntimeError("the secret is xyzzy")

    @game.action("poison")
    class Poison(pk.Action):
        """Make the next listing of actions fail."""

        def apply(self, table, seat):
            table.total = -1

    @game.ending("counted")
    def counted(table, seat):
        """The goal is reached."""
        return pk.win(seat) if table.total >= table.options.goal else None

    if arbiter.real_time:
        game.ends(pk.TimeLimit())
    return game


GAMES = [
    counting("turns", pk.Turns()),
    counting("sealed", pk.Sealed()),
    counting("race", pk.RealTime()),
]
