"""A club's site, with game tables under /games. Run it with: uvicorn club:site"""

import os
import secrets
import sqlite3
from contextlib import closing

from fastapi import Body, Depends, FastAPI, HTTPException, Request
from starlette.middleware.sessions import SessionMiddleware

from pyramidkit_api import Clock, TableEvent, User, create_app

PASSWORDS = {"ann": "tree", "bo": "nest"}  # stands for your own accounts


def identify(connection) -> User | None:
    name = connection.session.get("name")
    return User(id=name, name=name.title()) if name else None


def allow(user, deed, table) -> bool:
    return not (deed == "join" and table.serious and user is None)  # guests play for fun


def member(request: Request) -> User:
    if (user := identify(request)) is None:
        raise HTTPException(401, "log in first")
    return user


def sql(statement, *values):
    with closing(sqlite3.connect("ladder.sqlite")) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS wins (event, user, PRIMARY KEY (event, user))")
        return db.execute(statement, values).fetchall()


tables = create_app(store="club.sqlite", identify=identify, allow=allow)
site = FastAPI(lifespan=tables.lifespan)
site.add_middleware(SessionMiddleware, secret_key=os.getenv("SECRET") or secrets.token_hex())
site.mount("/games", tables)


@site.post("/login")
def log_in(request: Request, name: str = Body(), password: str = Body()):
    if PASSWORDS.get(name) != password:
        raise HTTPException(401, "wrong name or password")
    request.session["name"] = name


@site.post("/challenge/{rival}")
async def challenge(rival: str, me: User = Depends(member)):
    if rival not in PASSWORDS.keys() - {me.id}:
        raise HTTPException(404, "there is no such rival")
    table = await tables.create("pyramaze", serious=True, clock=Clock(move_seconds=3 * 86_400))
    for user in me, User(rival, rival.title()):
        await tables.seat(table.id, user)
    return f"/games/t/{table.id}"


@site.get("/my-games")
async def my_games(me: User = Depends(member)):
    mine = await tables.list(me.id, finished=False)
    return [{"link": f"/games/t/{each.id}", "my_turn": each.waits_for(me.id)} for each in mine]


@site.get("/ladder")
def ladder():
    return dict(sql("SELECT user, count(*) FROM wins GROUP BY user ORDER BY 2 DESC"))


@tables.listen("club")
def hear(event: TableEvent):
    if event.kind == "turn" and event.user:
        print(f"Mail to {event.user}: it is your turn at /games/t/{event.table}")
    if event.kind == "result" and all(event.users):
        for seat in event.outcome.winners:  # an event may come twice, with the same number
            sql("INSERT OR IGNORE INTO wins VALUES (?, ?)", event.number, event.users[seat])
