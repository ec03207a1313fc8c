"""A draft whose figures can be worked out by hand, and which can be made to go wrong."""

import os
import sys
import time
from pathlib import Path
from typing import Annotated, Literal

import pyramidkit as pk

game = pk.Game("count-up", title="Count <i>[red]Up\x1b[2J")

Fault = Literal["none", "setup", "apply", "listing", "ending", "stuck", "exit", "die", "endless"]


@game.options
class Options(pk.Options):
    goal: int = pk.option(3, "Whoever reaches this number wins.", minimum=1)
    fault: Fault = pk.option("none", "What goes wrong.")
    chatty: bool = pk.option(False, "Print while playing.")
    stall: str = pk.option("", "A file to make in the tenth match of a process, which never ends.")


@game.table
class Count(pk.Table):
    total = pk.public(0)

    def setup(self, chance):
        if self.options.fault == "setup":
            raise KeyError("no table")

    def fails(self, fault):
        return self.options.fault == fault and self.total == 2


@pk.offers("amount", "amounts", "add 1 or 2")
def amounts(table):
    if table.fails("listing"):
        raise KeyError("no list")
    return () if table.fails("stuck") else (1, 2)


@game.action("add {amount}", amounts)
class Add(pk.Action):
    amount: Annotated[int, pk.Number(1, 2)]

    def apply(self, table, seat):
        if table.options.chatty:
            print("adding")
        if table.options.stall and not table.total:
            stall_in_time(Path(table.options.stall))
        if table.fails("apply"):
            raise KeyError("no sum")
        if table.fails("exit"):
            sys.exit(3)
        if table.fails("die"):
            os._exit(3)
        table.total += self.amount


@game.action("<cheat>", pk.requires("honesty", "never")(lambda table: False))
class Cheat(pk.Action):
    def apply(self, table, seat):
        table.total = table.options.goal


@game.ending("reached")
def reached(table, seat):
    if table.fails("ending"):
        raise KeyError("no end")
    over = table.total >= table.options.goal and table.options.fault != "endless"
    return pk.win(seat) if over else None


@game.ending("below-zero")
def below_zero(table):
    return pk.draw() if table.total < 0 else None


begun = []


def stall_in_time(sign):
    begun.append(None)
    if len(begun) == 10:
        sign.touch()
        time.sleep(3600)
