"""A screen on which to step through a record."""

from collections.abc import Callable, Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Window

import pyramidkit as pk
from pyramidkit.logs import Log

from .._drawing import Painter, headline
from .._story import names_in, told_with_remarks
from .._terminal import Terminal
from .fragments import fragments
from .window import application, leave

_STRIDES = {"right space enter": 1, "left": -1, "down pagedown": 10, "up pageup": -10}


def step_through(
    moments: Sequence[pk.Match], at: int, seat: int | None, log: Log, terminal: Terminal
) -> None:
    painter, keys, last = Painter(), KeyBindings(), len(moments) - 1

    def page() -> StyleAndTextTuples:
        match, size = moments[at], get_app().output.get_size()
        scene = match.view(seat).scene(names_in(log))
        history = match.history(seat, max(0, match.steps - 60))
        story = [line for lines in told_with_remarks(history, scene, log) for line in lines]
        top, pen = headline(scene, size.columns), terminal.pen
        table = painter.paint(scene, story, pen, size.columns, size.rows - len(top) - 1)
        return fragments([*top, *table], terminal)

    def footer() -> str:
        return (
            f" Move {at} of {last}  |  Left, Right: 1  |  Up, Down: 10  |  Home, End  |  q leaves"
        )

    def going(stride: int) -> Callable[[object], None]:
        def go(_: object) -> None:
            nonlocal at
            at = max(0, min(at + stride, last))

        return go

    for names, stride in (_STRIDES | {"home": -last, "end": last}).items():
        for name in names.split():
            keys.add(name)(going(stride))
    for name in "q", "escape", "c-d":
        keys.add(name)(lambda _: leave(get_app()))
    windows = [
        Window(FormattedTextControl(page), always_hide_cursor=True),
        Window(FormattedTextControl(footer), height=1, style="reverse"),
    ]
    application(terminal, HSplit(windows), keys).run()
