"""A whole-screen application in this terminal's manner."""

from collections.abc import Callable

from prompt_toolkit import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Container, Layout
from prompt_toolkit.output import ColorDepth

from .._terminal import Terminal


def application(
    terminal: Terminal,
    root: Container,
    keys: KeyBindings,
    wants_mouse: Callable[[], bool] = lambda: False,
) -> Application[None]:
    colors = ColorDepth.DEPTH_4_BIT if terminal.colored else ColorDepth.DEPTH_1_BIT
    app: Application[None] = Application(
        Layout(root),
        key_bindings=keys,
        full_screen=True,
        mouse_support=Condition(wants_mouse),
        color_depth=ColorDepth.DEPTH_8_BIT if terminal.shaded else colors,
    )
    app.ttimeoutlen = 0.05  # so that Esc acts at once

    @keys.add("c-c")
    @keys.add("<sigint>")
    def interrupt(_: object) -> None:
        leave(app, KeyboardInterrupt())

    return app


def leave(app: Application[None], error: BaseException | None = None) -> None:
    """End the application, unless that has been done."""
    if app.is_running and not app.is_done:
        if error is None:
            app.exit()
        else:
            app.exit(exception=error)
