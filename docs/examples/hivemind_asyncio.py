"""Two bots play Hivemind in an asyncio program. The round is saved partway, and resumed."""

import asyncio
import math
import sys

import pyramidkit as pk

SPEED = float(sys.argv[1]) if sys.argv[1:] else 1.0  # seconds of the match for each real one


async def play(match, until=math.inf):
    driver = pk.Driver(match, {seat: pk.new_bot(seed=seat) for seat in (0, 1)})
    clock = asyncio.get_running_loop().time
    started, resumed_at, told = clock(), match.time, match.steps

    while match.outcome is None and match.time < until:
        now = min(resumed_at + (clock() - started) * SPEED, until)
        due = driver.tick(now)
        for step in match.history(None, since=told):
            print(*step.lines(), sep="\n")
        told = match.steps
        if due is not None:
            await asyncio.sleep((min(due, until) - now) / SPEED)


async def main():
    match = pk.new_match("hivemind", seed=7)
    await play(match, until=20)
    pk.write_record(match.to_record(), "round.json")
    print(f"Saved at {match.time:.0f} seconds.")

    match = pk.load_match(pk.read_record("round.json"))
    await play(match)
    print(match.view(None).scene().status)


asyncio.run(main())
