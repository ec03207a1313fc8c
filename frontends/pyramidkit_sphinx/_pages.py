"""A page for every installed game, and the list of them."""

from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

import pyramidkit as pk
from pyramidkit import rulebook

from ._directives import is_html
from ._plain import bodies

logger = logging.getLogger(__name__)

_LIST = "pyramidkit-games"
_STAMP = ".. Written by pyramidkit_sphinx at each build. Edit the game's own rules text.\n"


def write_pages(app: Sphinx) -> None:
    """Brings the folder up to date. A page that the site's author wrote there is left alone."""
    if not app.config.pyramidkit_pages:
        return
    folder = Path(app.srcdir, app.config.pyramidkit_pages)
    folder.mkdir(parents=True, exist_ok=True)
    for failure in pk.installed().failures:
        logger.warning("a plugin failed to load: %s", failure, type="pyramidkit", subtype="plugin")
    ours = {page for page in folder.glob("*.rst") if page.read_bytes().startswith(_STAMP.encode())}
    stale = set(ours)
    for name in pk.games():
        sources = (folder / f"{name}{suffix}" for suffix in app.config.source_suffix)
        if all(source in ours or not source.exists() for source in sources):
            page = folder / f"{name}.rst"
            page.write_bytes(f"{_STAMP}\n.. pyramidkit-rules:: {name}\n".encode())
            stale.discard(page)
    for page in stale:
        page.unlink()


class Games(SphinxDirective):
    """Shows the games as a gallery, and puts their pages in the table of contents."""

    def run(self) -> list[nodes.Node]:
        if not self.config.pyramidkit_pages:
            raise self.error('set pyramidkit_pages = "games" in conf.py')
        self.env.note_reread()
        listing, pages = nodes.bullet_list(classes=[_LIST]), []
        for game in pk.games().values():
            pages.append(page := Path(self.config.pyramidkit_pages, game.name).as_posix())
            link = addnodes.pending_xref(
                "",
                nodes.inline(text=game.title),
                refdomain="std",
                reftype="doc",
                reftarget=f"/{page}",
                refexplicit=True,
            )
            summary = nodes.Text(f": {game.summary}" if game.summary else "")
            listing += nodes.list_item("", nodes.paragraph("", "", link, summary))
        contents = addnodes.toctree(
            parent=self.env.docname,
            entries=[(None, page) for page in pages],
            includefiles=pages,
            maxdepth=1,
            glob=False,
            hidden=True,
        )
        return [listing, nodes.compound("", contents, classes=["toctree-wrapper"])]


def show_gallery(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """In HTML, the list gives way to the gallery, once the addresses of its pages are known."""
    for listing in list(doctree.findall(nodes.bullet_list)):
        if _LIST in listing["classes"] and is_html(app.env) and app.builder.name != "epub":
            links = [each.next_node(nodes.reference) for each in listing.children]
            games = zip(pk.games().values(), links, strict=True)
            pages = {game: link.get("refuri", "") for game, link in games if link is not None}
            listing.replace_self(nodes.raw("", rulebook.gallery(pages), format="html"))


class Glossary(SphinxDirective):
    """Every term that the games' pages explain."""

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        if is_html(self.env):
            return [nodes.raw("", rulebook.glossary(), format="html")]
        return bodies(rulebook.glossary(markdown=True))[0]
