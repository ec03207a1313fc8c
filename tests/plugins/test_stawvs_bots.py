from tests.benchmarks.opponents import named, results


def test_it_beats_random():
    assert results("stawvs", named("default", iterations=1), named("random"), 4)["win"] == 4
