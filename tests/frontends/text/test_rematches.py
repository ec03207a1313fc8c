"""What goes on from one match to the next."""

import asyncio

import pyramidkit as pk
from pyramidkit_text._backends.live import LiveBackend


def test_hiveminds_bot_keeps_a_players_pace_for_the_next_round():
    match = pk.new_match("hivemind", options={"hands": ["R1", "W2"]})
    backend = LiveBackend(match, ["human", "default"], rematches=True)
    for seat in (0, 1):
        match.play(seat, "ready")
    backend.driver.due()
    match.play(0, "play R1", at=4)  # four steps, and too soon
    (again,) = (command for command in backend.own_commands() if command.usage == "again")
    asyncio.run(again.run())
    assert backend.match is not match
    assert backend.driver.bots[1].learned(backend.match.view(1)) == [[0, 1.0]]
