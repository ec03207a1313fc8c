"""What a reader is shown. All of it comes from views and histories, which hold no secrets."""

from functools import cache, lru_cache
from random import Random

import attrs
from markdown_it import MarkdownIt
from msgspec.structs import asdict

import pyramidkit as pk
from pyramidkit import rulebook
from pyramidkit.scene import Choice, Scene, to_svg

from .._problems import Problem
from .._tables.playing import READY
from .._tables.seating import Reader
from .._tables.served import ServedTable
from . import shapes


def state(table: ServedTable, reader: Reader, query: shapes.StateQuery, link: str) -> shapes.State:
    seating, view, include = table.seating, table.match.view(reader.seat), query.include
    data, names = view.to_dict(), seating.names
    active, legal = data["active_seats"], data["legal_actions"]
    if table.status != "playing":
        active = sorted(table.unready) if table.status == "paused" else []
        legal = [READY] if reader.seat in active else []
    shown = shapes.State(
        game=table.game.name,
        title=table.game.title,
        real_time=table.real_time,
        status=table.status,
        match=seating.match,
        seat=reader.seat,
        maker=reader.maker,
        seats=[_seat(table, number, name) for number, name in enumerate(names)],
        finished=seating.finished,
        fixed=seating.fixed,
        view=data,
        active_seats=active,
        legal_actions=[shapes.LegalAction(text) for text in legal],
        outcome=data["outcome"],
        problem=table.problem,
    )
    if "history" in include:
        history = table.match.history(reader.seat, query.since)
        shown.history = [step.to_dict(names) for step in history]
    if "link" in include:
        shown.link = link
    if "scene" in include or "svg" in include:
        _draw(shown, _halted(view.scene(names), shown), query)
    return shown


def _seat(table: ServedTable, number: int, name: str) -> shapes.SeatState:
    seat = table.seating.seats[number]
    return shapes.SeatState(
        seat=number,
        name=name,
        kind="bot" if seat.bot else "human" if seat.token_hash else "open",
        connected=table.connected(number),
        away=table.away(number),
        ready=not seat.is_open and not (table.status == "paused" and number in table.unready),
        wins=seat.wins,
    )


def _halted(scene: Scene, state: shapes.State) -> Scene:
    """The scene, with what the match cannot know: that the table is holding it up."""
    still_in = [seat for seat in state.seats if seat.seat not in state.view.get("out", ())]
    if state.status == "waiting":
        count = sum(seat.kind == "open" for seat in still_in)
        status = f"Waiting for {count} more {'player' if count == 1 else 'players'}."
    elif state.status == "paused":
        away = ", ".join(seat.name for seat in state.seats if seat.away)
        unready = ", ".join(seat.name for seat in still_in if not seat.ready)
        status = f"Paused. Not connected: {away}." if away else f"Paused. Not ready yet: {unready}."
    elif state.status == "abandoned":
        status = "The match was abandoned."
    else:
        return scene
    return attrs.evolve(
        scene,
        status=status,
        players=tuple(attrs.evolve(p, active=p.seat in state.active_seats) for p in scene.players),
        choices=tuple(Choice(action.text, (action.text,)) for action in state.legal_actions),
        over=state.status == "abandoned",
    )


def _draw(shown: shapes.Shown, scene: Scene, query: shapes.SceneQuery) -> None:
    if "scene" in query.include:
        shown.scene = scene.to_dict(query.scene_format)
    if "svg" in query.include:
        shown.svg = to_svg(scene, width=query.width, caption=False)


def frame(
    match: pk.Match, number: int, seat: int | None, names: list[str], query: shapes.FrameQuery
) -> shapes.Frame:
    moments = _moments(match)
    if number not in range(len(moments)):
        raise Problem(404, "unknown-frame", f"the frames are 0 to {len(moments) - 1}")
    moment, since = moments[number].copy(), moments[number - 1].steps if number else 0
    view = moment.view(seat)
    history = [step.to_dict(names) for step in moment.history(seat, since)]
    shown = shapes.Frame(frame=number, frames=len(moments), view=view.to_dict(), history=history)
    if "scene" in query.include or "svg" in query.include:
        _draw(shown, attrs.evolve(view.scene(names), choices=()), query)
    return shown


@lru_cache(maxsize=8)
def _moments(match: pk.Match) -> list[pk.Match]:
    return list(pk.replay(match.to_record(), match.game))


def summary(game: pk.Game) -> shapes.GameSummary:
    bots = [kind.name for kind in pk.installed().bots if kind.game in (None, game.name)]
    return shapes.GameSummary(
        name=game.name,
        title=game.title,
        summary=game.summary,
        credits=str(game.credits) if game.credits else None,
        players=list(game.players),
        cooperative=game.cooperative,
        real_time=game.timing.real_time,
        bots=list(dict.fromkeys(bots)),
        **game.facts.to_dict(),
        options=game.options_class.schema(),
    )


@cache
def details(game: pk.Game) -> shapes.GameDetails:
    return shapes.GameDetails(
        **asdict(summary(game)),
        rules_markdown=rulebook.markdown(game),
        rules_html=rulebook.html(game),
        how_to_play=(brief := rulebook.how_to_play(game)),
        how_to_play_html=MarkdownIt("commonmark", {"html": False}).render(brief),
    )


def preview(game: pk.Game, width: int) -> str:
    return to_svg(_opening(game), width=width, caption=False)


@cache
def _opening(game: pk.Game) -> Scene:
    """A few actions into a match, as some games begin with a bare table."""
    match = pk.new_match(game, game.players[len(game.players) // 2], seed=1)
    random = Random(1)
    for _ in range(8):
        plays = [(seat, each) for seat in match.active_seats for each in match.legal_actions(seat)]
        for seat, action in random.sample(plays, len(plays)):
            further = match.copy()
            further.play(seat, action)
            if further.outcome is None:
                match = further
                break
    names = [f"Player {seat + 1}" for seat in range(match.players)]
    return attrs.evolve(match.view(0).scene(names), choices=(), marked=())
