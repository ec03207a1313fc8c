"""The players, with their signs, scores and badges."""

from rich.text import Text

from pyramidkit.scene import Area, Player, Scene

from .._names import Names
from .blocks import Block, beside, flowed, padded, width_of
from .figures import Pen, mark
from .paints import painted
from .rows import in_line


def roster(scene: Scene, pen: Pen, width: int) -> Block:
    """A line for each player, with all that is theirs on it."""
    heads = [
        Text.assemble(_pointer(scene, each), Text(" ").join(_about(scene, each)))
        for each in scene.players
    ]
    margin = min(width_of(heads), width // 2)
    labels = list(dict.fromkeys(area.label for area in scene.areas if area.owner is not None))
    lines = [Text(" " * (margin + 2) + labels[0], "dim")] if len(labels) == 1 else []
    for player, head in zip(scene.players, heads, strict=True):
        own = (area for area in scene.areas if area.owner == player.seat)
        words = [word for area in own for word in _things(area, pen, len(labels) > 1)]
        things = flowed(words, width - max(margin, head.cell_len) - 2, gap=0)
        lines += beside([[padded(head, margin)], things], gap=2)
    return lines


def _things(area: Area, pen: Pen, labeled: bool) -> list[Text]:
    return [Text(f"{area.label} ", "dim")] * labeled + in_line(area, pen)


def player_list(scene: Scene, width: int) -> Block:
    lines = []
    for player in scene.players:
        first, *rest = flowed(_about(scene, player), width - 2)
        lines += [Text.assemble(_pointer(scene, player), first)]
        lines += [Text.assemble("  ", line) for line in rest]
    return lines


def seated(scene: Scene, areas: list[Area], pen: Pen, width: int) -> Block:
    """The list of players, each followed by what is theirs of some areas."""
    lines = []
    for player in scene.players:
        things = [
            word for area in areas if area.owner == player.seat for word in in_line(area, pen)
        ]
        about = [Text.assemble(word, " ") for word in _about(scene, player)]
        first, *rest = flowed(about + things, width - 1, gap=0)
        lines += [Text.assemble(_pointer(scene, player), first)]
        lines += [Text.assemble("  ", line) for line in rest]
    for line in lines:
        line.right_crop(line.plain.endswith(" "))
    return lines


def player_line(scene: Scene, player: Player) -> Text:
    return Text.assemble(_pointer(scene, player).strip(), Text(" ").join(_about(scene, player)))


def _pointer(scene: Scene, player: Player) -> str:
    return "> " if player.active and not scene.real_time else "  "


def _about(scene: Scene, player: Player) -> list[Text]:
    signed = any(
        spot.owner is not None or any(each.owner is not None for each in spot.visitors)
        for area in scene.areas
        for spot in area.spots
    )
    style = "bold" if player.seat == scene.seat else ""
    words = [mark(player.seat)] if signed else []
    words.append(Text(short(player.name) + (" (you)" if style else ""), style))
    if player.score is not None:
        words.append(Text(str(player.score), "bold"))
    words += [_badge(Names(scene).told(each) if "seat" in each else each) for each in player.badges]
    return [*words, Text(player.result.upper(), "bold")] if player.result else words


def _badge(badge: str) -> Text:
    text = painted(badge, badge)  # one that names a color wears it
    return text if text.style else Text(badge, "italic")


def short(name: str) -> str:
    text = Text(" ".join(name.split()))
    text.truncate(14, overflow="ellipsis")
    return text.plain
