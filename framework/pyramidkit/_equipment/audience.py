"""Who may see something."""

from collections.abc import Sequence
from enum import StrEnum

Readers = frozenset[int | None]
"""Some seats. None stands for the spectators."""


class Audience(StrEnum):
    """Who may see into a zone, or see an action, a roll or a draw."""

    EVERYONE = "everyone"
    OWNER = "owner"
    NOBODY = "nobody"
    TEAM = "team"


EVERYONE, OWNER, NOBODY, TEAM = Audience


def includes(
    audience: Audience, reader: int | None, owner: int | None, sides: Sequence[int] = ()
) -> bool:
    """Whether a reader is in the audience of something of ``owner``'s, given each seat's side."""
    if audience is EVERYONE:
        return True
    if audience is NOBODY or reader is None or owner is None:
        return False
    return reader == owner or (audience is TEAM and bool(sides) and sides[reader] == sides[owner])


def everyone(players: int) -> Readers:
    return frozenset((*range(players), None))
