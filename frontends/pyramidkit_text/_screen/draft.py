"""An action in the making: what has been typed or picked, and what it could still become."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

import attrs

from pyramidkit.scene import Choice, Scene

T = TypeVar("T")

_WORD = re.compile(r"[^\W_]+")


@attrs.frozen(slots=False)
class Draft:
    """Typing and picking narrow down the scene's choices in the same way."""

    scene: Scene
    typed: str = ""
    picks: tuple[str, ...] = ()

    @cached_property
    def choices(self) -> list[Choice]:
        """The legal actions that it could become."""
        words = _WORD.findall(self.typed.lower())
        if words and not self.typed[-1].isalnum():
            words.append("")
        return [
            choice
            for choice in self.scene.choices
            if choice.picks[: len(self.picks)] == self.picks and _begins(choice.text, words)
        ]

    @cached_property
    def held(self) -> tuple[str, ...]:
        """The picks that have been made, by hand or by what was typed."""
        if not (self.typed.strip() and self.choices):
            return self.picks
        return shared_start([choice.picks for choice in self.choices])

    @cached_property
    def next_picks(self) -> list[str]:
        """What may be picked next."""
        rests = (choice.picks[len(self.held) :] for choice in self.choices)
        return list(dict.fromkeys(rest[0] for rest in rests if rest))

    @property
    def finished(self) -> Choice | None:
        """The action that the picks make up, even if more picks could follow."""
        return next((each for each in self.choices if each.picks == self.picks), None)

    @property
    def buttons(self) -> list[str]:
        """The next picks that are nowhere on the table."""
        spots = [spot for area in self.scene.areas for spot in area.spots]
        on_table = {spot.key for spot in spots}
        on_table |= {figure.key for spot in spots for figure in spot.stack + spot.visitors}
        return [pick for pick in self.next_picks if pick not in on_table]

    def with_pick(self, pick: str) -> "Draft":
        """One pick further. A pick that does not fit starts afresh, or lets go of everything."""
        for picks in (*self.held, pick), (pick,):
            if picks != self.held and (draft := Draft(self.scene, "", picks)).choices:
                return draft
        return Draft(self.scene)

    def outlines(self) -> list[list[str]]:
        """Ways to list the choices: in full, and then cut off after fewer and fewer words."""
        texts = [choice.text for choice in self.choices]
        ends = [[word.end() for word in _WORD.finditer(text)] for text in texts]
        found = [texts]
        for depth in range(max(map(len, ends), default=0), 0, -1):
            stems: dict[str, list[str]] = {}
            for text, at in zip(texts, ends, strict=True):
                stems.setdefault(text[: at[:depth][-1]] if at else text, []).append(text)
            if len(stems) == 1 and len(found) > 1:
                break
            found.append([_outline(stem, longer) for stem, longer in stems.items()])
        return found


def shared_start(sequences: Sequence[Sequence[T]]) -> tuple[T, ...]:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*sequences, strict=False))
    return tuple(column[0] for column in columns)


def _outline(stem: str, texts: list[str]) -> str:
    return texts[0] if len(texts) == 1 else stem if stem in texts else stem + "..."


def _begins(text: str, typed: Sequence[str]) -> bool:
    """Whether an action starts with these words. The last, and any verb, may be cut short."""
    if not typed:
        return True
    words = [*_WORD.findall(text.lower()), ""]
    return len(typed) <= len(words) and all(
        word == start or (word.startswith(start) and (start.isalpha() or index == len(typed)))
        for index, (word, start) in enumerate(zip(words, typed, strict=False), 1)
    )
