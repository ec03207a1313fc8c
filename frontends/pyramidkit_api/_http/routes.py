"""The routes under ``/api``. A docstring here is its route's summary in the OpenAPI document."""

import asyncio
from functools import partial

from msgspec.structs import asdict, replace
from starlette.requests import Request

from .._isolation.rules import unstoppable_games
from .._problems import Problem
from .._tables import access, hosting, playing, taking_back
from .._tables.clocks import Clock
from .._tables.seating import Caller, Reader, Seating, hashed, new_token
from .._tables.served import ServedTable
from . import openapi, shapes, states
from .operations import Operations, Svg
from .service import Service, address_of, prefix_of
from .shapes import Count, Data, Done

routes = Operations()


@routes.add("GET", "/health")
async def get_health(service: Service) -> shapes.Health:
    """200 while the store answers, and no game is stuck for good."""
    await service.start()
    await service.runner.store.read(service.runner.store.database.read, "", 0)
    for culprit in unstoppable_games():
        raise Problem(503, "plugin-error", f"{culprit} is stuck and cannot be stopped")
    return shapes.Health("ok")


@routes.add("GET", "/games")
async def list_games(service: Service) -> shapes.Games:
    """The games, with a JSON Schema of each one's options."""
    return shapes.Games([states.summary(game) for game in service.games.values()])


@routes.add("GET", "/games/{name}")
async def get_game(service: Service, name: str) -> shapes.GameDetails:
    """One game, with its rules."""
    return await asyncio.to_thread(states.details, service.game(name))


@routes.add("GET", "/games/{name}/preview.svg")
async def get_preview(service: Service, name: str, query: shapes.PictureQuery) -> Svg:
    """A picture of a game."""
    return Svg(await asyncio.to_thread(states.preview, service.game(name), query.width))


@routes.add("POST", "/tables", 201)
async def create_table(
    service: Service, request: Request, caller: Caller, body: shapes.NewTable
) -> shapes.TableMade:
    """Create a table. Play begins when every seat is taken."""
    await service.permissions.require_making(caller)
    game, token = service.game(body.game), new_token()
    settings = Seating(
        hashed(token),
        (),
        maker_user=caller.user.id if caller.user else None,
        clock=Clock(**asdict(body.clock)) if body.clock else None,
        serious=body.serious,
        spectators=body.spectators,
    )
    if wait := service.new_tables.spend(address_of(request)):
        detail = f"one address may create {service.limits.new_tables_per_hour} tables an hour"
        raise Problem(429, "too-many-tables", detail, wait)
    table = await service.cache.create(game, body.players, body.seed, body.options or {}, settings)
    return shapes.TableMade(table.id, service.link(request, table.id), token)


@routes.add("GET", "/tables/{id}")
async def get_state(
    service: Service,
    request: Request,
    table: ServedTable,
    caller: Caller,
    reader: Reader,
    query: shapes.StateQuery,
) -> shapes.State:
    """The table as a seat sees it, or as a spectator does."""
    access.require_watching(table.past, caller, or_joining=True)
    return await states.state(table, reader, query, service.link(request, table.id))


@routes.add("POST", "/tables/{id}/seats", 201)
async def take_seat(
    service: Service, table: ServedTable, caller: Caller, reader: Reader, body: shapes.NewSeat
) -> shapes.SeatTaken:
    """Take an open seat, or give it to a bot. With a token of your own, it is safe to repeat."""
    await service.permissions.require_joining(table.id, table.past, caller, body.bot is not None)
    length, token = service.limits.name_length, None
    seat = hosting.new_seat(table, length, caller.user, body.bot, body.name or "")
    if seat.is_open:
        token = body.token or new_token()
        seat = replace(seat, token_hash=hashed(token))
    if seat.is_person:
        # A seat's token must not hand its powers on to a friend's seat on the same device.
        seat = replace(seat, maker=reader == Reader(None, True))
    return shapes.SeatTaken(await hosting.take_seat(table, body.seat, seat), token)


@routes.add("DELETE", "/tables/{id}/seats/{seat}", who="seat or maker")
async def open_seat(table: ServedTable, caller: Caller, seat: Count) -> Done:
    """Give up your seat; or, as the maker or in their absence, open one that is not connected."""
    await hosting.open_seat(table, seat, caller)
    return Done()


@routes.add("POST", "/tables/{id}/actions", who="seat")
async def play(table: ServedTable, reader: Reader, body: shapes.NewAction) -> Done:
    """Make an action. With an id, it is safe to send again."""
    assert reader.seat is not None
    await playing.play(table, reader.seat, body.action, body.id, careful=body.careful)
    return Done()


@routes.add("POST", "/tables/{id}/why-not", who="seat")
async def why_not(table: ServedTable, reader: Reader, body: shapes.Picks) -> shapes.WhyNot:
    """The rule against the last of some picks in your scene. Nothing changes."""
    assert reader.seat is not None
    playing.require_playing(table)
    ask = partial(table.match.copy().why_not, reader.seat, body.picks, table.seating.names)
    refusal = await table.run_rules(ask)
    return shapes.WhyNot(refusal.code, str(refusal)) if refusal else shapes.WhyNot(None, None)


@routes.add("GET", "/tables/{id}/hint", who="seat")
async def get_hint(service: Service, table: ServedTable, reader: Reader) -> shapes.Hint:
    """What the default bot would do in your place."""
    assert reader.seat is not None
    access.require_casual(table.past, "there are no hints")
    return shapes.Hint(await service.cache.hints.hint(table, reader.seat))


@routes.add("POST", "/tables/{id}/take-back", who="seat")
async def ask_to_take_back(table: ServedTable, caller: Caller, body: shapes.TakeBackWish) -> Done:
    """Ask to take your last move back. Bots agree at once."""
    await taking_back.ask(table, caller, body.match)
    return Done()


@routes.add("POST", "/tables/{id}/take-back/answer", who="seat")
async def answer_take_back(table: ServedTable, caller: Caller, body: shapes.TakeBackAnswer) -> Done:
    """Agree that a move is taken back, or decline; or withdraw your own request."""
    await taking_back.answer(table, caller, body.agree)
    return Done()


@routes.add("POST", "/tables/{id}/resignation", who="seat")
async def resign(table: ServedTable, reader: Reader, body: shapes.Resignation) -> Done:
    """End the match as your loss; or with play_on, lose and let the others go on."""
    assert reader.seat is not None
    await playing.resign(table, reader.seat, body.play_on, body.match)
    return Done()


@routes.add("POST", "/tables/{id}/abandonment", who="maker")
async def abandon(table: ServedTable) -> Done:
    """End the match with no result."""
    access.require_casual(table.past, "a match cannot be abandoned")
    await hosting.abandon(table)
    return Done()


@routes.add("POST", "/tables/{id}/rematch", who="seat or maker")
async def rematch(table: ServedTable, reader: Reader, body: shapes.NewMatch) -> Done:
    """After the end, play again with the same seats and tokens."""
    await hosting.rematch(table, reader, body.seed, body.options or {})
    return Done()


@routes.add("GET", "/tables/{id}/record")
async def get_record(
    service: Service, table: ServedTable, caller: Caller, query: shapes.MatchQuery
) -> Data:
    """The record of a match that is over."""
    access.require_watching(table.past, caller)
    number = query.match if isinstance(query.match, int) else None
    return (await service.cache.finished_match(table, number)).to_record()


@routes.add("GET", "/tables/{id}/frames/{frame}")
async def get_frame(
    service: Service,
    table: ServedTable,
    caller: Caller,
    reader: Reader,
    frame: Count,
    query: shapes.FrameQuery,
) -> shapes.Frame:
    """One moment of a match that is over."""
    access.require_watching(table.past, caller)
    number = query.match if isinstance(query.match, int) else table.seating.match
    moments = await service.replays.moments(table, number, service.cache.finished_match)
    names_at = partial(table.seating.names_at, number)
    return await table.run_rules(
        partial(states.frame, moments, frame, reader.seat, names_at, query)
    )


@routes.add("GET", "/openapi.json")
async def get_openapi(service: Service, request: Request) -> Data:
    """This document."""
    return openapi.document(routes, service.public_url or prefix_of(request))
