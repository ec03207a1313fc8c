"""The tiles, and where they and the pyramids start."""

import pyramidkit as pk
from pyramidkit import LARGE, MEDIUM, SMALL, boards

ARROWS = [
    "NES ESW  NEW",
    "NEW NES  NES",
    "ESW NESW NEW",
]

# Each tile's cell, and its quarter turns.
SQUARE = {"A": ("0,0", 2), "B": ("1,0", 3), "C": ("1,-1", 0), "D": ("0,-1", 1)}
PLUS = {"A": ("0,0", 0), "B": ("1,-1", 0), "C": ("0,-2", 0), "D": ("-1,-1", 0), "E": ("0,-1", 0)}
OBLONG = {
    "A": ("0,0", 0),
    "B": ("1,0", 0),
    "C": ("2,0", 0),
    "D": ("2,-1", 0),
    "E": ("1,-1", 0),
    "F": ("0,-1", 0),
}


def tiles(players: int) -> boards.Tiles[pk.Pyramid]:
    return boards.Tiles(ARROWS, {5: PLUS, 6: OBLONG}.get(players, SQUARE), label="tiles")


def homes(players: int) -> str:
    """Each seat's tile."""
    return "AC" if players == 2 else "ABCDEF"[:players]


def stacks(players: int) -> dict[str, list[tuple[int, int]]]:
    """What starts on each tile's center, from the bottom up: whose it is, and its size."""
    if players == 2:
        return {
            "A": [(1, MEDIUM)],
            "B": [(1, LARGE), (0, SMALL)],
            "C": [(0, MEDIUM)],
            "D": [(0, LARGE), (1, SMALL)],
        }
    sizes = (LARGE, SMALL) if players == 3 else (LARGE, MEDIUM, SMALL)
    on_goals = {
        home: [((seat + later) % players, size) for later, size in enumerate(sizes, 1)]
        for seat, home in enumerate(homes(players))
    }
    return on_goals | ({"D": [(seat, MEDIUM) for seat in range(3)]} if players == 3 else {})
