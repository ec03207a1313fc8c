"""Deals pieces to slots that each take only some of them, with every such deal equally likely."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

Fits = tuple[frozenset[int], ...]
"""For each slot, the numbers of the pieces that it may hold."""
_Room = tuple[int, ...]  # for each group of slots that take the same pieces, how many are empty

# Past this much counting, a deal is still a possible one, but no longer a fair one.
_MOST_STATES = 200_000


def deals(fits: Fits, pieces: int, random: Random) -> Iterator[list[int]]:
    """Any number of deals, each with a piece for every slot; none if there is no such deal."""
    groups: dict[frozenset[int], list[int]] = {}
    for slot, fit in enumerate(fits):
        groups.setdefault(fit, []).append(slot)
    homes = {
        piece: tuple(group for group, fit in enumerate(groups) if piece in fit)
        for piece in range(pieces)
    }
    # Pieces with the same homes go together, so that each group is settled soon.
    order = sorted(homes, key=homes.__getitem__)
    sizes = tuple(map(len, groups.values()))
    layers = _ways(tuple(homes[piece] for piece in order), sizes)
    if layers is None:
        while deal := _any_deal(fits, random):
            yield deal
        return
    while (room := (0,) * len(sizes)) in layers[-1]:
        dealt: list[list[int]] = [[] for _ in sizes]
        for index in reversed(range(pieces)):
            ticket = random.randrange(layers[index + 1][room])
            for group in homes[order[index]]:
                before = (*room[:group], room[group] + 1, *room[group + 1 :])
                if (ticket := ticket - layers[index].get(before, 0)) < 0:
                    dealt[group].append(order[index])
                    room = before
                    break
        deal = [0] * len(fits)
        for slots, theirs in zip(groups.values(), dealt, strict=True):
            random.shuffle(theirs)
            for slot, piece in zip(slots, theirs, strict=True):
                deal[slot] = piece
        yield deal


@lru_cache(maxsize=8)
def _ways(homes: tuple[tuple[int, ...], ...], sizes: _Room) -> list[dict[_Room, int]] | None:
    """After each piece is dealt or left in the box, in how many ways each room can be left."""
    layers, states = [{sizes: 1}], 0
    to_come = [sum(group in each for each in homes) for group in range(len(sizes))]
    for dealt, groups in enumerate(homes, 1):
        for group in groups:
            to_come[group] -= 1
        layer: dict[_Room, int] = {}
        for room, ways in layers[-1].items():
            filled = [(*room[:g], room[g] - 1, *room[g + 1 :]) for g in groups if room[g]]
            for after in (room, *filled):
                if sum(after) <= len(homes) - dealt and all(after[g] <= to_come[g] for g in groups):
                    layer[after] = layer.get(after, 0) + ways
        if (states := states + len(layer)) > _MOST_STATES:
            return None
        layers.append(layer)
    return layers


def _any_deal(fits: Fits, random: Random) -> list[int]:
    """By bipartite matching, which finds a deal if there is one."""
    holder: dict[int, int] = {}

    def place(slot: int, tried: set[int]) -> bool:
        candidates: Sequence[int] = sorted(fits[slot], key=lambda p: (p in holder, random.random()))
        for piece in candidates:
            if piece not in tried:
                tried.add(piece)
                if piece not in holder or place(holder[piece], tried):
                    holder[piece] = slot
                    return True
        return False

    if not all(place(slot, set()) for slot in range(len(fits))):
        return []
    return sorted(holder, key=holder.__getitem__)
