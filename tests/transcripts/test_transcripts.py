import pytest

import pyramidkit as pk
from tests.transcripts.telling import FOLDER, transcript


def assert_goes_as_written(game):
    """A view may gain facts, but what the transcript has must stay, value for value."""
    path = FOLDER / f"{game.name}.txt"
    assert path.exists(), "write it with: python -m tests.transcripts.telling"
    written = path.read_text("utf-8").splitlines()
    facts = {line.partition(" ")[0] for line in written}
    assert [line for line in transcript(game) if line.partition(" ")[0] in facts] == written


@pytest.mark.parametrize("name", pk.games())
def test_a_game_goes_as_its_transcript_says(name):
    assert_goes_as_written(pk.games()[name])
