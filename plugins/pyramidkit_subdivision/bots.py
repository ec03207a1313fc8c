"""A bot that looks past the present scores, since nearly every pyramid gets built in the end."""

from collections.abc import Iterable

import pyramidkit as pk
from pyramidkit import LARGE, MEDIUM, SMALL
from pyramidkit.bots import Minimax

from .game import AROUND, WORST_CROWDING, Suburb

UNBUILT = {SMALL: 1.0, MEDIUM: 2.0, LARGE: 1.7}  # the points that one in the stash may bring
RISK = 0.4  # that an empty lot near a large gets a small
LOTS_FOR_A_LARGE = 3  # as the others will take some first


class Developer(Minimax):
    """Builds its larges where few smalls can crowd them, and keeps room for the rest."""

    def evaluate(self, suburb: Suburb, seat: int) -> float:
        stash, empty = suburb.stashes[seat], set(suburb.empty())
        points = suburb.scores()[seat] + sum(UNBUILT[pyramid.size] for pyramid in stash)
        to_come = sum(count(SMALL, suburb.stashes[each]) for each in suburb.opponents(seat))
        open_to_larges = set(empty)
        for square in suburb.board.squares_of(pk.Pyramid(stash.color, LARGE)):
            room = empty.intersection(suburb.board.neighbors(square, AROUND))
            open_to_larges -= room
            near = count(SMALL, suburb.near(square))
            points -= RISK * (crowding(near + min(len(room), to_come)) - crowding(near))
        homeless = max(0, count(LARGE, stash) - len(open_to_larges) / LOTS_FOR_A_LARGE)
        return (points - homeless) / 3


def count(size: int, pyramids: Iterable[pk.Pyramid]) -> int:
    return [pyramid.size for pyramid in pyramids].count(size)


def crowding(smalls: int) -> int:
    return min(max(smalls - 1, 0), WORST_CROWDING)
