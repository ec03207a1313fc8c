"""Any game played in turns or rounds, as an OpenSpiel game.

Importing this registers the installed games with OpenSpiel, as ``pyramidkit_NAME``.
"""

from importlib.util import find_spec

if find_spec("pyspiel") is None:
    raise ModuleNotFoundError(
        'pyramidkit_openspiel needs OpenSpiel: pip install "pyramidkit[openspiel]"',
        name="pyspiel",
    )

from ._game import load_game, register_installed

__all__ = ["load_game"]

register_installed()
del register_installed
