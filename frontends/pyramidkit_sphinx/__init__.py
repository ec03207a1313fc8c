"""A Sphinx extension that builds a game's page from its plugin, and fails if the text is wrong.

Add ``"pyramidkit_sphinx"`` to ``extensions``.
"""

from typing import TYPE_CHECKING

import pyramidkit as pk

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.config import Config
    from sphinx.util.typing import ExtensionMetadata

__all__ = ["setup"]


def setup(app: "Sphinx") -> "ExtensionMetadata":
    """Add the directives, the settings and the style sheet to a site."""
    from pyramidkit import rulebook

    from ._directives import Example, Rules, fail_if_wrong, label_rules, note_builder
    from ._pages import Games, Glossary, show_gallery, write_pages
    from ._playing import link_buttons, note_settings, write_table

    app.add_config_value("pyramidkit_pages", "", "env", types=[str])
    app.add_config_value("pyramidkit_play", False, "env", types=[bool])
    app.add_config_value("pyramidkit_pyodide", "", "env", types=[str])
    app.add_directive("pyramidkit-rules", Rules)
    app.add_directive("pyramidkit-example", Example)
    app.add_directive("pyramidkit-games", Games)
    app.add_directive("pyramidkit-glossary", Glossary)
    app.connect("builder-inited", note_builder)
    app.connect("builder-inited", note_settings)
    app.connect("builder-inited", write_pages)
    app.connect("doctree-resolved", show_gallery)
    app.connect("env-updated", label_rules)
    app.connect("env-updated", fail_if_wrong)
    app.connect("html-page-context", link_buttons)
    app.connect("build-finished", write_table)

    def add_static(app: "Sphinx", config: "Config") -> None:
        config.html_static_path = [*config.html_static_path, str(rulebook.STATIC)]

    app.connect("config-inited", add_static)
    app.add_css_file("pyramidkit.css")
    app.add_js_file("pyramidkit.js")
    return {"version": pk.__version__, "parallel_read_safe": True}
