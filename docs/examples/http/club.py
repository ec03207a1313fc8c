"""A club's site, with game tables under /games. Run it with: uvicorn club:site"""

from fastapi import FastAPI

from pyramidkit_api import Limits, create_app

tables = create_app(
    games=["hivemind", "pyramaze"],
    store="club.sqlite",
    origins=["https://blog.example.com"],
    limits=Limits(name_length=20),
)

site = FastAPI(lifespan=tables.lifespan)
site.mount("/games", tables)


@site.get("/")
def home():
    return {"welcome": "Our tables are at /games/"}
