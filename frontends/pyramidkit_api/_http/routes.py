"""The routes under ``/api``. A docstring here is its route's summary in the OpenAPI document."""

import asyncio

from starlette.requests import Request

import pyramidkit as pk

from .._problems import Problem
from .._tables import hosting, playing
from .._tables.seating import Reader, Seat, checked_name, hashed, new_token
from .._tables.table import Table
from . import openapi, shapes, showing
from .operations import Operations, Svg
from .shapes import Count, Data, Done
from .site import Site, address_of, prefix_of

routes = Operations()


@routes.add("GET", "/games")
async def list_games(site: Site) -> shapes.Games:
    """The games, with a JSON Schema of each one's options."""
    return shapes.Games([showing.summary(game) for game in site.games.values()])


@routes.add("GET", "/games/{name}")
async def get_game(site: Site, name: str) -> shapes.GameDetails:
    """One game, with its rules."""
    return await asyncio.to_thread(showing.details, site.game(name))


@routes.add("GET", "/games/{name}/preview.svg")
async def get_preview(site: Site, name: str, query: shapes.PictureQuery) -> Svg:
    """A picture of a game."""
    return Svg(await asyncio.to_thread(showing.preview, site.game(name), query.width))


@routes.add("POST", "/tables", 201)
async def create_table(site: Site, request: Request, body: shapes.NewTable) -> shapes.TableMade:
    """Create a table. Play begins when every seat is taken."""
    game, token = site.game(body.game), new_token()
    if not site.new_tables.spend(address_of(request)):
        detail = f"one address may create {site.limits.new_tables_per_hour} tables an hour"
        raise Problem(429, "too-many-tables", detail)
    table = await site.hall.create(game, body.players, body.seed, body.options or {}, token)
    return shapes.TableMade(table.id, site.link(request, table.id), token)


@routes.add("GET", "/tables/{id}")
async def get_state(
    site: Site, request: Request, table: Table, reader: Reader, query: shapes.StateQuery
) -> shapes.State:
    """The table as a seat sees it, or as a spectator does."""
    return showing.state(table, reader, query, site.link(request, table.id))


@routes.add("POST", "/tables/{id}/seats", 201)
async def take_seat(
    site: Site, table: Table, reader: Reader, body: shapes.NewSeat
) -> shapes.SeatTaken:
    """Take an open seat, or give it to a bot."""
    name, token = checked_name(body.name or "", site.limits.name_length), None
    if body.bot is None:
        token = new_token()
        # A seat's token must not hand its powers on to a friend's seat on the same device.
        seat = Seat(name, hashed(token), maker=reader == Reader(None, True))
    else:
        seat = Seat(name, bot=pk.installed().bot(body.bot, table.game.name).name)
    return shapes.SeatTaken(await hosting.take_seat(table, body.seat, seat), token)


@routes.add("DELETE", "/tables/{id}/seats/{seat}", who="seat or maker")
async def open_seat(table: Table, reader: Reader, seat: Count) -> Done:
    """Give up your seat; or, as the maker, open one that is not connected."""
    if reader.seat != seat and not reader.maker:
        raise Problem(403, "not-maker", "only the table's maker may open another's seat")
    await hosting.open_seat(table, seat, reader)
    return Done()


@routes.add("POST", "/tables/{id}/actions", who="seat")
async def play(table: Table, reader: Reader, body: shapes.NewAction) -> Done:
    """Make an action. With an id, it is safe to send again."""
    assert reader.seat is not None
    await playing.play(table, reader.seat, body.action, body.id)
    return Done()


@routes.add("GET", "/tables/{id}/hint", who="seat")
async def get_hint(site: Site, table: Table, reader: Reader) -> shapes.Hint:
    """What the default bot would do in your place."""
    assert reader.seat is not None
    return shapes.Hint(await site.hall.thinkers.hint(table, reader.seat))


@routes.add("POST", "/tables/{id}/resignation", who="seat")
async def resign(table: Table, reader: Reader, body: shapes.Resignation) -> Done:
    """End the match as your loss; or with play_on, lose and let the others go on."""
    assert reader.seat is not None
    await playing.resign(table, reader.seat, body.play_on)
    return Done()


@routes.add("POST", "/tables/{id}/abandonment", who="maker")
async def abandon(table: Table) -> Done:
    """End the match with no result."""
    await hosting.abandon(table)
    return Done()


@routes.add("POST", "/tables/{id}/rematch", who="seat or maker")
async def rematch(table: Table, body: shapes.NewMatch) -> Done:
    """After the end, play again with the same seats and tokens."""
    await hosting.rematch(table, body.seed, body.options or {})
    return Done()


@routes.add("GET", "/tables/{id}/record")
async def get_record(site: Site, table: Table, query: shapes.MatchQuery) -> Data:
    """The record of a match that is over."""
    number = query.match if isinstance(query.match, int) else None
    return (await site.hall.finished_match(table, number)).to_record()


@routes.add("GET", "/tables/{id}/frames/{frame}")
async def get_frame(
    site: Site, table: Table, reader: Reader, frame: Count, query: shapes.FrameQuery
) -> shapes.Frame:
    """One moment of a match that is over."""
    number = query.match if isinstance(query.match, int) else None
    match, names = await site.hall.finished_match(table, number), table.seating.names
    return await asyncio.to_thread(showing.frame, match, frame, reader.seat, names, query)


@routes.add("GET", "/openapi.json")
async def get_openapi(request: Request) -> Data:
    """This document."""
    return openapi.document(routes, prefix_of(request))
