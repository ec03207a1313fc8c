"""The messages of a live connection."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from .shapes import Count, Extra, NewAction, SceneFormat, State, Strict


class LiveQuery(Struct):
    """It is not in the hello, as a server that did not know it there would refuse the client."""

    scene_format: SceneFormat = 1
    patches: bool = False


class Hello(Strict, tag="hello"):
    token: str | None = None
    include: tuple[Extra, ...] = ()
    width: Count = 720
    match: Count | None = None
    since: Count = 0


class Pong(Strict, tag="pong"):
    n: int
    at: float | None = None


class Play(NewAction, tag="play"):
    at: float | None = None


class Resize(Strict, tag="resize"):
    width: Count


class Ping(Struct, tag="ping"):
    n: int
    every: float


class Change(Struct):
    """An operation of JSON Patch (RFC 6902)."""

    op: Literal["add", "replace", "remove"]
    path: str
    value: Any = UNSET


class Patch(Struct, tag="patch"):
    """How the next state differs from the last."""

    changes: list[Change]
    svg: list[str | tuple[int, int]] | UnsetType = UNSET


class Played(Struct, tag="done"):
    id: str | None


class Refused(Struct, tag="refused"):
    status: int
    code: str
    detail: str
    id: Any


class Closing(Struct, tag="closing"):
    status: int
    code: str
    detail: str


ClientMessage = Hello | Pong | Play | Resize
ServerMessage = State | Patch | Ping | Played | Refused | Closing
