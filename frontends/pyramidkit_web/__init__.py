"""The browser table: static pages that play any game through the JSON API."""

from collections.abc import Callable, Iterable
from typing import Any

import pyramidkit as pk

__all__ = ["pyramidkit_web_apps"]


@pk.hookimpl
def pyramidkit_web_apps() -> Iterable[Callable[..., Any]]:
    from ._app import app

    return [app]
