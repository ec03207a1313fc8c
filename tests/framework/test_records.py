import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import pyramidkit as pk
from pyramidkit.testing import Scenario

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture
def record():
    return Scenario("martian-chess").play("d3-d5", "a6-a4").match.to_record()


@pytest.mark.parametrize("game", sorted(pk.games()))
def test_a_match_follows_another_by_the_steps_that_it_lacks(game):
    record = pk.read_record(SAMPLES / f"{game}.{pk.games()[game].version}.json")
    first, *moments = pk.replay(record)
    follower, steps = first, first.steps
    for moment in moments:
        follower = pk.load_match(moment.to_record(follower.steps), after=follower)
    assert (follower.to_record(), first.steps) == (record, steps)
    with pytest.raises(pk.BadRecord, match="another match"):
        pk.load_match(record | {"seed": record["seed"] + 1}, after=first)


@pytest.mark.parametrize("game", sorted(pk.games()))
def test_a_sample_of_each_format_opens_whole(game):
    """Never change a sample: a later format or version of the rules gets a new one."""
    paths = sorted(SAMPLES.glob(f"{game}.*.json"))
    assert paths
    for path in paths:
        sample = pk.read_record(path)
        assert sample["outcome"] is not None
        assert pk.load_match(sample).to_record() == sample


def test_a_seed_gives_the_same_match_in_any_process():
    code = """
import json, pyramidkit as pk
for game in pk.games():
    match = pk.new_match(game, seed=5)
    pk.Driver(match, {seat: pk.new_bot("random", seed=seat) for seat in range(match.players)}).run()
    print(json.dumps([match.to_record(), match.view(0).to_dict(), match.view(0).scene().to_dict()]))
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in ("1", "2")
    }
    assert len(outputs) == 1


def test_saving_between_rolls_does_not_change_the_dice():
    match = loaded = pk.new_match("treehouse", seed=2)
    for _ in range(12):
        loaded = pk.load_match(json.loads(json.dumps(loaded.to_record())))
        for each in (match, loaded):
            (seat,) = each.active_seats
            each.play(seat, each.legal_actions(seat)[0])
    assert loaded.to_record() == match.to_record()


def test_a_match_saved_in_mid_knock_keeps_its_time():
    match = (
        Scenario("hivemind", knock=True).start().play("0: knock").wait(3).play("1: knock").wait(1)
    )
    loaded = pk.load_match(match.match.to_record())
    assert (loaded.time, loaded.deadline, loaded.steps) == (4, 5, match.match.steps)


def test_replay_gives_each_moment(record):
    assert [match.steps for match in pk.replay(record)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2, "extra": 1}, "has format 2.*upgrade"),
        ({"format": "1"}, "format: expected a whole number"),
        ({"rules_version": 7}, "version 7 of the rules.*has version 1"),
        ({"game": "martian-ches"}, "did you mean 'martian-chess'"),
        ({"game": "draft.py"}, "unknown game"),
        ({"players": 3}, "is for 2 players"),
        ({"seed": None}, "seed: expected a whole number"),
        ({"stepz": []}, "did you mean 'steps'"),
        ({"options": {"move_limit": "9"}}, "option move_limit"),
        ({"options": None}, "options: expected"),
        ({"time": float("nan")}, "time"),
        ({"time": -1}, "a time before 0"),
        ({"steps": {}}, "steps: expected a list"),
        ({"steps": [{"seat": "0", "action": "d3-d5"}]}, r"steps\[0\].seat: expected a whole"),
        ({"steps": [{"seat": 0}]}, r"steps\[0\]"),
        ({"steps": [{"chance": "6"}]}, r"steps\[0\].*no roll"),
        ({"steps": [{"seat": 0, "action": "d3-d5"}] * 2}, r"steps\[1\].*not your turn"),
        ({"steps": [{"seat": 0, "action": "d3-d6"}]}, r"steps\[0\] \('d3-d6'.*cannot reach"),
        ({"outcome": {"results": ["win", "loss"]}}, "outcome is not what its steps lead to"),
    ],
)
def test_a_bad_record_is_refused_with_the_place_and_the_cause(record, change, message):
    with pytest.raises(pk.BadRecord, match=message):
        pk.load_match(record | change)


def test_text_in_the_place_of_a_record_is_told_how_to_become_one(record):
    with pytest.raises(pk.BadRecord, match="read_record"):
        pk.load_match(json.dumps(record))


def test_a_missing_field_is_named(record):
    del record["players"]
    with pytest.raises(pk.BadRecord, match="players: is missing"):
        pk.load_match(record)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_that_went_through_a_windows_editor_loads(tmp_path, record, encoding):
    pk.write_record(record, path := tmp_path / "match.json")
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert pk.read_record(path) == record


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "it is empty"),
        (b'{"format": 1,\n"game": }', "line 2, column 9"),
        (b'{"game": "\xe9"}', "not text in UTF-8"),
        (b"[" * 1_000_000, "nested too deeply"),
        (b"[]", "holds a list"),
        (b'{"seed": 1, "seed": 2}', "'seed' is there twice"),
        (b" " * (16 * 2**20 + 1), "at most 16 MiB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused(tmp_path, content, message):
    (path := tmp_path / "match.json").write_bytes(content)
    with pytest.raises(pk.BadRecord, match=message):
        pk.read_record(path)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, record, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "match.json").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(pk.BadRecord, match="No space left"):
        pk.write_record(record, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
