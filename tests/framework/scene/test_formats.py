"""Never change a sample: programs have stored scenes like it. A later format gets a new one."""

import json
from pathlib import Path

import pytest

from pyramidkit.scene import Scene, to_svg
from pyramidkit.scene._model import NEWEST_FORMAT


def sample(format):
    return json.loads((Path(__file__).parent / f"samples/format-{format}.json").read_bytes())


def as_far_as(known, data):
    """The data without the keys that it has gained over what is known."""
    if isinstance(known, dict):
        return {key: as_far_as(known[key], data[key]) for key in known}
    if isinstance(known, list):
        return [as_far_as(*pair) for pair in zip(known, data, strict=True)]
    return data


@pytest.mark.parametrize("format", range(1, NEWEST_FORMAT + 1))
def test_a_sample_of_each_format_is_read_whole_and_drawn(format):
    scene = Scene.from_dict(stored := sample(format))
    assert scene.format == format
    assert as_far_as(stored, scene.to_dict(format)) == stored
    assert to_svg(scene).startswith("<svg")


def test_the_first_format_never_gains_a_key():
    assert Scene.from_dict(sample(1)).to_dict() == sample(1)
