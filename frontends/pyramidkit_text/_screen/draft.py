"""An action in the making: what has been typed or picked, and what it could still become."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

import attrs

from pyramidkit.scene import Button, Choice, Scene

from .._names import Names

T = TypeVar("T")

_WORD = re.compile(r"(?:(?<=[ ,])-(?=[0-9]))?[^\W_]+")  # a number may be below zero
_MOST_PROMPTS = 3


@attrs.frozen(slots=False)
class Draft:
    """Typing and picking narrow down the scene's choices in the same way."""

    scene: Scene
    typed: str = ""
    picks: tuple[str, ...] = ()
    meant: str = ""
    """The action that a hint has made the picks for, as another may have the same."""

    @cached_property
    def names(self) -> Names:
        return Names(self.scene)

    @cached_property
    def choices(self) -> list[Choice]:
        """The legal actions that it could become."""
        words, named = _typed_words(self.typed), _typed_words(self.names.told(self.typed))
        return [
            choice
            for choice in self.scene.choices
            if self.meant in ("", choice.text)
            and choice.after(self.picks) is not None
            and (_begins(choice.text, words) or _begins(self.names.written(choice.text), named))
        ]

    @cached_property
    def texts(self) -> list[str]:
        """Those actions, as a person would type them."""
        return [self.names.written(choice.text) for choice in self.choices]

    @cached_property
    def held(self) -> tuple[str, ...]:
        """The picks that have been made, by hand or by what was typed."""
        if not (self.typed.strip() and self.choices):
            return self.picks
        return shared_start([choice.picks for choice in self.choices])

    @cached_property
    def next_picks(self) -> list[str]:
        """What may be picked next."""
        picks = (pick for choice in self.choices for pick in choice.after(self.held) or ())
        return list(dict.fromkeys(picks))

    @property
    def complete(self) -> list[Choice]:
        """The actions that the picks make up, even if more picks could follow."""
        return [each for each in self.choices if len(each.picks) == len(self.picks)]

    @property
    def finished(self) -> Choice | None:
        """That action, if there is just one."""
        return self.complete[0] if len(self.complete) == 1 else None

    @property
    def buttons(self) -> list[str]:
        """The next picks that are nowhere on the table."""
        return [pick for pick in self.next_picks if pick not in self._on_table]

    @property
    def pictures(self) -> dict[str, Button]:
        """Those of them that have pictures."""
        buttons = self.buttons
        return {each.key: each for each in self.scene.buttons if each.key in buttons}

    @cached_property
    def prompt(self) -> str:
        """The game's words for the next pick. None, if they would not cover every way on."""
        prompts: dict[str, None] = {}
        for choice in self.choices:
            picks = choice.after(self.held) or ()
            words = choice.prompts[len(self.held)] if picks and choice.prompts else ""
            if words:
                prompts[words if words.endswith((".", "?", "!")) else f"{words}."] = None
            elif not self._on_table.isdisjoint(picks):  # a button speaks for itself
                return ""
        first, *others = prompts or [""]
        if len(prompts) > _MOST_PROMPTS:
            return ""
        return " Or ".join([first, *(each[0].lower() + each[1:] for each in others)])

    @cached_property
    def _on_table(self) -> set[str | None]:
        spots = [spot for area in self.scene.areas for spot in area.spots]
        figures = [figure for spot in spots for figure in spot.stack + spot.visitors]
        regions = {region.key for area in self.scene.areas for region in area.regions}
        return {spot.key for spot in spots} | {figure.key for figure in figures} | regions

    def with_pick(self, pick: str) -> "Draft":
        """One pick further. A pick that does not fit starts afresh, or lets go of everything.

        A place that does not fit stands for its region.
        """
        regions = (region for area in self.scene.areas for region in area.regions)
        meanings = [pick, *(region.key for region in regions if pick in region.spots)]
        for picks in [(*held, each) for held in (self.held, ()) for each in meanings]:
            if picks != self.held and (draft := Draft(self.scene, "", picks)).choices:
                return draft
        return Draft(self.scene)

    def outlines(self) -> list[list[str]]:
        """Ways to list the choices: in full, and then cut off after fewer and fewer words."""
        texts = self.texts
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


def _typed_words(typed: str) -> list[str]:
    words = _WORD.findall(typed.lower())
    return [*words, ""] if words and not typed[-1].isalnum() else words


def _begins(text: str, typed: Sequence[str]) -> bool:
    """Whether an action starts with these words. The last, and any verb, may be cut short."""
    if not typed:
        return True
    words = [*_WORD.findall(text.lower()), ""]
    return len(typed) <= len(words) and all(
        word == start or (word.startswith(start) and (start.isalpha() or index == len(typed)))
        for index, (word, start) in enumerate(zip(words, typed, strict=False), 1)
    )
