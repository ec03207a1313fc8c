"""Holds the pyramids that a game declares against those on its table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from .._engine.starting import new_match
from .._pieces import SIZES, Pyramid
from .._rules.game import Game


def wrong_facts(game: Game) -> Iterator[str]:
    """Only a box tells that too much is declared: without one, pieces may come into play later."""
    for players in game.players:
        trios, colors = game.facts._needs(players)
        if not trios:
            continue
        table = new_match(game, players, 0).table
        box = list(table.box())
        pyramids = [each.boxed() for each in box or table.pieces() if isinstance(each, Pyramid)]
        by_color = {
            color: _trios(each for each in pyramids if each.color is color)
            for color in dict.fromkeys(each.color for each in pyramids)
        }
        most = max(by_color.values(), default=0)
        # Odd pieces of other colors, such as caps or runners, are equipment.
        full = [color for color, count in by_color.items() if count == most > 0]
        compared = [("trios", trios, most), ("colors", colors, len(full))]
        for what, said, found in compared if colors else [("trios", trios, _trios(pyramids))]:
            if said < found or (said > found and box):
                yield f"the facts say {what}={said} for {players} players, but the game has {found}"
        if isinstance(named := game.facts.colors, Sequence):
            for color in (each for each in full if each not in named):
                yield f"the facts do not name {color}, but the game has trios of it"


def _trios(pyramids: Iterable[Pyramid]) -> int:
    sizes = Counter(each.size for each in pyramids)
    return min(sizes[size] for size in SIZES)
