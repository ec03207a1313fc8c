from tests.extras import run_without


def test_importing_says_what_to_install():
    result = run_without("pettingzoo", "import pyramidkit_pettingzoo")
    assert result.stderr.endswith('pip install "pyramidkit[pettingzoo]"\n')


def test_the_encoding_needs_no_numpy():
    code = "from pyramidkit.encoding import Encoding; print(Encoding('pyramaze').action_count)"
    assert run_without("numpy", code).stdout == "4097\n"
