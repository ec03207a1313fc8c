"""A Sphinx extension that builds a game's page from its plugin, and fails if the text is wrong.

Add ``"pyramidkit_sphinx"`` to ``extensions``.
"""

from typing import TYPE_CHECKING

import pyramidkit as pk

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

__all__ = ["setup"]


def setup(app: "Sphinx") -> "ExtensionMetadata":
    """Add the directives, the setting ``pyramidkit_pages`` and the style sheet to a site."""
    from pathlib import Path

    from ._directives import Example, Rules, fail_if_wrong
    from ._pages import Games, write_pages

    app.add_config_value("pyramidkit_pages", "", "env", types=[str])
    app.add_directive("pyramidkit-rules", Rules)
    app.add_directive("pyramidkit-example", Example)
    app.add_directive("pyramidkit-games", Games)
    app.connect("builder-inited", write_pages)
    app.connect("env-updated", fail_if_wrong)

    static = str(Path(__file__).with_name("static"))
    app.connect("config-inited", lambda app, config: config.html_static_path.append(static))
    app.add_css_file("pyramidkit.css")
    return {"version": pk.__version__, "parallel_read_safe": True}
