"""Any game played in turns or rounds, as a PettingZoo environment."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        'pyramidkit_pettingzoo needs PettingZoo: pip install "pyramidkit[pettingzoo]"',
        name="pettingzoo",
    )

from ._environment import env
from ._parallel import parallel_env

__all__ = ["env", "parallel_env"]
