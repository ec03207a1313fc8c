"""A deck for any cards, and an ordinary pack to put in it."""

from ._basics.errors import BadInput, quoted
from ._equipment.piles import Deck
from ._pieces import Hidden, Piece
from .scene import Figure

__all__ = ["Deck", "PlayingCard", "pack"]

_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_COURT = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_SIGNS = dict(zip(_SUITS, "♠♥♦♣", strict=True))
_JOKER = "JOKER"


class PlayingCard(Piece):
    """A card of an ordinary pack, written as ``10H``, ``QS`` or ``JOKER``.

    >>> PlayingCard.parse("q♠").name, PlayingCard.parse("10h").number
    ('queen of spades', 10)
    """

    rank: str
    """``A``, ``2`` to ``10``, ``J``, ``Q``, ``K`` or ``JOKER``."""
    suit: str = ""
    """``S``, ``H``, ``D`` or ``C``; none for a joker."""

    def __attrs_post_init__(self) -> None:
        if (self.rank not in _RANKS or self.suit not in _SUITS) and str(self) != _JOKER:
            raise BadInput(f"{quoted(str(self))} is not a card; write one like 10H, QS or JOKER")

    @classmethod
    def parse(cls, text: str) -> "PlayingCard":
        """The card with this notation, in any case. A suit may be given by its sign."""
        text = text.strip().upper().translate({ord(sign): suit for suit, sign in _SIGNS.items()})
        return cls(_JOKER) if text == _JOKER else cls(text[:-1], text[-1:])

    @property
    def number(self) -> int | None:
        """2 to 10 for a number card, and None for any other."""
        return int(self.rank) if self.rank.isdigit() else None

    @property
    def name(self) -> str:
        """The card in words."""
        return (
            f"{_COURT.get(self.rank, self.rank)} of {_SUITS[self.suit]}" if self.suit else "joker"
        )

    def __str__(self) -> str:
        return self.rank + self.suit

    def figure(self) -> Figure:
        text = self.rank + _SIGNS[self.suit] if self.suit else "★"
        color = "red" if self.suit in ("H", "D") else "black"
        return Figure("card", self.name, text, color, symbol="playing-card")

    def back(self) -> Hidden:
        return Hidden("card")

    def order(self) -> tuple[int, int]:
        return (list(_SUITS).index(self.suit), _RANKS.index(self.rank)) if self.suit else (4, 0)


def pack(*, jokers: int = 0) -> list[PlayingCard]:
    """The 52 cards, and so many jokers."""
    cards = [PlayingCard(rank, suit) for suit in _SUITS for rank in _RANKS]
    return cards + [PlayingCard(_JOKER)] * jokers
