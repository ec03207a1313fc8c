"""The words above a picture: the title, the status, the players and the notes."""

import textwrap

from .._model import Player, Scene
from .markup import Box, above, flowed, line_of_text, padded, shrunk, tag
from .palette import INK


def caption(scene: Scene, room: float) -> Box:
    title = [line_of_text(scene.title, 18, room, font_weight=700)] if scene.title else []
    status = [line_of_text(line, 13, room) for line in textwrap.wrap(scene.status, int(room / 9))]
    chips = [_chip(_in_words(player), room, bold=player.active) for player in scene.players]
    chips += [_chip(f"{note.label}: {note.text}", room, bold=False) for note in scene.notes]
    return above([above([*title, *status]), flowed(chips, room, 6)], 8)


def _in_words(player: Player) -> str:
    facts = (player.name, *player.badges, player.score, player.result)
    words = " · ".join(str(fact) for fact in facts if fact is not None)
    return f"▸ {words}" if player.active else words


def _chip(words: str, room: float, *, bold: bool) -> Box:
    label = line_of_text(words, 12, room * 1.3, font_weight=600 if bold else None)
    label = shrunk(label, room - 20)
    box = padded(label, label.width + 20, 24)
    plate = tag(
        "rect", width=box.width, height=24, rx=12, fill_opacity=0.07, stroke=INK if bold else None
    )
    return Box(box.width, box.height, plate + box.markup)
