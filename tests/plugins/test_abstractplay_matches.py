"""Every installed game agrees with the matches that AbstractPlay's gameslib played of it."""

import json
from pathlib import Path

import pytest

import pyramidkit as pk

ARCHIVE = Path(__file__).parents[3] / "shared" / "data" / "abstractplay-matches.jsonl"


def recorded_matches():
    if not ARCHIVE.exists():
        skip = pytest.mark.skip(reason="AbstractPlay's matches are not beside the project")
        return [pytest.param(None, marks=skip)]
    records = map(json.loads, ARCHIVE.read_text("utf-8").splitlines())
    return [
        pytest.param(record, id=f"{record['game']}-line-{line}")
        for line, record in enumerate(records, 1)
        if record["game"] in pk.games()
    ]


@pytest.mark.parametrize("record", recorded_matches())
def test_a_match_replays_with_the_same_choices_to_the_same_end(record):
    match = pk.new_match(record["game"], record["players"], 0, record["options"])
    for number, (seat, action, count) in enumerate(record["steps"]):
        assert seat in match.active_seats, f"before step {number}"
        assert count in (None, len(match.legal_actions(seat))), f"before step {number}"
        match.play(seat, action)
    assert match.outcome is not None
    outcome = match.outcome.to_dict()
    assert (outcome["winners"], outcome["scores"]) == (record["winners"], record["scores"])
    assert outcome["reason"] != "move-limit"
