"""The lines around the prompt, which say what a player may do now."""

from collections.abc import Collection

from rich.text import Text

from pyramidkit.scene import Scene

from .._drawing import Block, flowed, tagged
from .draft import Draft
from .hotkeys import Hotkeys

TYPE = "\0"
"""Begins the tag of an option: clicking on it types it, and picks nothing."""

_MOST_LINES = 5

HELP = """\
## Keys and signs

- Type an action and press Enter. Tab completes it, and then goes through the choices.
- Where an action names a player, type the name, or `seat0` for the first seat.
- Or click: on a piece and then on where it goes, or on an action above the prompt. Esc cancels.
- In real time, a digit plays the piece that shows it, and Space says `ready`.
- `R2` is a medium red pyramid: a letter for the color, and 1 to 3 pips for the size.
  `K` is black and `L` is clear. A tower on its side reads from the bottom up.
- `*` marks what you may pick next, `<` what you have picked, and `'` the last action.
"""


def options(draft: Draft, hotkeys: Hotkeys, width: int, height: int) -> Block:
    """What the draft may become, in as much detail as there is room for."""
    if draft.picks:  # it takes the lines that it needs, as a button may be the only way on
        return _fitted([_picking(draft)], width, max(height, _MOST_LINES))
    if height < 1 or not draft.scene.choices:
        return []
    if not draft.choices:  # the game may still be able to read it
        draft = Draft(draft.scene)
    keys = {
        text: "space" if choice.picks[0] == hotkeys.space else hotkeys.digits[choice.picks[0]]
        for choice, text in zip(draft.choices, draft.texts, strict=True)
        if len(choice.picks) == 1 and choice.picks[0] in (hotkeys.space, *hotkeys.digits)
    }
    listings = [
        [Text("You may:", "dim"), *(_option(text, keys.get(text)) for text in outline[:width])]
        for outline in draft.outlines()
    ]
    return _fitted(listings, width, height)


def prompt(scene: Scene) -> str:
    return "Your move> " if scene.choices and not scene.real_time else "> "


def footer(scene: Scene, commands: Collection[str]) -> str:
    if scene.over:
        names = [name for name in ("again", "undo", "save", "log") if name in commands]
        return "Enter leaves  |  " + "  ".join(names)
    usual = ("help", "rules", "moves", "log", "hint", "undo", "save", "resign", "quit")
    return "Tab completes  |  " + "  ".join(name for name in usual if name in commands)


def _option(text: str, key: str | None) -> Text:
    label = Text.assemble((f"[{key}] " if key else "", "bold"), text)
    return tagged(label, TYPE + text)


def _picking(draft: Draft) -> list[Text]:
    items = [tagged(Text(f"[{pick}]", "bold"), pick) for pick in draft.buttons]
    if draft.prompt or len(items) < len(draft.next_picks):
        items.insert(0, Text(draft.prompt or "Now click what is lit or starred."))
    form = "[Enter] {}" if draft.finished else "[{}]"
    complete = [
        tagged(Text(form.format(draft.names.written(choice.text)), "bold"), TYPE + choice.text)
        for choice in draft.complete
    ]
    picked = complete or [Text(f"Picked: {', '.join(draft.picks)}.")]
    return [*picked, *items, Text("Esc cancels.", "dim")]


def _fitted(listings: list[list[Text]], width: int, height: int) -> Block:
    """The first listing that fits; or else the fullest, cut short."""
    for items in listings:
        if sum(item.cell_len + 2 for item in items) <= (width + 2) * height:
            lines = flowed(items, width, gap=2)
            if len(lines) <= height:
                return lines
    lines = flowed(listings[0], width - 5, gap=2)[:height]
    return [*lines[:-1], Text.assemble(lines[-1], "  ...")]
