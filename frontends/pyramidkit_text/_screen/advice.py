"""The lines around the prompt, which say what a player may do now."""

from collections.abc import Collection

from rich.text import Text

from pyramidkit.scene import Button, Scene

from .._drawing import Block, beside, flowed, pictured, tagged, width_of, wrapped
from .draft import Draft
from .hotkeys import Hotkeys

TYPE = "\0"
"""Begins the tag of an option: clicking on it types it, and picks nothing."""

_MOST_LINES = 5

HELP = """\
## Keys and signs

- Type an action and press Enter. Tab completes it, and then goes through the choices.
- Where an action names a player, type the name, or `seat0` for the first seat.
- Or click: on a piece and then on where it goes, or on an action above the prompt. Backspace
  takes back one pick, and Esc all.
- In real time, a digit plays the piece that shows it, and Space says `ready`.
- `R2` is a medium red pyramid: a letter for the color, and 1 to 3 pips for the size.
  `K` is black and `L` is clear. A stack on its side reads from the bottom up.
- `R2↗` lies pointing that way, and `+3` counts pieces that there is no room for.
  To see all that is on a place, click it or `look` at it.
- `*` marks what you may pick next, `<` what you have picked, and `'` the last action.
"""


def options(draft: Draft, hotkeys: Hotkeys, width: int, height: int) -> Block:
    """What the draft may become, in as much detail as there is room for."""
    if draft.picks:  # it takes the lines that it needs, as a button may be the only way on
        rose = _rose(draft)
        room = width - width_of(rose) - 2 * bool(rose)
        words = _fitted([_picking(draft, room)], room, max(height, _MOST_LINES))
        return beside([rose, words], gap=2) if rose else words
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


def footer(scene: Scene, commands: Collection[str], width: int) -> str:
    """As many of the usual commands as fit, after a word on the keys if there is room for all."""
    keys, usual = "Tab completes", "help quit rules hint undo resign moves log look save"
    if scene.over:
        keys, usual = "Enter leaves", "again undo save log"
    names = [name for name in usual.split() if name in commands]
    while len("  ".join(names)) > width:
        names.pop()
    listed = "  ".join(name for name in commands if name in names)
    return whole if len(whole := f"{keys}  |  {listed}") <= width else listed


def _option(text: str, key: str | None) -> Text:
    label = Text.assemble((f"[{key}] " if key else "", "bold"), text)
    return tagged(label, TYPE + text)


def _rose(draft: Draft) -> Block:
    """The buttons that have places in a compass rose."""
    buttons = {
        (each.column, each.row): each for each in draft.pictures.values() if each.row is not None
    }
    columns = [[_button(buttons.get((column, row))) for row in range(3)] for column in range(3)]
    return beside(columns, gap=1) if buttons else []


def _button(button: Button | None) -> Text:
    if button is None:
        return Text()
    return tagged(
        Text.assemble("[", pictured(button.figure), f" {button.key}]", style="bold"), button.key
    )


def _picking(draft: Draft, width: int) -> list[Text]:
    pictures = draft.pictures
    items = [
        _button(pictures[pick]) if pick in pictures else tagged(Text(f"[{pick}]", "bold"), pick)
        for pick in draft.buttons
        if pick not in pictures or pictures[pick].row is None
    ]
    if draft.prompt or len(draft.buttons) < len(draft.next_picks):
        items[:0] = wrapped(draft.prompt or "Now click what is lit or starred.", width)
    form = "[Enter] {}" if draft.finished else "[{}]"
    complete = [
        tagged(Text(form.format(draft.names.written(choice.text)), "bold"), TYPE + choice.text)
        for choice in draft.complete
    ]
    picked = complete or wrapped(f"Picked: {', '.join(draft.picks)}.", width)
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
