from tests.extras import run_without


def test_importing_says_what_to_install():
    result = run_without("pyspiel", "import pyramidkit_openspiel")
    assert result.stderr.endswith('pip install "pyramidkit[openspiel]"\n')
