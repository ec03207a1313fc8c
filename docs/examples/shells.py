"""Shells: smalls under opaque larges. Peek, mix them up, and lift the red one to win."""

import pyramidkit as pk

game = pk.Game("shells", players=(2, 3), summary="Find the small red under the black larges.")
SMALLS = [pk.Pyramid(color, pk.SMALL) for color in (pk.RED, pk.BLUE, pk.GREEN, pk.YELLOW)]
COVER = pk.Pyramid(pk.BLACK, pk.LARGE)


@game.table
class Stall(pk.Table):
    shells = pk.Grid(4, 1, covers=True)
    memory = pk.Memory(on_screen=False)
    lifted = pk.Row(aside="while empty")

    def box(self):
        return [*SMALLS, *[COVER] * 4]

    def setup(self, chance):
        self.shells.fill(chance.shuffled(SMALLS))
        for square in self.shells.squares:
            self.shells.put(square, COVER)


SHELL = pk.within(Stall.shells, "shell", "there is no shell on {shell}", ask="Pick a shell")


@game.action("peek {shell}", says="{seat} peeks under {shell}", button="peek", seen_by=pk.EVERYONE)
class Peek(pk.Action):
    """Look under a shell."""

    shell: pk.Square = SHELL

    def apply(self, stall, seat):
        stall.show(stall.shells.at(self.shell, 0), to=seat)


@game.action("mix", says="{seat} mixes the shells")
class Mix(pk.Action):
    """Mix the shells, so that nobody knows what is where."""

    def apply(self, stall, seat):
        stall.shuffle(stall.shells)


@game.action("lift {shell}", says="{seat} lifts {shell}", button="lift", seen_by=pk.EVERYONE)
class Lift(pk.Action):
    """Lift a shell. You win if it hid the red, and otherwise lose."""

    shell: pk.Square = SHELL

    def apply(self, stall, seat):
        stall.lifted.add(stall.shells.take(self.shell), stall.shells.take(self.shell))


@game.ending("lifted", after=Lift)
def lifted(stall, seat):
    """A shell was lifted."""
    return pk.win(seat) if SMALLS[0] in stall.lifted else pk.win(*stall.opponents(seat))
