import pyramidkit as pk
from tests.benchmarks.opponents import named, results
from tests.plugins.test_treehouse import yard


def test_it_finishes_its_trio():
    view = yard("L< S^ M<", "LMS^", rolls=["AIM"]).match.view(0)
    assert str(pk.new_bot(seed=1).choose(view)) == "aim M right"


def test_it_beats_random():
    assert results("treehouse", named("default", iterations=10), named("random"), 10)["win"] >= 8
