"""The pack, and what its cards are good for."""

from collections.abc import Iterable
from itertools import combinations

from pyramidkit.cards import PlayingCard, pack

PACK = pack(jokers=2)
NUMBERS = {card: card.number for card in PACK if card.number}
ACES = [card for card in PACK if card.rank == "A"]
RANKS = {"J": 1, "JOKER": 1, "Q": 2, "K": 3}
STRENGTHS = {card: RANKS[card.rank] for card in PACK if card.rank in RANKS}

SETS = [
    *(
        three
        for number in range(2, 11)
        for three in combinations([card for card in NUMBERS if card.number == number], 3)
    ),
    *(
        tuple(PlayingCard(str(number), suit) for number in range(lowest, lowest + 3))
        for suit in "SHDC"
        for lowest in range(2, 9)
    ),
]
"""The cards that win: three of a number, or a run of three in a suit."""


def strength(cards: Iterable[PlayingCard]) -> int:
    return sum(STRENGTHS[card] for card in cards)
