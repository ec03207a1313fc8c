"""Plays a short match against a bot. Run it with: python guest.py http://127.0.0.1:8000/games"""

import asyncio
import random
import sys

from pyramidkit_api.client import Server, connect


async def main(url):
    server = Server(url)
    made = await server.create_table("pyramaze", options={"move_limit": 6})
    print("Watch at", made["link"])
    table = server.table(made["id"])
    seat = await table.take_seat("Guest")
    await table.take_seat(bot="random")

    async with connect(url, made["id"], seat["token"]) as player:
        async for state in player.changes():
            if state["outcome"]:
                print(state["outcome"]["text"])
                break
            if state["legal_actions"]:
                await player.play(random.choice(state["legal_actions"])["text"])


asyncio.run(main(sys.argv[1]))
