"""Puts a colon between a parameter and its description."""

from docutils import nodes


def polish(app, doctree):
    # With smart dashes off, Sphinx would leave two hyphens there.
    for text in list(doctree.findall(nodes.Text)):
        if text == " -- ":
            text.parent.replace(text, nodes.Text(": "))


def setup(app):
    app.connect("doctree-read", polish)
    return {"parallel_read_safe": True}
