"""With ``pyramidkit_play``, the buttons that start a match, and the folder that they lead to."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import ConfigError, ExtensionError
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

import pyramidkit as pk
from pyramidkit.cli import find_game
from pyramidkit_site._folder import write_folder
from pyramidkit_site._packing import CannotRun
from pyramidkit_site._playing import Playable, Runtime, playing_files

logger = logging.getLogger(__name__)

_FOLDER = "_play"
_TABLE = f"{_FOLDER}/index.html"  # from the site's root, until a page's own address is known
_BUILDERS = ("html", "dirhtml", "singlehtml")
# In a page's metadata: the source of each game that it offers, with an example's script or None.
_OFFERS = "pyramidkit-offers"

_playables: dict[str, Playable | None] = {}  # by source, for one build


def note_settings(app: Sphinx) -> None:
    _playables.clear()
    is_wanted = app.config.pyramidkit_play and app.builder.name in _BUILDERS
    vars(app.env)["pyramidkit_plays"] = is_wanted
    if is_wanted:
        _runtime(app)  # so that a wrong folder is told before the work


class Buttons:
    """For one directive. There are none if the site, or the game, cannot be played."""

    def __init__(self, directive: SphinxDirective, game: pk.Game, source: str) -> None:
        env, self._source = directive.env, source
        self._playable = _playable(source, game) if vars(env)["pyramidkit_plays"] else None
        self._offers = env.metadata[env.docname].setdefault(_OFFERS, []) if self._playable else []

    def for_game(self) -> str:
        self._offers.append((self._source, None))
        return self._playable.buttons(_TABLE) if self._playable else ""

    def for_example(self, script: str) -> str:
        self._offers.append((self._source, script))
        return self._playable.example_button(_TABLE, script) if self._playable else ""


def link_buttons(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if "body" in context:
        form = '<form class="play" action="{}">'.format
        context["body"] = context["body"].replace(form(_TABLE), form(context["pathto"](_TABLE, 1)))


def write_table(app: Sphinx, error: Exception | None) -> None:
    if error or not vars(app.env)["pyramidkit_plays"]:
        return
    found: dict[str, Playable] = {}
    offers = [(p, *each) for p, m in app.env.metadata.items() for each in m.get(_OFFERS, ())]
    # A game's table leads back to its first page of rules, or else of examples.
    for page, source, script in sorted(offers, key=lambda each: (each[2] is not None, each[0])):
        if playable := _playable(source):
            first = found.setdefault(playable.game.name, playable)
            if first.code.files != playable.code.files:
                raise ExtensionError(f"two games are called {first.game.name}; only one can play")
            is_single = app.builder.name == "singlehtml"
            address = "index.html" if is_single else app.builder.get_target_uri(page)
            first.page = first.page or f"../{address}"
            if script is not None:
                first.add_example(script)
    try:
        write_folder(Path(app.outdir, _FOLDER), playing_files(found.values(), _runtime(app)))
    except pk.BadInput as problem:
        raise ExtensionError(str(problem)) from None


def _playable(source: str, game: pk.Game | None = None) -> Playable | None:
    if source not in _playables:
        try:
            _playables[source] = Playable(game or find_game(source), source, _warn)
        except CannotRun as error:
            _playables[source] = None
            _warn(str(error))
    return _playables[source]


def _runtime(app: Sphinx) -> Runtime:
    folder = app.config.pyramidkit_pyodide
    try:
        return Runtime(Path(app.confdir, folder) if folder else None)
    except pk.BadInput as error:
        raise ConfigError(f"pyramidkit_pyodide: {error}") from None


def _warn(text: str) -> None:
    logger.warning("%s", text, type="pyramidkit", subtype="play")
