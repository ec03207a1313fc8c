"""``pyramidkit join``: from a link, or from a new table, to a seat at it."""

import json
import re
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from filelock import Timeout

import pyramidkit as pk
from pyramidkit.cli import read_options
from pyramidkit_api.client import Server, Table, connect, read_link

from ._backends.local import HUMAN
from ._backends.served import INCLUDE, ServedBackend
from ._keyring import Key, Keyring
from ._sitting import run, sit
from ._terminal import Terminal


class Order(NamedTuple):
    """A table to make."""

    game: str
    seats: Sequence[str]
    players: int | None
    seed: int | None
    options: dict[str, Any]


class Wish(NamedTuple):
    """Where someone wants to sit."""

    name: str | None
    seat: int | None
    watch: bool


def read_order(
    game: str, seats: str | None, players: int | None, seed: int | None, settings: Sequence[str]
) -> Order:
    """The server judges it all, as it may have games and bots that are not installed here."""
    game = "-".join(game.lower().split())
    words = (seats or "").lower().replace(",", " ").split()
    who = ["default" if word == "bot" else word for word in words]
    if who and players not in (None, len(who)):
        raise pk.BadInput(f"--seats names {len(who)} seats, but --players says {players}")
    if game in pk.games():
        options = read_options(pk.games()[game], settings)
    else:
        options = {key: _json(text) for key, _, text in (s.partition("=") for s in settings)}
    return Order(game, who, len(who) or players, seed, options)


def join(address: str, order: Order | None, wish: Wish) -> None:
    run(_join(Terminal(), address, order, wish))


async def _join(terminal: Terminal, address: str, order: Order | None, wish: Wish) -> None:
    if order is None:
        (url, table_id), maker = read_link(address), None
    else:
        url = Server(address).url
        table_id, maker, link = await _make(Server(url), order)
        terminal.say(f"The others can open this link, or join it: {link}")
        wish = wish._replace(watch=wish.watch or bool(order.seats and HUMAN not in order.seats))
    with Keyring(table_id) as keyring:
        token = maker
        if not wish.watch:
            if private := address.strip(" \t\r\n<>").partition("#seat=")[2]:
                key: Key | None = await _move_in(terminal, keyring, url, table_id, private)
            else:
                key = await _return(keyring, url, table_id, wish)
            key = key or await _sit_down(terminal, keyring, url, table_id, maker, wish)
            url, token = key.url, key.token
        async with connect(url, table_id, token, include=INCLUDE, scene_format=2) as player:
            backend = ServedBackend(Server(url), player, token, live=terminal.live)
            try:
                await sit(backend, terminal, live=terminal.live)
            finally:
                if not (wish.watch or backend.scene.over):
                    again = f"pyramidkit join {backend.state['link']} --seat {backend.scene.seat}"
                    terminal.say("To come back:", f"  {again}")


async def _make(server: Server, order: Order) -> tuple[str, str, str]:
    """The new table's id, its maker's token and its link."""
    try:
        made = await server.create_table(
            order.game, players=order.players, options=order.options, seed=order.seed
        )
    except pk.PyramidKitError as error:
        if error.code == "unreachable":
            raise pk.BadInput(f"{error}; start one with 'pyramidkit serve'", error.code) from None
        raise
    for seat, who in enumerate(order.seats):
        if who != HUMAN:
            await server.table(made["id"], made["maker_token"]).take_seat(seat=seat, bot=who)
    return made["id"], made["maker_token"], made["link"]


async def _return(keyring: Keyring, url: str, table_id: str, wish: Wish) -> Key | None:
    """A seat that this user has taken before, if one fits the wish and is still theirs."""
    for key in keyring.idle(wish.seat, wish.name):
        # A token goes only to where it came from, or to this machine, whatever a link says.
        nearby = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
        home = url if nearby else key.url
        try:
            await Server(home).table(table_id, key.token).state()
        except pk.PyramidKitError as error:
            if error.code != "wrong-token":
                raise
            try:  # it was opened, or a bot has it
                await Server(home).table(table_id).take_seat(seat=key.seat, token=key.token)
            except pk.BadInput:
                keyring.drop(key)
                continue
        return key._replace(url=home)
    return None


async def _move_in(
    terminal: Terminal, keyring: Keyring, url: str, table_id: str, token: str
) -> Key:
    """The seat of a private link."""
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        raise pk.BadInput("this private link is damaged after #seat=", "bad-link")
    state = await Server(url).table(table_id, token).state()
    if (seat := state["seat"]) is None:
        raise pk.BadInput("this private link has no seat", "not-seated")
    return _keep(terminal, keyring, Key(url, seat, token, state["seats"][seat]["name"]))


async def _sit_down(
    terminal: Terminal, keyring: Keyring, url: str, table_id: str, maker: str | None, wish: Wish
) -> Key:
    try:
        seat, token = await _take_seat(Server(url).table(table_id, maker), wish)
    except pk.PyramidKitError as error:
        if error.code == "table-full":
            raise pk.BadInput(f"{error}; add --watch to look on", error.code) from None
        raise
    return _keep(terminal, keyring, Key(url, seat, token, wish.name))


async def _take_seat(table: Table, wish: Wish) -> tuple[int, str]:
    token = secrets.token_hex(24)
    try:
        taken = await table.take_seat(wish.name, seat=wish.seat, token=token)
    except pk.PyramidKitError as error:
        # The answer may have been lost; or the server is older, and chooses the token itself.
        if error.code not in ("unreachable", "bad-input"):
            raise
        again = token if error.code == "unreachable" else None
        taken = await table.take_seat(wish.name, seat=wish.seat, token=again)
    assert taken["token"]  # only a bot, or a host site's own user, gets none
    return taken["seat"], taken["token"]


def _keep(terminal: Terminal, keyring: Keyring, key: Key) -> Key:
    try:
        keyring.add(key)
    except Timeout:
        pass  # another terminal has this seat open, and remembers it
    except OSError as error:
        terminal.complain(f"Your seat cannot be remembered, so do not leave it: {error}")
    return key


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
