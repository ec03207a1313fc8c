"""Two bots play Hivemind in a frame loop. The round is saved partway, and resumed."""

import math
import sys
import time

import pyramidkit as pk

SPEED = float(sys.argv[1]) if sys.argv[1:] else 1.0  # seconds of the match for each real one
FRAME = 1 / 30


def draw(scene):
    """Stands in for your own drawing."""
    stack = next(area for area in scene.areas if area.name == "stack")
    print("stack:", *(figure.text for figure in stack.spots[0].stack), "|", scene.status)


def play(match, until=math.inf):
    driver = pk.Driver(match, {seat: pk.new_bot(seed=seat) for seat in (0, 1)})
    drawn = None
    while match.outcome is None and match.time < until:
        # A person's click would go here: match.play(seat, action).
        driver.tick(match.time + FRAME)
        if match.steps != drawn:
            draw(match.view(None).scene())
            drawn = match.steps
        time.sleep(FRAME / SPEED)


match = pk.new_match("hivemind", seed=7)
play(match, until=20)
pk.write_record(match.to_record(), "round.json")
print(f"Saved at {match.time:.0f} seconds.")

play(pk.load_match(pk.read_record("round.json")))
